"""Reading back the results that `analyze` saved, in any of its formats."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import dropwhile, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import DocBin

from ...errors import AbsaError
from ...tables.columns import find_text_column
from ...tables.formats import SAMPLE_ROWS, ReadOptions, open_sheet, read_lines
from ...tables.spreadsheets import join_parts, undefuse
from ...tables.values import JSON, as_text
from ...tables.workbooks import open_workbook, worksheet_cells
from .records import FORMAT_COLUMN, META, ROW, Result, Results, from_lines, from_record

Lines = Iterator[dict[str, Any]]


def read_results(path: Path) -> Results:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise AbsaError(f"{path} is not a file.")
    if suffix not in _RECORDS | _TABLES:
        raise AbsaError(f"{path.name} is not saved results, which end in {', '.join(_RECORDS | _TABLES)}.")

    def rows() -> Iterator[Result]:
        with _expecting_results(path):
            if suffix in _RECORDS:
                yield from map(from_record, _RECORDS[suffix](path))
            else:
                yield from _group_lines(_TABLES[suffix](path))

    sample = list(islice(rows(), SAMPLE_ROWS))
    if not sample:
        raise AbsaError(f"{path.name} holds no results of `spacy absa analyze`.")
    # Each record names its own columns, and a late one may have more.
    columns = list(
        dict.fromkeys(name for each in (rows() if suffix in _RECORDS else sample) for name in each.values)
    )
    with _expecting_results(path):
        if suffix in _RECORDS:
            return Results(rows, columns, next(_RECORDS[suffix](path))[META]["text_column"])
        quoting = (each for each in rows() if each.findings["aspects"] or each.findings["categories"])
        return Results(rows, columns, _quoted_column(columns, list(islice(quoting, SAMPLE_ROWS)) or sample))


@contextmanager
def _expecting_results(path: Path) -> Iterator[None]:
    try:
        yield
    except AbsaError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise AbsaError(f"{path.name} is not as `spacy absa analyze` writes its results: {cause}.") from None


def _group_lines(lines: Lines) -> Iterator[Result]:
    previous = 0
    for _, group in groupby(lines, itemgetter(ROW)):
        result = from_lines(list(group))
        if result.row <= previous:
            raise AbsaError(f"The results were reordered. Sort them by the column {ROW!r} again.")
        previous = result.row
        yield result


def _quoted_column(columns: list[str], sample: list[Result]) -> str:
    """A table does not name its text column, but that is where the mentions are found."""
    mentions = [
        (result.values, mention)
        for result in sample
        for mention in (*result.findings["aspects"], *result.findings["categories"])
    ]
    if not mentions:
        return find_text_column(columns, [result.values for result in sample], None)
    found = {
        name: sum(
            as_text(values.get(name))[each["start"] : each["end"]] == each["text"]
            for values, each in mentions
        )
        for name in columns
    }
    if not any(found.values()):
        raise AbsaError("No column of these results holds the reviews, and the report quotes them.")
    return max(found, key=found.__getitem__)


def _read_jsonl(path: Path) -> Lines:
    return (JSON.decode(line) for line in read_lines(path, "utf-8") if line.strip())


def _read_docbin(path: Path) -> Lines:
    for data in DocBin().from_disk(path).user_data:
        yield JSON.decode((srsly.msgpack_loads(data) if data else {})[META])


def _read_csv(path: Path) -> Lines:
    """Read like any input, since a spreadsheet may have saved it again in its own way."""
    for values, problem in open_sheet(path, ReadOptions(text_column=FORMAT_COLUMN)).rows():
        if problem:
            raise AbsaError(f"{path.name}: {problem}")
        yield {undefuse(name): undefuse(value) for name, value in values.items()}


def _read_xlsx(path: Path) -> Lines:
    with open_workbook(path) as workbook:
        for worksheet in workbook.worksheets:
            # The user may have added a title, or sheets such as a pivot table.
            rows = dropwhile(lambda cells: FORMAT_COLUMN not in cells, worksheet_cells(worksheet))
            header = list(map(as_text, next(rows, [])))
            for cells in filter(any, rows):
                yield join_parts(dict.fromkeys(header) | dict(zip(header, cells, strict=False)))


def _read_parquet(path: Path) -> Lines:
    return (row.values for row in open_sheet(path, ReadOptions()).rows())


_RECORDS: dict[str, Callable[[Path], Lines]] = {".jsonl": _read_jsonl, ".spacy": _read_docbin}
_TABLES: dict[str, Callable[[Path], Lines]] = {
    ".csv": _read_csv,
    ".tsv": _read_csv,
    ".xlsx": _read_xlsx,
    ".parquet": _read_parquet,
}
