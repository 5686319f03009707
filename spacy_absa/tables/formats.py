"""A streaming reader for each input format."""

import csv
import json
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from ..errors import AbsaError
from .columns import distinct_names
from .layout import ONE_COLUMN, Cells, count_filled, find_dialect, find_header
from .values import as_text, is_blank

SUFFIXES = {
    ".csv": "csv",
    ".tsv": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".parquet": "parquet",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".txt": "txt",
}
SAMPLE_ROWS = 500
UNREAD = "unread"  # the column for what does not fit the table

# The default stops the whole file at one long review.
csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    values: dict[str, Any]
    problem: str | None = None  # why the row cannot be analysed


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    format: str | None = None
    delimiter: str | None = None
    header_row: int | None = None  # from 1
    no_header: bool = False


@dataclass(frozen=True)
class Sheet:
    """One file's table. `rows` reads it afresh at each call."""

    rows: Callable[[], Iterator[Row]]
    columns: list[str] = field(default_factory=list)  # empty where each row names its own
    arrow_types: dict[str, Any] = field(default_factory=dict)


def open_sheet(path: Path, options: ReadOptions) -> Sheet:
    name = options.format or _format_of(path, options)
    if name not in _OPENERS:
        raise AbsaError(f"--input-format {name!r} is not one of {', '.join(_OPENERS)}.")
    return _OPENERS[name](path, options)


def read_lines(path: Path, encoding: str, newline: str | None = "") -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline=newline) as file:
            first = file.readline().removeprefix("\ufeff")
            if first.count("\0") * 3 > len(first):
                raise UnicodeError
            yield from [first] if first else []
            yield from file
    except LookupError:
        raise AbsaError(f"--encoding {encoding!r} is not a text encoding that Python knows.") from None
    except UnicodeError:
        raise AbsaError(
            f"{path.name} is not {encoding} text. Name its encoding with --encoding: cp1252 is usual "
            "for Excel's CSV on Windows, and utf-16 for its Unicode text."
        ) from None


def _format_of(path: Path, options: ReadOptions) -> str:
    name = SUFFIXES.get(path.suffix.lower())
    if name is None and path.suffix:
        raise AbsaError(
            f"{path.name} is not of a known type: {', '.join(SUFFIXES)}. "
            "Save it as one of those, or name its format with --input-format."
        )
    if name not in {None, "txt"}:
        return str(name)
    # Standard input has no name, and Excel saves its tab-separated tables as .txt.
    lines = list(islice(read_lines(path, options.encoding), SAMPLE_ROWS))
    if name is None and re.match(r'[\s\[]*\{\s*"', "".join(lines)):
        return "jsonl"
    dialect = find_dialect(lines, options.text_column)
    has_header = dialect.header.names_text and (dialect.separator != ONE_COLUMN or name is None)
    return "csv" if has_header or dialect.regular or options.text_column not in {None, "text"} else "txt"


def _open_text(path: Path, options: ReadOptions) -> Sheet:
    def rows() -> Iterator[Row]:
        lines = read_lines(path, options.encoding, newline=None)
        cells = ([line.removesuffix("\n")] if line.strip() else [] for line in lines)
        return _label(["text"], enumerate(cells, 1), empty="")

    return Sheet(rows, ["text"])


def _open_jsonl(path: Path, options: ReadOptions) -> Sheet:
    def rows() -> Iterator[Row]:
        for number, line in enumerate(read_lines(path, options.encoding), 1):
            if not line.strip():
                continue
            try:
                value = json.loads(line)
            except (ValueError, RecursionError):
                value = None
            if isinstance(value, dict | str):
                yield Row(value if isinstance(value, dict) else {"text": value})
            else:
                yield Row(
                    {UNREAD: line.rstrip("\r\n")}, f"Line {number} is not one JSON object, as JSONL needs."
                )

    return Sheet(rows)


def _open_csv(path: Path, options: ReadOptions) -> Sheet:
    sample = list(islice(read_lines(path, options.encoding), SAMPLE_ROWS))
    dialect = find_dialect(sample, options.text_column)

    def cells(quoted: bool) -> Iterator[tuple[int, Cells]]:
        reader = csv.reader(
            read_lines(path, options.encoding),
            delimiter=dialect.separator,
            skipinitialspace=dialect.padded,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            strict=True,
        )
        line = 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error:
            raise _QuotingError(
                f"{path.name}, line {line}: a cell opens with a quotation mark and does not end with one. "
                'Put the whole cell in quotes, and double those inside it: "a ""good"" fit".'
            ) from None

    quoted = True
    if dialect.separator == "\t":
        # Spreadsheets quote tab-separated cells and databases do not.
        try:
            sum(1 for _ in cells(True))
        except _QuotingError:
            quoted = False
    return _grid_sheet(lambda: cells(quoted), dialect.header.position, empty="")


