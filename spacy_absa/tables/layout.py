"""Where the table is in a file that a person saved: its separator and its header row."""

import csv
import re
from collections.abc import Sequence
from itertools import takewhile
from statistics import multimode
from typing import Any, NamedTuple

from .columns import holds_prose, names_text
from .values import as_text, is_blank

Cells = Sequence[Any]

# No file holds the unit separator, so it stands for a table of one column.
ONE_COLUMN = "\x1f"
_SEPARATORS = (ONE_COLUMN, ",", ";", "\t", "|")
_MAX_TITLE_ROWS = 30
_MAX_WIDE_TITLE_ROWS = 2
_NUMERIC = re.compile(r"[-+]?\d[-\d.,:/ TZ+]*")


class Header(NamedTuple):
    position: int
    names_text: bool


class Dialect(NamedTuple):
    separator: str
    padded: bool  # a space follows each separator
    header: Header
    regular: bool  # too much so for lines of prose that happen to hold the separator


def count_filled(cells: Cells) -> int:
    return sum(not is_blank(cell) for cell in cells)


def find_header(rows: Sequence[Cells], text_column: str | None) -> Header:
    """The row that names the text column, or else the first that is as wide as the table."""
    named = [
        position
        for position in range(min(len(rows), _MAX_TITLE_ROWS))
        if (text_column and _names_text(rows, position, text_column))
        or (_names_text(rows, position, None) and not _is_inside_table(rows, position))
    ]
    if named:
        return Header(max(named, key=lambda position: count_filled(rows[position])), True)
    filled = [row for row in rows if count_filled(row)]
    if not filled:
        return Header(0, False)
    extent = max(multimode(map(_extent, filled)))
    count = max(multimode(map(count_filled, filled)))
    # An index column has no name, so a header may be one cell short.
    least = max(count - 1, min(count, 2))
    wide = (at for at, row in enumerate(rows) if _extent(row) >= extent and count_filled(row) >= least)
    return Header(next(wide, rows.index(filled[0])), False)


def find_dialect(lines: Sequence[str], text_column: str | None) -> Dialect:
    """The separator under which the first lines make the most regular table.

    csv.Sniffer counts characters, so the commas in reviews and a title above the header both mislead it.
    """
    declared = re.fullmatch(r"sep=(.)\s*", lines[0]) if lines else None
    separators = [declared[1]] if declared else _SEPARATORS
    return max((_try(lines, each, text_column) for each in separators), key=lambda tried: tried[0])[1]


def _try(lines: Sequence[str], separator: str, text_column: str | None) -> tuple[tuple[float, ...], Dialect]:
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True)) or [[]]
    header = find_header(rows, text_column)
    width = len(rows[header.position])
    body = [row for row in rows[header.position :] if count_filled(row)]
    regular = sum(len(row) == width for row in body) / max(len(body), 1)
    as_written = next(csv.reader(lines[header.position :], delimiter=separator), [])
    padded = len(as_written) > 1 and all(cell.startswith(" ") for cell in as_written[1:])
    if padded and regular <= 0.5 and header.position:
        header = Header(header.position, False)  # prose with a list, as in "nice colour, body, and finish"
    is_table = width > 1 and (regular > 0.5 or header.names_text)
    dialect = Dialect(separator, padded, header, is_table and regular == 1 and len(body) > 2 and not padded)
    # Read as one column, a table under the title "Reviews" seems to have a header too.
    likely = header.names_text or (is_table and not padded)
    return (likely, is_table, header.names_text, regular, width), dialect


def _names_text(rows: Sequence[Cells], position: int, text_column: str | None) -> bool:
    row, below = rows[position], rows[position + 1 :]
    if _has_number(row):
        return False
    if count_filled(row) == 1 and below and _follows_title(below[0], row):
        return False  # a title such as "Reviews"
    return any(
        # A cell that comes again further down is a value, as in a column of "review" and "question".
        names_text(cell, text_column) and not any(list(other[at : at + 1]) == [cell] for other in below)
        for at, cell in enumerate(row)
    )


def _follows_title(cells: Cells, title: Cells) -> bool:
    """A title stands above a gap, or above a wider row of names."""
    if count_filled(cells) < 2:
        return not count_filled(cells)
    return _extent(cells) > _extent(title) and not _has_number(cells) and not _has_prose(cells)


def _is_inside_table(rows: Sequence[Cells], position: int) -> bool:
    """Whether the row goes on from those above it, so that its "Feedback" is a value and not a name."""
    filled = count_filled(rows[position])
    alike = len(list(takewhile(lambda row: count_filled(row) >= filled, reversed(rows[:position]))))
    return alike > (0 if _has_prose(rows[position]) else _MAX_WIDE_TITLE_ROWS)


def _has_number(cells: Cells) -> bool:
    return any(_NUMERIC.fullmatch(as_text(cell).strip()) for cell in cells)


def _has_prose(cells: Cells) -> bool:
    # A survey names its columns with questions.
    return any(holds_prose([cell]) and not cell.rstrip().endswith("?") for cell in cells)


def _extent(cells: Cells) -> int:
    return max((position for position, cell in enumerate(cells, 1) if not is_blank(cell)), default=0)
