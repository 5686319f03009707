"""The unit that the polarity model reads: a sentence with its trees, aspects and clauses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Span

from ..structure.sentences import Sentence
from ..structure.tree import Phrase
from .graphs import Range


class Taught(NamedTuple):
    """A teacher's probabilities for one aspect, which are learnt in place of its label and opinion words."""

    labels: Sequence[float]
    opinions: np.ndarray  # (words,)


class GoldClause(NamedTuple):
    label: int
    weight: float
    is_request: bool
    request_weight: float


class Gold(NamedTuple):
    labels: Sequence[int]  # for each aspect
    opinions: Sequence[Sequence[Range] | None]  # for each aspect; None where they are not known
    clauses: Sequence[GoldClause]
    taught: Sequence[Taught] = ()  # for each aspect, or for none


class PolarityItem(NamedTuple):
    """A sentence with its trees, and the aspects and clauses to judge in it."""

    sentence: Sentence
    tree: Phrase
    heads: np.ndarray
    aspects: list[Range]  # sorted, and each only once
    clauses: list[Range]
    convention: int
    gold: Gold | None = None


def place_spans(sentences: Sequence[Sentence], spans: Iterable[Span]) -> list[tuple[int, Range]]:
    """The sentence that holds most of each span, and the span's words in it.

    A span of whitespace alone stands for the nearest word after it or, at the end, before it.
    """
    ends = np.array([sentence.end for sentence in sentences])
    places = []
    for span in spans:
        if not sentences:
            raise ValueError(f"The aspect {span.text!r} cannot be judged: its Doc has no words.")
        edges = ends.searchsorted((span.start, max(span.start, span.end - 1)), side="right")
        first, last = edges.clip(max=len(ends) - 1).tolist()
        parts = {index: sentences[index].locate(span.start, span.end) for index in range(first, last + 1)}
        index, (start, end) = max(parts.items(), key=lambda part: part[1][1] - part[1][0])
        start = min(start, len(sentences[index]) - 1)
        places.append((index, (start, max(end, start + 1))))
    return places
