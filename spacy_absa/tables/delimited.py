"""Text files: cells between delimiters, or a review on each line."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import AbsaError
from .layout import Cells, count_filled, find_header, grid_sheet, has_text_name, name_cells, sample_size
from .sheets import ReadOptions, Row, Sheet, read_lines

Quoting = Literal["doubled", "backslash", "none"]

_ONE_COLUMN = "\x1f"  # no file holds the unit separator
_DELIMITERS = ",;\t|"
_ESCAPE = re.compile(r'\\(["\\])')

# The default stops the whole file at one long review.
csv.field_size_limit(2**31 - 1)


class Dialect(NamedTuple):
    """The better of two readings is the greater."""

    is_table: bool
    trusts_first_row: bool  # so that no review with a semicolon in it is taken for a header
    names_text: bool
    earliness: int  # minus the number of rows above the header
    regularity: float  # the share of the rows that are as wide as the header
    width: int
    rows: int
    padded: bool  # a space follows each delimiter
    delimiter: str


class _QuotingError(AbsaError):
    pass


def open_text(path: Path, options: ReadOptions) -> Sheet:
    def rows() -> Iterator[Row]:
        lines = read_lines(path, options.encoding, newline=None)
        cells = ([line.removesuffix("\n")] if line.strip() else [] for line in lines)
        return name_cells(["text"], enumerate(cells, 1), empty="")

    return Sheet(rows, ["text"])


def holds_table(path: Path, options: ReadOptions) -> bool:
    """For a file whose name does not say: standard input, or the .txt in which Excel saves a table."""
    if options.delimiter or options.header_row or options.text_column not in {None, "text"}:
        return True
    dialect = _find_dialect(path, options)
    is_regular = dialect.is_table and dialect.regularity == 1 and dialect.rows > 2 and not dialect.padded
    return is_regular or (dialect.names_text and (dialect.is_table or not path.suffix))


def open_csv(path: Path, options: ReadOptions) -> Sheet:
    dialect = _find_dialect(path, options)

    def cells(quoting: Quoting) -> Iterator[tuple[int, Cells]]:
        lines = read_lines(path, options.encoding)
        if (
            quoting == "backslash"
        ):  # csv's escapechar would also take the backslash out of an unquoted C:\temp
            lines = (_ESCAPE.sub(lambda match: match[1].replace('"', '""'), line) for line in lines)
        reader = csv.reader(
            lines,
            delimiter=dialect.delimiter,
            skipinitialspace=dialect.padded,
            quoting=csv.QUOTE_NONE if quoting == "none" else csv.QUOTE_MINIMAL,
            strict=True,
        )
        line = 1
        try:
            for row in reader:
                yield line, [] if line == 1 and _declared(dialect.delimiter.join(row)) else row
                line = reader.line_num + 1
        except csv.Error:
            raise _QuotingError(
                f"{path.name}, line {line}: a cell opens with a quotation mark and does not end with one. "
                'Put the whole cell in quotes, and double those inside it: "a ""good"" fit".'
            ) from None

    # Spreadsheets double a quote and Spark puts a backslash before it. Databases do not quote between tabs.
    ways: list[Quoting] = ["doubled"]
    if any('\\"' in line for line in read_lines(path, options.encoding)):
        ways.append("backslash")
    misfits: dict[Quoting, int] = {}
    for way in ways if len(ways) > 1 or dialect.delimiter == "\t" else ():
        with suppress(_QuotingError):
            misfits[way] = sum(len(row) != dialect.width for _, row in cells(way))
    otherwise: Quoting = "none" if dialect.delimiter == "\t" else "doubled"
    quoting = min(misfits, key=misfits.__getitem__, default=otherwise)
    return grid_sheet(path.name, partial(cells, quoting), options, empty="")


def _declared(line: str) -> str:
    """Excel's way to state the delimiter, in the first line."""
    return match[1] if (match := re.fullmatch(r"sep=(.)\s*", line)) else ""


def _find_dialect(path: Path, options: ReadOptions) -> Dialect:
    """csv.Sniffer counts characters, so the commas in reviews and a title above the header mislead it."""
    lines = list(islice(read_lines(path, options.encoding), sample_size(options)))
    given = options.delimiter or _declared("".join(lines[:1]))
    given = {"tab": "\t", "\\t": "\t"}.get(given.lower(), given)
    if len(given) > 1 or given in {'"', "\r", "\n"}:
        raise AbsaError(f"--delimiter is one character, such as ; or |, or the word tab, not {given!r}.")
    lines[:1] = ["\n" if _declared(line) else line for line in lines[:1]]
    best = max(_try(lines, each, options) for each in given or _DELIMITERS)
    return best if given or best.is_table else _try(lines, _ONE_COLUMN, options)


def _try(lines: list[str], delimiter: str, options: ReadOptions) -> Dialect:
    rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    at = find_header(rows, options)
    body = [row for row in rows[at:] if count_filled(row)] or [[]]
    width = len(body[0])
    regularity = sum(len(row) == width for row in body) / len(body)
    as_written = next(islice(csv.reader(lines, delimiter=delimiter), at, None), [])
    padded = len(as_written) > 1 and all(cell.startswith(" ") for cell in as_written[1:])
    named = not options.no_header and has_text_name(body[0], options.text_column)
    # Prose has a space after its commas too, as in "Nice colour, body, and finish."
    may_be_prose = padded and (options.no_header or (at > 0 and not (named and regularity > 0.5)))
    is_table = width > 1 and (named or regularity > 0.5) and not may_be_prose
    is_trusted = at == 0 and (named or (regularity > 0.9 and not padded))
    return Dialect(is_table, is_trusted, named, -at, regularity, width, len(body), padded, delimiter)
