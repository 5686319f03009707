"""The table of results for reviews that a program holds, as a pandas DataFrame."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from spacy.language import Language

from ...errors import AbsaError
from ...loading import DEFAULT_MODEL
from ...tables.columns import find_text_column
from ...tables.formats import SAMPLE_ROWS
from ...tables.values import as_text
from ..recipe import Recipe, Seeds, check_pipeline, is_auto
from ..results.findings import MAX_LENGTH, Limits, analyze_texts, chunked, language_warning
from ..results.records import MENTION_COLUMNS, ROW, mention_cells, table_names

if TYPE_CHECKING:
    import pandas as pd

Reviews: TypeAlias = "pd.DataFrame | pd.Series | Mapping[Any, Any] | Iterable[Any]"

_PANDAS_TYPES = {"string": "string", "int64": "Int64", "float64": "float64", "bool": "boolean"}


def analyze(
    frame: Reviews,
    text_column: str | None = None,
    *,
    model: Language | str | Path = DEFAULT_MODEL,
    seeds: Seeds | str | Path | None = None,
    min_score: float = 0.0,
    max_length: int = MAX_LENGTH,
    keep_index: bool = False,
    all_languages: bool = False,
) -> "pd.DataFrame":
    """The table that `spacy absa analyze` saves: a row for each mention, after the columns of its review.

    `frame` is a DataFrame, a Series, a dict of columns, or a list of texts or of dicts. It is left as it was.
    `row` counts its rows from 1. A named index becomes a column, unless `keep_index` gives each mention
    its review's index.
    """
    import pandas as pd

    limits = Limits(min_score, max_length, all_languages)
    frame, texts = read_frame(frame, text_column, keep_index=keep_index)
    if is_auto(seeds) and not isinstance(model, Language):
        from ..topics.discovery import discover  # it reads its reviews with this module

        seeds = discover(texts, model=model, max_length=max_length, all_languages=all_languages)
    nlp = _pipeline(model, seeds)

    found = [findings for chunk in chunked(texts) for findings, _ in analyze_texts(nlp, chunk, limits)]
    if skipped := Counter(str(findings["language"]) for findings in found if findings["skipped"]):
        warnings.warn(language_warning(skipped, "all_languages=True"), stacklevel=2)
    lines = [(row, *cells) for row, findings in enumerate(found, 1) for cells in mention_cells(findings)]
    types = {ROW: "int64"} | {name: _PANDAS_TYPES[kind] for name, kind in MENTION_COLUMNS.items()}
    ours = pd.DataFrame(lines, columns=list(types), dtype=object).astype(types)
    own = frame.iloc[ours[ROW] - 1].set_axis(table_names(list(frame.columns)), axis="columns")
    table = pd.concat([ours[[ROW]], own.reset_index(drop=True), ours.drop(columns=ROW)], axis="columns")
    return table.set_axis(own.index) if keep_index else table


def read_frame(
    reviews: Reviews, text_column: str | None, *, keep_index: bool = False
) -> tuple["pd.DataFrame", list[str]]:
    """The reviews as a DataFrame whose column names are strings, and each row's text."""
    frame = _as_frame(reviews, text_column)
    if text_column is None and len(frame.columns) == 1 and frame is not reviews:
        text_column = frame.columns[0]  # also when the index is about to become a second column
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named and not keep_index else frame
    columns = list(map(str, frame.columns))
    if len(set(columns)) < len(columns):
        raise AbsaError(f"Each column needs a name of its own. The columns are: {columns}.")
    frame = frame.set_axis(columns, axis="columns")
    head = frame.head(SAMPLE_ROWS).astype(object)
    sample = head.where(head.notna(), None).to_dict("records")
    wanted = None if text_column is None else str(text_column)
    if isinstance(reviews, list | tuple) and all(isinstance(each, str) for each in reviews):
        sample = []  # no column can be the wrong one, so a batch of only "👍" and "10/10" is read too
    column = frame[find_text_column(columns, sample, wanted, "text_column")]
    return frame, [
        "" if missing else as_text(each) for each, missing in zip(column, column.isna(), strict=True)
    ]


def _as_frame(reviews: Reviews, text_column: str | None) -> "pd.DataFrame":
    import pandas as pd

    name = "text" if text_column is None else text_column
    if isinstance(reviews, pd.DataFrame):
        return reviews
    if isinstance(reviews, pd.Series):
        return reviews.to_frame(name if reviews.name is None else reviews.name)
    if isinstance(reviews, Mapping):
        try:
            return pd.DataFrame(dict(reviews))
        except ValueError as error:
            raise AbsaError(
                f"A dict of reviews needs a list of one length for each column. {error}."
            ) from None
    if isinstance(reviews, str | bytes | Set) or not isinstance(reviews, Iterable):
        raise TypeError(
            "Expected a DataFrame, a Series, a dict of columns or a list such as [text], "
            f"not {type(reviews).__name__}."
        )
    rows = list(reviews)
    if rows and all(isinstance(row, Mapping) for row in rows):
        return pd.DataFrame(list(map(dict, rows)))
    if odd := [row for row in rows if not pd.api.types.is_scalar(row)]:
        raise TypeError(f"Expected a list of texts or of dicts, and found a {type(odd[0]).__name__} in it.")
    return pd.DataFrame({name: pd.Series(rows, dtype=None if rows else object)})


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
