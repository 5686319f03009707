"""One quick pass over the input, so that a fault in its last row shows before hours of work, not after."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from os.path import commonprefix

from ...categories.matching import stem
from ...tables.column_types import Column, type_of
from ...tables.dates import date_text
from ...tables.spreadsheets import cell_parts
from ...tables.table import Table
from ...tables.values import as_text
from ..results.docbins import check_docbin_size


@dataclass
class Survey:
    """What a first pass over the input finds."""

    columns: dict[str, Column]
    rows: int = 0
    has_text: bool = False
    dates: Counter[str] = field(default_factory=Counter)
    absent_words: list[str] = field(default_factory=list)


def survey_table(
    table: Table, *, date_column: str | None = None, words: Iterable[str] = (), for_docbin: bool = False
) -> Survey:
    stated = table.arrow_types()
    survey = Survey({name: Column(stated_type=stated.get(name)) for name in table.columns})
    absent = {word.casefold(): _beginning(word.casefold()) for word in words}
    characters = 0
    for row in table:
        survey.rows += 1
        if for_docbin:
            characters += len(table.text(row))
            check_docbin_size(characters)
        survey.has_text = survey.has_text or bool(table.text(row).strip())
        for name, value in row.values.items():
            column = survey.columns.get(name) or survey.columns.setdefault(name, Column())
            if value is not None:
                column.types.add(kind := type_of(value))
                if kind == "string":
                    column.cells = max(column.cells, len(cell_parts(as_text(value))))
        if date_column is not None:
            survey.dates[date_text(row.values.get(date_column))] += 1
        if absent:
            text = table.text(row).casefold()
            absent = {word: start for word, start in absent.items() if start not in text}
    survey.absent_words = list(absent)
    return survey


def _beginning(word: str) -> str:
    """What the word's forms share, since a seed matches with any ending: "batter" of "batteries"."""
    return commonprefix([word, stem(word, "en").removesuffix("i")]) or word
