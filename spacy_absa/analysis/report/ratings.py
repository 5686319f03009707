"""A column of ratings, as shops and surveys write them: 4, 4,5, 4/5, 4.0 out of 5 stars, ★★★★☆."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

_NUMBER = r"\d{1,4}(?:\.\d+|,\d\d?)?"
_RATING = re.compile(
    rf"(?:rated |rating: ?)?(?P<value>[-+]?{_NUMBER})(?: ?(?:/|(?:out )?of) ?(?P<scale>{_NUMBER}))?"
    r"(?: ?(?:%|stars?|points?|[★⭐]\ufe0f?)| ?[-–:=(] ?[^\W\d]\D*)?",
    re.IGNORECASE,
)
_STARS = re.compile(r"(?:[★⭐]\ufe0f? ?)+☆*")


def read_ratings(counts: Mapping[str, int]) -> dict[str, float]:
    """The rating for each text that is one. Of two scales, such as 4/5 and 8/10, the commoner is read."""
    read = {text: rating for text in counts if (rating := _read(text))}
    scales: Counter[float] = Counter()
    for text, (_, scale) in read.items():
        if scale is not None:
            scales[scale] += counts[text]
    usual = max(scales, key=scales.__getitem__, default=None)
    return {text: value for text, (value, scale) in read.items() if scale in {None, usual}}


def _read(text: str) -> tuple[float, float | None] | None:
    if _STARS.fullmatch(text):
        return float(text.count("★") + text.count("⭐")), None
    if not (match := _RATING.fullmatch(unicodedata.normalize("NFKC", text))):
        return None
    value = float(match["value"].replace(",", "."))
    scale = float(match["scale"].replace(",", ".")) if match["scale"] else None
    return None if scale is not None and value > scale else (value, scale)
