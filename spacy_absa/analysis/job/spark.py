"""Results as typed columns of a PySpark DataFrame. Needs the `spark` extra."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import StringType, StructField, StructType
from spacy.language import Language

from ...errors import AbsaError
from ...loading import DEFAULT_MODEL
from ...tables.columns import find_column, rename_collisions
from ..recipe import Recipe, Seeds
from ..results.findings import MAX_LENGTH, Limits, analyze_texts, chunked

_MENTION = [
    ("text", pa.string()),
    ("start", pa.int32()),
    ("end", pa.int32()),
    ("polarity", pa.string()),
    ("score", pa.float64()),
    ("category", pa.string()),
]
_COLUMNS = {
    "aspects": pa.list_(pa.struct([*_MENTION, ("opinions", pa.list_(pa.string()))])),
    "categories": pa.list_(
        pa.struct([*_MENTION, ("general", pa.bool_()), ("request", pa.bool_()), ("relevance", pa.float64())])
    ),
    "error": pa.string(),
    "language": pa.string(),
    "skipped": pa.bool_(),
}


def add_aspects(
    frame: DataFrame,
    text_column: str,
    *,
    model: str | Path = DEFAULT_MODEL,
    seeds: Seeds | str | Path | None = None,
    min_score: float = 0.0,
    max_length: int = MAX_LENGTH,
    gpu_id: int = -1,
    all_languages: bool = False,
) -> DataFrame:
    """Add the columns `aspects`, `categories`, `error`, `language` and `skipped`, as in a JSONL record.

    Each executor must be able to load `model`. Seeds are read here, on the driver.
    """
    if not isinstance(model, str | Path):
        raise TypeError("Each executor loads the model itself: pass its name, or a folder from nlp.to_disk.")
    name = find_column(frame.columns, text_column, "text_column")
    if not isinstance(kind := frame.schema[name].dataType, StringType):
        raise AbsaError(f"The column {name!r} holds {kind.simpleString()}, not text.")
    # Spark takes names that differ in case for the same.
    renamed = rename_collisions(frame.columns, [each for each in frame.columns if each.lower() in _COLUMNS])
    own = frame.withColumnsRenamed(renamed)
    added = [StructField(key, from_arrow_type(kind)) for key, kind in _COLUMNS.items()]
    run = partial(
        _analyze_batches,
        position=frame.columns.index(name),
        recipe=Recipe.of(model, seeds, gpu_id),
        limits=Limits(min_score, max_length, all_languages),
        call=uuid4().hex,
    )
    return own.mapInArrow(run, StructType([*own.schema.fields, *added]))


@lru_cache(maxsize=1)
def _load(recipe: Recipe, call: str) -> Language:
    """Spark reuses its Python workers. `call` keeps a later job from a model that was since replaced."""
    return recipe.load()


def _analyze_batches(
    batches: Iterable[pa.RecordBatch], *, position: int, recipe: Recipe, limits: Limits, call: str
) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        nlp = _load(recipe, call)
        texts = (text or "" for text in batch.column(position).to_pylist())
        found = [findings for chunk in chunked(texts) for findings, _ in analyze_texts(nlp, chunk, limits)]
        added = pa.RecordBatch.from_pylist(found, pa.schema(_COLUMNS))
        yield pa.RecordBatch.from_arrays([*batch.columns, *added.columns], [*batch.schema.names, *_COLUMNS])