class _QuotingError(AbsaError):
    pass


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    import openpyxl

    try:
        with path.open("rb") as file:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not used
                workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
            with closing(workbook):
                yield workbook
    except (BadZipFile, zlib.error, ParseError, KeyError, TypeError, ValueError) as error:
        raise AbsaError(
            f"{path.name} is not a readable XLSX workbook ({error.__cause__ or error}). It may be damaged "
            "or have a password. If a spreadsheet opens it, save it again from there."
        ) from None


def worksheet_cells(worksheet: Any) -> Iterator[Cells]:
    worksheet.reset_dimensions()  # some programs state a wrong size, which would cut the sheet short
    return ([_cell_value(cell) for cell in row] for row in worksheet.iter_rows())


def _cell_value(cell: Any) -> Any:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format.lower():
        return value.date()
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value


def _open_xlsx(path: Path, options: ReadOptions) -> Sheet:
    with open_workbook(path) as workbook:
        samples = {
            each.title: list(islice(worksheet_cells(each), SAMPLE_ROWS))
            for each in workbook.worksheets
            if each.title == options.sheet or each.sheet_state == "visible"
        }
    title = _choose_worksheet(path, samples, options)

    def cells() -> Iterator[tuple[int, Cells]]:
        with open_workbook(path) as workbook:
            yield from enumerate(worksheet_cells(workbook[title]), 1)

    return _grid_sheet(cells, find_header(samples[title], options.text_column).position, empty=None)


def _choose_worksheet(path: Path, samples: dict[str, list[Cells]], options: ReadOptions) -> str:
    if options.sheet is not None:
        titles = [title for title in samples if title.casefold() == options.sheet.casefold()]
    else:
        titles = (
            [title for title, rows in samples.items() if find_header(rows, options.text_column).names_text]
            or [title for title, rows in samples.items() if any(count_filled(row) > 1 for row in rows)]
            or [title for title, rows in samples.items() if any(map(count_filled, rows))]
            or list(samples)[:1]
        )
    if len(titles) != 1:
        listing = ", ".join(map(repr, samples))
        raise AbsaError(f"Choose a sheet of {path.name} with --sheet. The sheets are: {listing}.")
    return titles[0]


def _open_parquet(path: Path, options: ReadOptions) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    @contextmanager
    def opened() -> Iterator[pq.ParquetFile]:
        try:
            with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
                yield file
        except pa.ArrowException as error:
            raise AbsaError(f"{path.name} is not a readable Parquet file: {error}") from None

    def rows() -> Iterator[Row]:
        with opened() as file:
            for batch in file.iter_batches(batch_size=1024):
                yield from map(Row, batch.to_pylist())

    with opened() as file:
        schema = file.schema_arrow
    return Sheet(rows, schema.names, dict(zip(schema.names, schema.types, strict=True)))


def _grid_sheet(cells: Callable[[], Iterator[tuple[int, Cells]]], header_at: int, empty: str | None) -> Sheet:
    sample = [row for _, row in islice(cells(), header_at, header_at + SAMPLE_ROWS)]
    header = sample[0] if sample else []
    # A workbook leaves out a row's last cells when they are empty, also those of the header.
    width = max(map(len, sample), default=0) if empty is None else len(header)
    padded = [*header, *[None] * (width - len(header))]
    names: list[str | None] = [
        name if any(count_filled(row[at : at + 1]) for row in sample) else None
        for at, name in enumerate(distinct_names(padded))
    ]
    columns = [name for name in names if name is not None]
    return Sheet(lambda: _label(names, islice(cells(), header_at + 1, None), empty), columns)


def _label(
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
            problem = f"Line {number} has more cells than the header. A cell with a separator needs quotes."
            yield Row({**values, distinct_names([*values, UNREAD])[-1]: " | ".join(surplus)}, problem)
            continue
        yield Row(values)


_OPENERS = {
    "csv": _open_csv,
    "tsv": _open_csv,
    "xlsx": _open_xlsx,
    "parquet": _open_parquet,
    "jsonl": _open_jsonl,
    "txt": _open_text,
}
