"""The table of results for a pandas DataFrame."""

from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language

from ...errors import AbsaError
from ...loading import DEFAULT_MODEL
from ...tables.columns import find_text_column
from ...tables.formats import SAMPLE_ROWS
from ...tables.values import as_text
from ..recipe import Recipe, Seeds, check_pipeline
from ..results.findings import MAX_LENGTH, Limits, analyze_texts, chunked
from ..results.records import MENTION_COLUMNS, ROW, mention_cells, table_names

if TYPE_CHECKING:
    import pandas as pd

_PANDAS_TYPES = {"string": "string", "int64": "Int64", "float64": "float64", "bool": "boolean"}


def analyze(
    frame: "pd.DataFrame",
    text_column: str | None = None,
    *,
    model: Language | str | Path = DEFAULT_MODEL,
    seeds: Seeds | str | Path | None = None,
    min_score: float = 0.0,
    max_length: int = MAX_LENGTH,
) -> "pd.DataFrame":
    """The table that `spacy absa analyze` saves: a row for each mention, after the columns of its review.

    `row` counts the frame's rows from 1. A named index becomes a column. The frame is left as it was.
    """
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"Expected a DataFrame, such as pd.DataFrame({{'text': texts}}), not {type(frame).__name__}."
        )
    limits = Limits(min_score, max_length)
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    columns = list(map(str, frame.columns))
    if len(set(columns)) < len(columns):
        raise AbsaError(f"Each column needs a name of its own. The columns are: {columns}.")
    frame = frame.set_axis(columns, axis="columns")
    head = frame.head(SAMPLE_ROWS).astype(object)
    sample = head.where(head.notna(), None).to_dict("records")
    wanted = None if text_column is None else str(text_column)
    column = frame[find_text_column(columns, sample, wanted, "text_column")]
    nlp = _pipeline(model, seeds)

    texts = ("" if missing else as_text(value) for value, missing in zip(column, column.isna(), strict=True))
    found = (findings for chunk in chunked(texts) for findings, _ in analyze_texts(nlp, chunk, limits))
    lines = [(row, *cells) for row, findings in enumerate(found, 1) for cells in mention_cells(findings)]
    types = {ROW: "int64"} | {name: _PANDAS_TYPES[kind] for name, kind in MENTION_COLUMNS.items()}
    ours = pd.DataFrame(lines, columns=list(types), dtype=object).astype(types)
    own = frame.iloc[ours[ROW] - 1].reset_index(drop=True).set_axis(table_names(columns), axis="columns")
    return pd.concat([ours[[ROW]], own, ours.drop(columns=ROW)], axis="columns")


def _pipeline(model: Language | str | Path, seeds: Seeds | str | Path | None) -> Language:
    if not isinstance(model, Language):
        return Recipe.of(model, seeds).load()
    if seeds is not None:
        raise AbsaError(
            "Seeds would change the pipeline that you passed. "
            'Set them yourself: nlp.get_pipe("absa_categories").set_seeds(seeds).'
        )
    check_pipeline(model)
    return model
