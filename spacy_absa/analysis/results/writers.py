"""A streaming writer for each output format."""

import csv
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...errors import AbsaError
from ...tables.column_types import Column, type_of
from ...tables.spreadsheets import MAX_CELL, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, cell_parts, defuse, part_names
from ...tables.values import WrittenNumber, as_text, whole_characters
from .records import MENTION_COLUMNS, ROW, Results, mention_cells, record_json, table_names

DOCBIN = ".spacy"

Columns = Mapping[str, Column]

_PARQUET_GROUP_ROWS = 8192


def check_output(path: Path, columns: Columns | None = None) -> None:
    known = [*_WRITERS, DOCBIN]
    if path.suffix.lower() not in known:
        raise AbsaError(f"The output {path.name!r} must end in one of {', '.join(known)}.")
    width = 1 + sum(column.cells for column in (columns or {}).values()) + len(MENTION_COLUMNS)
    if path.suffix.lower() == ".xlsx" and width > MAX_SHEET_COLUMNS:
        raise AbsaError(f"The results need {width:,} columns, and a sheet has {MAX_SHEET_COLUMNS:,}.")


def write_table(path: Path, suffix: str, results: Results, columns: Columns) -> None:
    _WRITERS[suffix.lower()](path, results, columns)


def _write_jsonl(path: Path, results: Results, columns: Columns) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{record_json(result, results)}\n" for result in results.rows())


def _lines(results: Results) -> Iterator[list[Any]]:
    for result in results.rows():
        own = [result.values.get(name) for name in results.columns]
        yield from ([result.row, *own, *cells] for cells in mention_cells(result.findings))


def _header(results: Results) -> list[str]:
    return [ROW, *map(whole_characters, table_names(results.columns)), *MENTION_COLUMNS]


def _write_csv(path: Path, results: Results, columns: Columns, delimiter: str = ",") -> None:
    # Without the byte-order mark, Excel reads the file in the system's own encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(defuse, _header(results)))
        for line in _lines(results):
            writer.writerow([defuse(whole_characters(as_text(value))) for value in line])


def _write_parquet(path: Path, results: Results, columns: Columns) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    own = [columns[name].stated_type or columns[name].type for name in results.columns]
    types = ["int64", *own, *MENTION_COLUMNS.values()]
    schema = pa.schema(zip(_header(results), types, strict=True))

    def array(values: Iterable[Any], field: pa.Field) -> pa.Array:
        if field.type == pa.string():
            values = [None if value is None else whole_characters(as_text(value)) for value in values]
        return pa.array(values, field.type)

    lines = _lines(results)
    with pq.ParquetWriter(path, schema) as writer:
        while group := list(islice(lines, _PARQUET_GROUP_ROWS)):
            writer.write_batch(
                pa.record_batch(list(map(array, zip(*group, strict=True), schema)), schema=schema)
            )


def _write_xlsx(path: Path, results: Results, columns: Columns) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # XlsxWriter removes its scratch files only after a success.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        workbook = Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        _fill_workbook(workbook, results, columns)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _fill_workbook(workbook: Any, results: Results, columns: Columns) -> None:
    ours = dict.fromkeys(MENTION_COLUMNS, 1) | {"mention": columns[results.text_column].cells}
    widths = [1, *(columns[name].cells for name in results.columns), *ours.values()]
    names = _header(results)
    header = [part for name, width in zip(names, widths, strict=True) for part in part_names(name, width)]
    styles = {
        "header": workbook.add_format({"bold": True}),
        "date": workbook.add_format({"num_format": "yyyy-mm-dd"}),
        "time": workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    } | {str(places): workbook.add_format({"num_format": f"0.{'0' * places}"}) for places in range(1, 16)}

    def add_sheet() -> Any:
        count = len(workbook.worksheets())
        sheet = workbook.add_worksheet(f"Results {count + 1}" if count else "Results")
        sheet.freeze_panes(1, 0)
        sheet.set_column(1, len(header) - 1, 14)
        text_at = sum(widths[: 1 + results.columns.index(results.text_column)])
        sheet.set_column(text_at, text_at, 60)
        sheet.autofilter(0, 0, 0, len(header) - 1)
        for at, name in enumerate(header):
            _write_text(sheet, 0, at, name, styles["header"])
        return sheet

    sheet, row = add_sheet(), 1
    for line in _lines(results):
        if row == MAX_SHEET_ROWS:
            sheet, row = add_sheet(), 1
        at = 0
        for value, width in zip(line, widths, strict=True):
            if value is not None and value != "":
                _write_cell(sheet, row, at, value, width, styles)
            at += width
        row += 1


def _write_cell(sheet: Any, row: int, at: int, value: Any, width: int, styles: Mapping[str, Any]) -> None:
    kind = type_of(value)
    if kind == "bool":
        sheet.write_boolean(row, at, value)
    elif kind in {"int64", "float64"} and math.isfinite(value):
        places = len(value.written.partition(".")[2]) if isinstance(value, WrittenNumber) else 0
        is_plain = places and "e" not in value.written.lower()
        sheet.write_number(row, at, value, styles.get(str(places)) if is_plain else None)
    elif kind != "string" and isinstance(value, date) and value.year > 1900:  # spreadsheets begin there
        sheet.write_datetime(row, at, value, styles["time" if isinstance(value, datetime) else "date"])
    else:
        for offset, part in enumerate(cell_parts(whole_characters(as_text(value)))[:width]):
            _write_text(sheet, row, at + offset, part)


def _write_text(sheet: Any, row: int, at: int, text: str, style: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file as markup. In pieces, it is escaped.
        sheet.write_rich_string(row, at, text[0], text[1], text[2:MAX_CELL])
    else:
        sheet.write_string(row, at, text[:MAX_CELL], style)


_WRITERS: dict[str, Callable[[Path, Results, Columns], None]] = {
    ".jsonl": _write_jsonl,
    ".csv": _write_csv,
    ".tsv": partial(_write_csv, delimiter="\t"),
    ".xlsx": _write_xlsx,
    ".parquet": _write_parquet,
}
