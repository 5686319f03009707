"""The part of a review around one mention, cut into pieces so that the page needs no offsets."""

import re
from itertools import pairwise

_CONTEXT = 110
_LONGEST_MENTION = 300
_LONGEST_WORD = 25


def cut_quote(text: str, start: int, end: int, opinion: str | None) -> tuple[str, list[str]]:
    """The pieces, and a digit for each: 1 in the mention, 2 in the opinion, 3 in both, else 0."""
    end = min(end, start + _LONGEST_MENTION)
    first, last = _nearest(text, opinion, start, end) if opinion else (start, start)
    low = _word_edge(text, min(start - _CONTEXT, first), -1)
    high = _word_edge(text, max(end + _CONTEXT, last), 1)
    edges = list(pairwise(sorted({low, start, end, first, last, high})))
    pieces = [(str((start <= at < end) + 2 * (first <= at < last)), text[at:stop]) for at, stop in edges]
    pieces = [("0", "…")] * (low > 0) + pieces + [("0", "…")] * (high < len(text))
    return "".join(kind for kind, _ in pieces), [piece for _, piece in pieces]


def _nearest(text: str, words: str, start: int, end: int) -> tuple[int, int]:
    """Results hold an opinion's words and not its offsets. The closest occurrence is the one to mark."""
    low = max(0, start - _LONGEST_MENTION)
    window = text[low : end + _LONGEST_MENTION]
    found = [(low + each.start(), low + each.end()) for each in re.finditer(re.escape(words), window)]
    whole = [
        (at, stop)
        for at, stop in found
        if not (text[at - 1 : at].isalpha() or text[stop : stop + 1].isalpha())
    ]
    return min(whole or found, key=lambda span: max(start - span[1], span[0] - end), default=(start, start))


def _word_edge(text: str, at: int, step: int) -> int:
    for edge in range(at, at + step * _LONGEST_WORD, step):
        if not 0 < edge < len(text):
            return min(max(edge, 0), len(text))
        if text[edge - (step < 0)].isspace():
            return edge
    return at
