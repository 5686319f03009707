"""XLSX workbooks."""

import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from ..errors import AbsaError
from .layout import Cells, count_filled, find_header, grid_sheet, has_text_name, sample_size
from .sheets import ReadOptions, Sheet


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """As stored: openpyxl's own undoes part of the escaping, which is `_cell_value`'s to undo."""
        if (part := self.package.find(SHARED_STRINGS)) is not None:
            with self.archive.open(part.PartName[1:]) as file:
                for _, node in iterparse(file):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(Text.from_tree(node).content)
                        node.clear()


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            reader = _Reader(file, read_only=True, data_only=True)
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not used
                reader.read()
            with closing(reader.wb):
                yield reader.wb
    except (BadZipFile, zlib.error, ParseError, KeyError, TypeError, ValueError) as error:
        raise AbsaError(
            f"{path.name} is not a readable XLSX workbook ({error.__cause__ or error}). It may be damaged "
            "or have a password. If a spreadsheet opens it, save it again from there."
        ) from None


def worksheet_cells(worksheet: Any) -> Iterator[Cells]:
    worksheet.reset_dimensions()  # some programs state a wrong size, which would cut the sheet short
    return ([_cell_value(cell) for cell in row] for row in worksheet.iter_rows())


def _cell_value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        text = unescape(value)  # an emoji may be escaped as its two halves
        return text if text == value else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format.lower():
        return value.date()
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value


def open_xlsx(path: Path, options: ReadOptions) -> Sheet:
    with open_workbook(path) as workbook:
        samples = {
            each.title: list(islice(worksheet_cells(each), sample_size(options)))
            for each in workbook.worksheets
            if each.title == options.sheet or each.sheet_state == "visible"
        }
    title = _choose_worksheet(path, samples, options)

    def cells() -> Iterator[tuple[int, Cells]]:
        with open_workbook(path) as workbook:
            yield from enumerate(worksheet_cells(workbook[title]), 1)

    return grid_sheet(path.name, cells, options, empty=None)


def _choose_worksheet(path: Path, samples: dict[str, list[Cells]], options: ReadOptions) -> str:
    def has_reviews(rows: list[Cells]) -> bool:
        return has_text_name(next(iter(rows[find_header(rows, options) :]), []), options.text_column)

    if options.sheet is not None:
        titles = [title for title in samples if title.casefold() == options.sheet.casefold()]
    else:
        titles = (
            [title for title, rows in samples.items() if has_reviews(rows)]
            or [title for title, rows in samples.items() if any(count_filled(row) > 1 for row in rows)]
            or [title for title, rows in samples.items() if any(map(count_filled, rows))]
            or list(samples)[:1]
        )
    if len(titles) != 1:
        listing = ", ".join(map(repr, samples))
        raise AbsaError(f"Choose a sheet of {path.name} with --sheet. The sheets are: {listing}.")
    return titles[0]
