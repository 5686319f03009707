"""The context encoders of BiSyn-GAT+: one pass for each sentence, or the paper's pass for each aspect."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..encoder.pieces import PairedSentence
from ..layers.head import encoder_width, summary_rows
from ..structure.sentences import Sentence
from .graphs import Range, segmentation_terms
from .items import PolarityItem


class Rows(NamedTuple):
    """Where an item's vectors are. A sentence's rows are its summary and then its words."""

    sentence: int
    aspects: list[int]  # where the sentence starts, as each aspect reads it
    terms: list[Range]  # the rows whose mean is each segmentation term


Context = Model[Sequence[PolarityItem], tuple[Floats2d, list[Rows]]]


@registry.architectures("spacy-absa.SharedContext.v1")
def build_shared_context(encoder: Model) -> Context:
    """All the aspects of a sentence, and the terms between them, read the same vectors."""
    return Model("absa_shared_context", _forward_shared, layers=[encoder])


@registry.architectures("spacy-absa.PairContext.v1")
def build_pair_context(encoder: Model, term_encoder: Model | None = None) -> Context:
    """`encoder` reads "sentence [SEP] aspect" for each aspect, and `term_encoder` each segmentation term.

    Without a `term_encoder`, a term is read from the pass of the aspect before it.
    """
    if encoder.name != "absa_transformer":
        raise ValueError("The encoder of spacy-absa.PairContext.v1 must be a spacy-absa.Transformer.")
    layers = [encoder] if term_encoder is None else [encoder, term_encoder]
    return Model("absa_pair_context", _forward_pairs, layers=layers)


def skip_terms(context: Context) -> None:
    """For a head that reads no segmentation terms. A `term_encoder` stays, as saved pipelines hold one."""
    if len(context.layers) > 1:
        context.attrs["skips_terms"] = True


def context_width(context: Context, sample: Sentence) -> int:
    """Initialize the encoders, and return the width of their vectors."""
    widths = [encoder_width(encoder, sample) for encoder in context.layers]
    if len(set(widths)) > 1:
        raise ValueError(
            f"encoder and term_encoder must be equally wide, and are {widths[0]} and {widths[1]}."
        )
    return widths[0]


def _rows_within(item: PolarityItem, starts: list[int], sentence: int) -> Rows:
    terms = zip(starts, segmentation_terms(item.tree, item.aspects), strict=False)
    return Rows(sentence, starts, [(row + 1 + start, row + 1 + end) for row, (start, end) in terms])


def _forward_shared(model: Model, items: Sequence[PolarityItem], is_train: bool) -> tuple[Any, Callable]:
    sentences = [item.sentence for item in items]
    vectors, backprop = model.layers[0](sentences, is_train)
    starts = zip(items, summary_rows(sentences).tolist(), strict=True)
    return (vectors, [_rows_within(item, [row] * len(item.aspects), row) for item, row in starts]), backprop


def _part(sentence: Sentence, words: Range) -> Sentence:
    return Sentence(sentence.doc, sentence.tokens[slice(*words)])


def _passes(item: PolarityItem) -> list[Sentence]:
    sentence = item.sentence
    pairs = [PairedSentence(sentence.doc, sentence.tokens, _part(sentence, each)) for each in item.aspects]
    return [*pairs] or [sentence]


def _forward_pairs(model: Model, items: Sequence[PolarityItem], is_train: bool) -> tuple[Any, Callable]:
    passes = [_passes(item) for item in items]
    flat = [each for own in passes for each in own]
    vectors, backprop_pairs = model.layers[0](flat, is_train)
    starts = np.split(summary_rows(flat), list(accumulate(map(len, passes)))[:-1])
    rows = [
        _rows_within(item, own[: len(item.aspects)].tolist(), int(own[0]))
        for item, own in zip(items, starts, strict=True)
    ]
    terms, pair_rows = [], len(vectors)
    if len(model.layers) > 1 and not model.attrs.get("skips_terms"):
        row = pair_rows
        for item, own_rows in zip(items, rows, strict=True):
            for index, (start, end) in enumerate(segmentation_terms(item.tree, item.aspects)):
                if start < end:
                    terms.append(_part(item.sentence, (start, end)))
                    own_rows.terms[index] = (row, row + 1)
                    row += 1 + end - start
    if not terms:
        return (vectors, rows), backprop_pairs
    term_vectors, backprop_terms = model.layers[1](terms, is_train)

    def backprop(d_vectors: Floats2d) -> list:
        backprop_terms(d_vectors[pair_rows:])
        return backprop_pairs(d_vectors[:pair_rows])

    return (model.ops.xp.concatenate([vectors, term_vectors]), rows), backprop
