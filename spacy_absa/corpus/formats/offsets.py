"""Checking a term's character offsets against its text."""

import re
from collections import Counter
from difflib import SequenceMatcher

from ..items import Offsets

_MIN_SIMILARITY = 0.85  # one wrong letter in seven


def trim(text: str, start: int, end: int) -> Offsets:
    """Leave out any white space at the edges."""
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def locate(text: str, term: str, start: int, end: int, mended: Counter[str]) -> Offsets:
    """The given offsets if they hold the term, else those of its nearest occurrence."""
    if not term.strip():
        raise ValueError("a term is empty")
    given = text[start:end] if 0 <= start < end <= len(text) else ""
    if given.lower() == term.lower():
        return trim(text, start, end)
    # ARTS's variants may change a term's spaces or correct its spelling, and a list may lose its commas.
    pattern = r",?\s*".join(r"\s*".join(map(re.escape, word)) for word in term.split())
    if found := [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]:
        mended["wrong offsets"] += 1
        return min(found, key=lambda offsets: abs(offsets[0] - start))
    if SequenceMatcher(a=given.lower(), b=term.lower()).ratio() >= _MIN_SIMILARITY:
        mended["terms spelled differently in the text"] += 1
        return trim(text, start, end)
    raise ValueError(f"the term {term!r} is not in the text")
