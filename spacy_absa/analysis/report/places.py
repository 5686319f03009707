"""Where a remark lies in its review, in the UTF-16 units that a browser counts."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .remarks import Remark

_REACH = 300  # how far an opinion may be from its mention
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Place(NamedTuple):
    """All but `start` are counted from it, since small numbers compress well."""

    start: int = 0
    end: int = 0
    opinion_start: int = 0
    opinion_end: int = 0
    passage_start: int = 0
    passage_end: int = 0


def find_places(text: str, remarks: Iterable[Remark]) -> Iterator[Place]:
    wide = [each.start() for each in _TWO_UNITS.finditer(text)]
    for remark in remarks:
        mention = remark.mention["start"], remark.mention["end"]
        opinion = _nearest(text, remark.opinion, *mention) if remark.opinion else (mention[0], mention[0])
        edges = (*mention, *opinion, remark.passage["start"], remark.passage["end"])
        start, *others = (at + bisect_left(wide, at) for at in edges)
        yield Place(start, *(at - start for at in others))


def _nearest(text: str, words: str, start: int, end: int) -> tuple[int, int]:
    """Results hold an opinion's words and not its offsets. The closest occurrence is the one to mark."""
    found, at = [], max(0, start - _REACH)
    while (at := text.find(words, at, end + _REACH)) >= 0:
        found.append((at, at + len(words)))
        at += 1
    whole = [
        (at, stop)
        for at, stop in found
        if not (text[at - 1 : at].isalpha() or text[stop : stop + 1].isalpha())
    ]
    return min(whole or found, key=lambda span: max(start - span[1], span[0] - end), default=(start, start))
