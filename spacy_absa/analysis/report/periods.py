"""The time that the reviews cover, which the page cuts into weeks, months or quarters."""

import calendar
from bisect import bisect_left
from collections.abc import Mapping
from datetime import date
from itertools import accumulate
from typing import NamedTuple

# What databases and spreadsheets write for a missing date. Unix's zero is a day earlier west of Greenwich.
PLACEHOLDERS = frozenset(
    map(date.fromisoformat, ["1970-01-01", "1969-12-31", "1900-01-01", "1899-12-30", "1753-01-01"])
) | {date.min, date.max}

_STRAY_SHARE = 0.01
_FEWEST_WITH_STRAY = 10
_LEAST_MARGIN = 3 * 365


class Span(NamedTuple):
    first: date
    last: date


def find_span(counts: Mapping[date, int]) -> Span | None:
    """Without a stray 1925 or 2099, which would squeeze the rest into one point."""
    days = sorted(counts)
    if not days:
        return None
    running = list(accumulate(counts[day] for day in days))
    total = running[-1]
    stray = max(int(total * _STRAY_SHARE), total >= _FEWEST_WITH_STRAY)
    early, late = (days[bisect_left(running, rank)] for rank in (stray + 1, total - stray))
    margin = max((late - early).days, _LEAST_MARGIN)
    kept = [day for day in days if (early - day).days <= margin and (day - late).days <= margin]
    first, last = kept[0], kept[-1]
    if first != last and all(day.day == 1 for day in kept):  # the column names whole months
        last = last.replace(day=calendar.monthrange(last.year, last.month)[1])
    return Span(first, last)
