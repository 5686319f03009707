"""A file or a folder of files as one stream of rows with a known text column."""

import shutil
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from ..errors import AbsaError
from .columns import distinct_names, find_text_column, name_key, names_text
from .formats import SAMPLE_ROWS, SUFFIXES, ReadOptions, Row, Sheet, open_sheet
from .json_rows import flatten
from .layout import looks_like_data
from .values import as_text

STANDARD_INPUT = Path("-")
SOURCE_FILE = "source_file"
_UNREAD_SUFFIXES = frozenset({".xls", ".xlsb", ".ods", ".gz", ".zip"})
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_BOOKKEEPING = (".", "~$", "_delta_log", "_temporary", "_spark_metadata")  # ~$ marks a workbook that is open


@dataclass(frozen=True)
class FolderRules:
    """What the caller knows of a folder's files: which to pass over, and which columns rule a file out."""

    skip: Callable[[Path], bool] = lambda path: False
    check: Callable[[Path, list[str]], None] = lambda path, columns: None


_ANY_FILES = FolderRules()


@dataclass(frozen=True)
class _Part:
    path: Path
    sheet: Sheet
    columns: list[str]
    text_column: str


class Table:
    """Rows that can be read any number of times. A folder's rows also name their file."""

    def __init__(self, source: Path, options: ReadOptions, folder: FolderRules = _ANY_FILES) -> None:
        self._folder = source if source.is_dir() else None
        self.files = _list_files(source, folder.skip)
        # A folder's files that may well hold reviews, in a format that is not read.
        self.left_out = _files_in(source, _UNREAD_SUFFIXES) if self._folder else []
        self._parts: list[_Part] = []
        is_mixed = any(path.suffix.lower() != ".json" for path in self.files)
        for path in list(self.files):
            if is_mixed and path.suffix.lower() == ".json" and not _holds_reviews(path, options):
                self.files.remove(path)  # settings or seeds, beside the tables
                self.left_out.append(path)
            elif part := _open_part(path, options, folder, in_folder=source.is_dir()):
                self._parts.append(part)
        self.notes = [note for part in self._parts for note in part.sheet.notes]
        if not self._parts:
            raise AbsaError(f"{source.name or source} is empty.")
        self.text_column = self._parts[0].text_column
        # Files of one folder may spell the same column differently; the first spelling wins.
        self._spellings: dict[str, str] = {}
        for part in self._parts:
            for name in part.columns:
                self._spellings.setdefault(name_key(name), name)
        names = dict.fromkeys(name for part in self._parts for name in self._names(part).values())
        names |= {name: None for part in self._parts for name in self._partition(part)}
        self._file_column = distinct_names([*names, SOURCE_FILE])[-1]
        self.columns = [*names, self._file_column] if self._folder else [*names]

    def __iter__(self) -> Iterator[Row]:
        for part in self._parts:
            if self._folder is None:
                yield from part.sheet.rows()
                continue
            names, file = self._names(part), part.path.relative_to(self._folder).as_posix()
            partition = self._partition(part)
            for values, problem in part.sheet.rows():
                renamed = {names.get(name, name): value for name, value in values.items()}
                renamed |= {name: value for name, value in partition.items() if name not in renamed}
                yield Row({**renamed, self._file_column: file}, problem and f"{file}: {problem}")

    def text(self, row: Row) -> str:
        return as_text(row.values.get(self.text_column))

    def arrow_types(self) -> dict[str, Any]:
        """The column types that the files state, if they all state the same."""
        first, *others = (part.sheet.arrow_types for part in self._parts)
        return first if all(other == first for other in others) else {}

    def _partition(self, part: _Part) -> dict[str, str | None]:
        """Spark and Arrow move a column out of the files, into folders such as `shop=North`."""
        folders = part.path.relative_to(self._folder).parent.parts if self._folder else ()
        pairs = (name.partition("=") for name in folders if name.find("=") > 0)
        return {unquote(name): None if value == _NO_PARTITION else unquote(value) for name, _, value in pairs}

    def _names(self, part: _Part) -> dict[str, str]:
        names = {name: self._spellings[name_key(name)] for name in part.columns}
        if len(set(names.values())) < len(names):
            names = {name: name for name in part.columns}
        for name in names:
            if names[name] == self.text_column:
                names[name] = names[part.text_column]
        return names | {part.text_column: self.text_column}


