"""From a grid of cells to named rows: which row is the header, and which rows are not data."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from statistics import median_low
from typing import Any

from ..errors import AbsaError
from .columns import distinct_names, name_key, names_text
from .sheets import SAMPLE_ROWS, UNREAD, ReadOptions, Row, Sheet
from .values import as_text, is_blank

Cells = Sequence[Any]
Grid = Callable[[], Iterator[tuple[int, Cells]]]  # each row, after the number of its line

_MAX_TITLE_ROWS = 30
_DATA = re.compile(r"[-+]?\d[-\d.,:/ TZ+]*|\S+\s+\S+\s.*[.!]", re.DOTALL)  # a number, a date or a sentence
_IMPORT_ID = re.compile(r"""\{["']ImportId["']:""")


def sample_size(options: ReadOptions) -> int:
    return SAMPLE_ROWS + (options.header_row or 0)


def count_filled(cells: Cells) -> int:
    return sum(not is_blank(cell) for cell in cells)


def looks_like_data(cells: Cells) -> bool:
    return any(_DATA.fullmatch(as_text(cell).strip()) for cell in cells)


def has_text_name(cells: Cells, wanted: str | None) -> bool:
    return any(names_text(cell, wanted) for cell in cells)


def find_header(rows: Sequence[Cells], options: ReadOptions) -> int:
    """The position of the first row that is as wide as the table. Narrower rows above it are its title."""
    filled = [row for row in rows if count_filled(row)]
    if options.header_row or options.no_header or not filled:
        return (options.header_row or 1) - 1
    extent = sorted(map(_extent, filled))[3 * len(filled) // 4]
    count = median_low(map(count_filled, filled))
    wide = (at for at, row in enumerate(rows) if _extent(row) >= extent and 2 * count_filled(row) >= count)
    first, wanted = next(wide, 0), options.text_column
    if has_text_name(rows[first], wanted) and not looks_like_data(rows[first]):
        return first
    # A header is narrower than its table where the last columns have no names.
    if above := [at for at in range(first) if count_filled(rows[at]) > 1]:
        at = above[-1]
        is_answer = looks_like_data(rows[first]) or _count_survey_headings(rows[first:], rows[at])
        if not looks_like_data(rows[at]) and (is_answer or has_text_name(rows[at], wanted)):
            return at
    # Else only the user's word moves the header, or a gap under rows too narrow to tell from a title.
    named = (
        at
        for at, row in enumerate(rows[:_MAX_TITLE_ROWS])
        if has_text_name(row, wanted)
        and (wanted or (extent <= 2 and at and not count_filled(rows[at - 1]) and not looks_like_data(row)))
    )
    return next(named, first)


def grid_sheet(name: str, grid: Grid, options: ReadOptions, empty: str | None) -> Sheet:
    """`empty` is a missing cell: "" in a text file, and None in a workbook, whose rows may be any length."""
    sample = [row for _, row in islice(grid(), sample_size(options))]
    at = find_header(sample, options)
    if options.header_row and not any(map(count_filled, sample[at : at + 1])):
        raise AbsaError(f"Row {options.header_row} of {name} is empty, so it cannot be the --header-row.")
    header = [] if options.no_header or not sample else list(sample[at])
    notes = []
    if header and not options.header_row and any(map(count_filled, sample[:at])):
        notes.append(f"The header of {name} is taken to be row {at + 1}. --header-row names another.")
    start = at + bool(header)
    if header and start < len(sample) and (headings := _count_survey_headings(sample[start:], header)):
        header = [below if is_blank(cell) else cell for cell, below in zip_longest(header, sample[start])]
        start += headings
        notes.append(f"The reviews of {name} begin in row {start + 1}, under the survey's headings.")
    if options.no_header and empty is not None:
        width = median_low([len(row) for row in sample if row] or [0])
    else:
        width = len(header) if empty is not None else max(map(len, sample[at:]), default=0)
    names = [
        each if any(count_filled(row[column : column + 1]) for row in sample[at:]) else None
        for column, each in enumerate(distinct_names([*header, *[None] * (width - len(header))]))
    ]
    columns = [each for each in names if each is not None]
    return Sheet(lambda: name_cells(names, islice(grid(), start, None), empty), columns, notes=notes)


def name_cells(
    names: Sequence[str | None], lines: Iterable[tuple[int, Cells]], empty: str | None
) -> Iterator[Row]:
    """Name each row's cells. A name of None is a margin: a column with no header and, so far, no values."""
    columns = [(at, name) for at, name in enumerate(names) if name is not None]
    margins = [at for at, name in enumerate(names) if name is None]
    gaps = 0
    for number, cells in lines:
        # An empty row is only spacing, unless the table has one column: there it is a blank review.
        written = len(names) == len(cells) == 1 and cells[0] is not None
        if not count_filled(cells) and not written:
            gaps += len(columns) == 1
            continue
        yield from (Row({columns[0][1]: empty}) for _ in range(gaps))
        gaps = 0
        values = {name: cells[at] if at < len(cells) else empty for at, name in columns}
        values |= {f"column_{at + 1}": cells[at] for at in margins if count_filled(cells[at : at + 1])}
        surplus = [as_text(cell) for cell in cells[len(names) :] if not is_blank(cell)]
        if surplus and empty is None:
            values |= {f"column_{at + 1}": cells[at] for at in range(len(names), len(cells))}
        elif surplus:
            problem = f"Line {number} has more cells than the header. A cell with a delimiter needs quotes."
            yield Row({**values, distinct_names([*values, UNREAD])[-1]: " | ".join(surplus)}, problem)
            continue
        yield Row(values)


def _count_survey_headings(rows: Sequence[Cells], header: Cells) -> int:
    """Qualtrics says "Start Date" under "StartDate", then its ids; SurveyMonkey gives the kinds of answer."""
    for count, row in enumerate(rows[:2], 1):
        if _IMPORT_ID.match(next(filter(None, map(as_text, row)), "")):
            return count
    texts = [as_text(cell).strip() for cell in rows[0]]
    echoes = [text for text, name in zip_longest(texts, header) if text and name_key(text) == name_key(name)]
    has_choices = texts[:2] == ["", ""] and "Response" in texts and not looks_like_data(texts)
    is_kinds = has_choices or "Open-Ended Response" in texts
    return int((len(echoes) > 1 or is_kinds) and not looks_like_data(texts[:1]))


def _extent(cells: Cells) -> int:
    return max((position for position, cell in enumerate(cells, 1) if not is_blank(cell)), default=0)
