"""The registered architecture of `absa_terms`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ..layers.bridge import torch_layer
from ..layers.head import pad, with_head
from ..structure.sentences import Sentence
from .network import OUTSIDE, TAGS, TermBatch, TermNetwork


class TermItem(NamedTuple):
    """A sentence, and in training each word's tag and how far it can be trusted."""

    sentence: Sentence
    tags: Sequence[int] = ()
    weights: Sequence[float] = ()
    probabilities: np.ndarray | None = None  # a teacher's, (words, tags)


@registry.architectures("spacy-absa.TermTagger.v1")
def build_term_tagger(
    encoder: Model, width: int = 128, dropout: float = 0.1, mixed_precision: bool = True
) -> Model:
    head = torch_layer(
        "tagger", partial(TermNetwork, width=width, dropout=dropout), mixed_precision=mixed_precision
    )
    return with_head("absa_term_tagger", encoder, head, _collate)


def _collate(items: Sequence[TermItem]) -> TermBatch[np.ndarray]:
    tags = pad([item.tags for item in items], OUTSIDE)
    probabilities = np.eye(len(TAGS), dtype=np.float32)[tags]
    for row, item in zip(probabilities, items, strict=True):
        if item.probabilities is not None:
            row[: len(item.sentence)] = item.probabilities
    return TermBatch(
        lengths=np.array([len(item.sentence) for item in items]),
        weights=pad([item.weights for item in items], 0.0, np.float32),
        probabilities=probabilities,
    )
