"""The clauses of some reviews, with their terms and word vectors."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.util import minibatch
from tqdm import tqdm

from ...annotations import ASPECTS
from ...categories.model import encode, project
from ...errors import AbsaError
from ..recipe import CATEGORIES_PIPE
from ..results.findings import Limits, analyze_texts
from .pipelines import categorizer_of

_MOST_REMARKS = 20_000
_FEWEST_REMARKS = 100  # that differ
_BATCH_TEXTS = 32  # within a pipeline's batch, so that the shared encoder still holds their vectors


class Remark(NamedTuple):
    review: int
    text: str
    words: list[str]
    vectors: np.ndarray  # (words, width), as the categories read them
    terms: list[tuple[int, int]]  # word ranges


def read_remarks(
    nlp: Language, texts: Sequence[str], limits: Limits, *, progress: bool
) -> tuple[list[Remark], Counter[str]]:
    """The clauses, and the number of texts that were skipped in each language."""
    categorizer = categorizer_of(nlp)
    later = nlp.pipe_names[nlp.pipe_names.index(CATEGORIES_PIPE) :]
    unneeded = {*later, *(name for name in nlp.pipe_names if nlp.pipe_factories[name] == "absa_polarity")}
    remarks: list[Remark] = []
    foreign: Counter[str] = Counter()
    with nlp.select_pipes(disable=unneeded), tqdm(texts, "Reading", disable=not progress) as bar:
        for batch in minibatch(enumerate(bar), _BATCH_TEXTS):
            found = analyze_texts(nlp, [text for _, text in batch], limits)
            foreign.update(str(findings["language"]) for findings, _ in found if findings["skipped"])
            clauses = [
                (review, doc, segment)
                for (review, _), (_, doc) in zip(batch, found, strict=True)
                if doc is not None
                for segment in categorizer.clause_segments(doc)
            ]
            vectors = project(categorizer.model, encode(categorizer.model, [each for *_, each in clauses]))
            for (review, doc, segment), own in zip(clauses, vectors, strict=True):
                text = segment.sentence.span(segment.start, segment.end).text
                terms = segment.ranges(doc.spans.get(ASPECTS, []))
                remarks.append(Remark(review, text, segment.words, own.astype(np.float16), terms))
            if len(remarks) >= _MOST_REMARKS:
                break
    if (count := len({each.text.casefold() for each in remarks})) < _FEWEST_REMARKS:
        left_out = f" {foreign.total():,} reviews in another language were left out." if foreign else ""
        raise AbsaError(
            f"Too few reviews to discover categories in: they hold {count} different clauses, and it takes "
            f"{_FEWEST_REMARKS}.{left_out} Give about 150 sentences or more, or use a packaged set of seeds."
        )
    return remarks, foreign
