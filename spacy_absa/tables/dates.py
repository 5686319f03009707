"""A column of dates, in whichever one way it is written. Day and month are never guessed."""

import re
import warnings
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Any

from dateutil import parser

from ..errors import AbsaError
from .values import as_text

ORDERS = ("dmy", "mdy", "ymd")

_TIME = re.compile(
    r"(T|,? +(at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([AP]\.?M\.?)?( ?([A-Z]{1,5}|[-+]\d\d?(:?\d\d)?)){0,2}$",
    re.IGNORECASE,
)
_NUMBERS = re.compile(r"(\d{1,4})([-/. ]) ?(\d{1,2})(?:\2|, ?) ?(\d{1,4})\.?")
_YEAR_FIRST = re.compile(
    r"(\d{4})[-/](\d{1,2})|(\d{4})(\d\d)(\d\d)(?:\.0)?|(\d{4})[年년] ?(\d\d?)[月월] ?(?:(\d\d?)[日일])?"
)
_SPREADSHEET_DAYS = re.compile(r"([2-6]\d{4})(\.\d+)?")  # a date whose cell has lost its format
_UNIX_TIME = re.compile(r"(\d{9,10})(\d{3}){0,3}(\.\d+)?")
# As Unix time, these digits would be in the 1970s or the 2030s.
_COMPACT_TIME = re.compile(
    r"((20|19(?=\d{10}))\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01]))[T _]?([01]\d|2[0-3])([0-5]\d){0,2}"
    r"(\.\d+)?(Z|[-+]\d{4})?"
)
_QUARTER = re.compile(r"(?P<year>\d{4})[- ]?Q([1-4])|Q([1-4])[- /]?(?P<late_year>\d{4})", re.IGNORECASE)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th)?"
_WITHIN_WORDS = re.compile(
    rf"\b({_DAY} (of )?{_MONTH},? \d{{4}}|{_MONTH},? ({_DAY},? )?\d{{4}}"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{2,4})\b",
    re.IGNORECASE,
)
_WEEK = re.compile(r"(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d")  # as pandas writes a period


def date_text(value: Any) -> str:
    """A value without its time of day, so that a column has few distinct ones."""
    text = " ".join(as_text(value).split())[:120]
    if compact := _COMPACT_TIME.fullmatch(text):
        return compact[1]
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC).date().isoformat()
    if days := _SPREADSHEET_DAYS.fullmatch(text):
        return (date(1899, 12, 30) + timedelta(int(days[1]))).isoformat()
    return _TIME.sub("", text)


def read_dates(counts: Mapping[str, int], column: str, date_format: str | None = None) -> dict[str, date]:
    """The date for each `date_text` that is one. `date_format` is one of ORDERS, or a strptime format."""
    if date_format is not None and date_format not in ORDERS and "%" not in date_format:
        raise AbsaError(
            f"--date-format is {', '.join(ORDERS)} or a format like %d.%m.%Y, not {date_format!r}."
        )
    texts = [text for text in counts if text]
    if date_format is None or date_format in ORDERS:
        order = date_format or _find_order(texts, column)
        dates = _read_all(texts, partial(_read, order=order))
    else:
        # `date_text` has taken off the time of day, unless it was written in an unusual way.
        dates = {}
        for each in (date_format, re.sub(r"[T, _]*%[HI].*", "", date_format)):
            dates |= _read_all(texts, partial(_read_as, date_format=each))
    unread = [text for text in texts if text not in dates]
    if not texts:
        raise AbsaError(f"The date column {column!r} is empty.")
    if sum(counts[text] for text in unread) > sum(counts[text] for text in dates):
        raise AbsaError(
            f"Most values of the column {column!r} cannot be read as dates, such as {unread[0]!r}. "
            "Choose another --date-column, or give its format, as in --date-format %d.%m.%Y."
        )
    return dates


def _read_all(texts: list[str], read: Callable[[str], date]) -> dict[str, date]:
    dates = {}
    for text in texts:
        try:
            dates[text] = read(text)
        except (ValueError, OverflowError, re.error):
            continue  # the report says how many rows have no date
    return dates


def _find_order(texts: list[str], column: str) -> str:
    numbers = (_NUMBERS.fullmatch(_date_part(text)) for text in texts)
    matches = [match for match in numbers if match and len(match[1]) < 4]
    texts = [match[0] for match in matches]
    # A short year comes first only in imitation of ISO dates.
    orders = ORDERS if all(match[2] == "-" for match in matches) else ORDERS[:2]
    readings = {order: _read_all(texts, partial(_read, order=order)) for order in orders}
    best = max(readings, key=lambda order: len(readings[order]))
    for order, dates in readings.items():
        stray = next((text for text in dates if text not in readings[best]), None)
        if stray is not None:
            usual = next(text for text in readings[best] if text not in dates)
            raise AbsaError(
                f"The column {column!r} mixes two date formats, as in {usual!r} and {stray!r}. "
                f"Write them one way, or choose --date-format {best} or {order} and leave the others undated."
            )
    for order, dates in readings.items():
        if len(dates) == len(readings[best]) and dates != readings[best]:
            text = next(text for text in dates if dates[text] != readings[best][text])
            raise AbsaError(
                f"The dates in the column {column!r} are ambiguous: {text!r} could be "
                f"{readings[best][text]:%d %B %Y} or {dates[text]:%d %B %Y}. "
                f"Say which with --date-format {best} or --date-format {order}."
            )
    return best


def _read_as(text: str, date_format: str) -> date:
    return datetime.strptime(text, date_format).date()


def _date_part(text: str) -> str:
    """The date in "Reviewed in Canada on May 2, 2024". With two dates, it is unclear which is meant."""
    if week := _WEEK.fullmatch(text):
        return week[1]
    found = [match[0] for match in _WITHIN_WORDS.finditer(text)]
    return found[0] if len(found) == 1 else text


def _read(text: str, order: str) -> date:
    text = _date_part(text)
    if quarter := _QUARTER.fullmatch(text):
        return date(int(quarter["year"] or quarter["late_year"]), 3 * int(quarter[2] or quarter[3]) - 2, 1)
    if numbers := _NUMBERS.fullmatch(text):
        parts = dict(zip("ymd" if len(numbers[1]) == 4 else order, numbers.group(1, 3, 4), strict=True))
        year = datetime.strptime(parts["y"], "%Y" if len(parts["y"]) == 4 else "%y").year
        return date(year, int(parts["m"]), int(parts["d"]))
    if year_first := _YEAR_FIRST.fullmatch(text):
        year, month, day = [*(int(part) for part in year_first.groups() if part), 1][:3]
        return date(year, month, day)
    if not re.search(r"[A-Za-z]{3}", text):
        raise ValueError(text)
    if (numbers := _NUMBERS.search(text)) and len(numbers[1]) < 4 and numbers[2] != " ":
        raise ValueError(text)  # dateutil would guess the order
    # dateutil takes what is missing from its default, so two defaults show a missing year or month.
    with warnings.catch_warnings(action="ignore"):  # about time zones, which are not used
        first, second = (parser.parse(text, default=datetime(year, year - 2000, 1)) for year in (2001, 2002))
    if first.date() != second.date():
        raise ValueError(text)
    return first.date()