@contextmanager
def open_table(source: Path, options: ReadOptions, folder: FolderRules = _ANY_FILES) -> Iterator[Table]:
    """Open a file, a folder or `-`. A pipe is copied to a temporary file, since it can be read only once."""
    if source != STANDARD_INPUT and not source.is_fifo():
        yield Table(source, options, folder)
        return
    with TemporaryDirectory() as temporary:
        copy = Path(temporary) / "standard input"
        with copy.open("wb") as file:
            if source == STANDARD_INPUT:
                shutil.copyfileobj(sys.stdin.buffer, file)
            else:
                with source.open("rb") as pipe:
                    shutil.copyfileobj(pipe, file)
        yield Table(copy, options)


def _list_files(source: Path, skip: Callable[[Path], bool]) -> list[Path]:
    if not source.exists():
        raise AbsaError(f"{source} does not exist.")
    if not source.is_dir():
        return [source]
    files = [path for path in _files_in(source, SUFFIXES) if not skip(path)]
    if not files:
        raise AbsaError(f"{source} holds no file of a known type: {', '.join(SUFFIXES)}.")
    return files


def _files_in(folder: Path, suffixes: Container[str]) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in suffixes and path.is_file()
        if not any(name.startswith(_BOOKKEEPING) for name in path.relative_to(folder).parts)
    ]


def _holds_reviews(path: Path, options: ReadOptions) -> bool:
    try:
        first = next(open_sheet(path, options).rows(), Row({}))
    except AbsaError:
        return False
    named = (value for name, value in flatten(first.values).items() if names_text(name, options.text_column))
    return any(not isinstance(value, list) for value in named)


def _open_part(path: Path, options: ReadOptions, folder: FolderRules, *, in_folder: bool) -> _Part | None:
    sheet = open_sheet(path, options)
    rows = list(islice(sheet.rows(), SAMPLE_ROWS))
    sample = [row.values for row in rows if not row.problem]
    problems = [row.problem for row in rows if row.problem]
    if len(problems) > len(sample):
        hint = " If the table is laid out in another way, give --delimiter or --header-row." * bool(
            sheet.columns
        )
        raise AbsaError(f"Most rows of {path.name} cannot be read. {problems[0]}{hint}")
    columns = sheet.columns or _keys(sample)
    if not columns or (in_folder and not rows):
        return None
    if in_folder:
        folder.check(path, columns)
    is_nested = any(isinstance(value, dict) for values in sample for value in values.values())
    if sheet.dotted or (is_nested and (options.dotted or not _has_text(columns, sample, options))):
        nested, sample = sheet.rows, list(map(flatten, sample))
        sheet = replace(sheet, rows=lambda: (Row(flatten(row.values), row.problem) for row in nested()))
        columns = _keys(sample)
    is_trusted = bool(options.header_row or options.no_header or not sheet.columns)
    try:
        text_column = find_text_column(columns, sample, options.text_column)
    except AbsaError as error:
        hint = "" if is_trusted else " If those are not the names, give --header-row or --no-header."
        raise AbsaError(f"{path.name}: {error}{hint}") from None
    if is_trusted:
        return _Part(path, sheet, columns, text_column)
    if not options.text_column and " " in text_column and not names_text(text_column):
        _check_has_header(path, columns, text_column)
    if name := next((row[text_column] for row in sample[:5] if names_text(row.get(text_column))), None):
        note = f"Warning: {path.name} has {name!r} among its first reviews. If that row is the header, "
        sheet.notes.append(f"{note}give its number as --header-row.")
    return _Part(path, sheet, columns, text_column)


def _keys(sample: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for values in sample for name in values))


def _has_text(columns: list[str], sample: list[dict[str, Any]], options: ReadOptions) -> bool:
    try:
        return bool(find_text_column(columns, sample, options.text_column))
    except AbsaError:
        return False


def _check_has_header(path: Path, columns: list[str], text_column: str) -> None:
    if not text_column.endswith("?") and looks_like_data([columns[0], text_column]):
        raise AbsaError(
            f"{path.name} seems to have no header: its first row holds {text_column[:60]!r}. "
            "Give --no-header, or --header-row 1 if that is the column's name."
        )
