"""Cutting clauses in any language, where the rules know no word of opinion: between the terms."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .words import COMMAS, FOREIGN_SUBORDINATORS, word_set

Range = tuple[int, int]

_ANDS = word_set("y e et und en и а ve oraz 而且")
_JOINTS = COMMAS | {"、"} | _ANDS


def cut_between_terms(clauses: Iterable[Range], words: Sequence[str], terms: Iterable[Range]) -> list[Range]:
    """Part two terms at the last comma or "and" between them, unless they are items of one list."""
    words, terms = [word.lower() for word in words], sorted(terms)
    return [part for clause in clauses for part in _parts(words, *clause, terms)]


def _parts(words: Sequence[str], start: int, end: int, terms: Sequence[Range]) -> Iterator[Range]:
    inside = [term for term in terms if start <= term[0] and term[1] <= end]
    in_terms = {at for term in inside for at in range(*term)}  # given terms may nest
    for first, second in pairwise(inside):
        joints = [at for at in range(first[1], second[0]) if words[at] in _JOINTS and at not in in_terms]
        if not joints:
            continue
        cut, after = joints[-1], joints[-1] + 1
        while cut - 1 in joints:
            cut -= 1
        if cut > first[1] and words[after] not in FOREIGN_SUBORDINATORS:
            yield start, cut
            start = after
    yield start, end
