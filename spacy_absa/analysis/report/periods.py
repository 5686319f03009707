"""Cutting the reviews' dates into days, weeks, months, quarters or years."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from typing import NamedTuple

MAX_PERIODS = 36

_MIN_PERIODS = 6
_REVIEWS_PER_PERIOD = 20  # with fewer, a trend is mostly noise
_OUTLIERS = 0.01  # so that a stray 1970 or 2099 does not squeeze the rest into one point
_SLACK = 3


class _Unit(NamedTuple):
    name: str
    number: Callable[[date], int]
    label: Callable[[int], str]


def _day_label(ordinal: int) -> str:
    day = date.fromordinal(ordinal)
    return f"{day.day} {day:%b %Y}"


_UNITS = [
    _Unit("day", date.toordinal, _day_label),
    _Unit("week", lambda day: (day.toordinal() - 1) // 7, lambda week: f"week of {_day_label(7 * week + 1)}"),
    _Unit(
        "month",
        lambda day: 12 * day.year + day.month - 1,
        lambda month: f"{date(month // 12, month % 12 + 1, 1):%b %Y}",
    ),
    _Unit("quarter", lambda day: 4 * day.year + (day.month - 1) // 3, lambda at: f"Q{at % 4 + 1} {at // 4}"),
    _Unit("year", lambda day: day.year, str),
]


@dataclass(frozen=True)
class Periods:
    unit: str
    labels: list[str]
    positions: dict[date, int]  # without the dates that lie far outside


def find_periods(counts: Mapping[date, int]) -> Periods:
    """The finest unit that leaves enough reviews in a period."""
    days = sorted(counts)
    if not days:
        return Periods("", [], {})
    running = list(accumulate(counts[day] for day in days))
    stray = int(running[-1] * _OUTLIERS)
    early, late = (days[bisect_left(running, rank)] for rank in (stray + 1, running[-1] - stray))
    limit = min(MAX_PERIODS, max(_MIN_PERIODS, running[-1] // _REVIEWS_PER_PERIOD))
    unit = next((each for each in _UNITS if each.number(late) - each.number(early) < limit), _UNITS[-1])
    high = unit.number(late) + _SLACK
    low = max(unit.number(early), unit.number(late) - MAX_PERIODS + 1) - _SLACK
    numbers = {day: number for day in days if low <= (number := unit.number(day)) <= high}
    first, last = min(numbers.values()), max(numbers.values())
    labels = [unit.label(number) for number in range(first, last + 1)]
    return Periods(unit.name, labels, {day: number - first for day, number in numbers.items()})
