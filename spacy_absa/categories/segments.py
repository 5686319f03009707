"""The stretches of a Doc that get a category: its clauses and its aspects."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..annotations import CLAUSE_ID, CLAUSES
from ..structure.clauses import split_clauses
from ..structure.parses import read_trees
from ..structure.sentences import Sentence


class Segment(NamedTuple):
    """Word positions in a sentence, which is encoded whole."""

    sentence: Sentence
    start: int
    end: int

    @property
    def words(self) -> list[str]:
        doc = self.sentence.doc
        return [doc[index].text for index in self.sentence.tokens[self.start : self.end].tolist()]

    def ranges(self, spans: Iterable[Span]) -> list[tuple[int, int]]:
        """Where those of the spans that begin in this segment lie among its words."""
        found = (self.sentence.locate(span.start, span.end) for span in spans)
        return [
            (start - self.start, min(end, self.end) - self.start)
            for start, end in found
            if self.start <= start < min(end, self.end)
        ]


def find_clauses(doc: Doc, sentences: Sequence[Sentence]) -> list[Span]:
    """The clauses that have a polarity already; else those of the tree, or sentences where there is none."""
    if CLAUSES in doc.spans:
        return list(doc.spans[CLAUSES])
    ranges = (
        (sentence, clause)
        for sentence, tree in zip(sentences, read_trees(doc, sentences), strict=True)
        for clause in split_clauses(tree, sentence.words)
    )
    return [
        each.span(*clause, span_id=f"{CLAUSE_ID}{number}") for number, (each, clause) in enumerate(ranges)
    ]


def as_segments(spans: Sequence[Span], sentences: Sequence[Sentence]) -> Iterator[Segment | None]:
    """Each span's words in the first sentence that has any of them; None for a span without words."""
    ends = [sentence.end for sentence in sentences]
    for span in spans:
        index = bisect_right(ends, span.start)
        start, end = sentences[index].locate(span.start, span.end) if index < len(ends) else (0, 0)
        yield Segment(sentences[index], start, end) if start < end else None
