"""Parquet files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..errors import AbsaError
from .sheets import ReadOptions, Row, Sheet


def open_parquet(path: Path, options: ReadOptions) -> Sheet:
    with _opened(path) as file:
        schema = file.schema_arrow
        far = {field.name for field in schema if _has_far_dates(file, field)}

    def values(column: pa.Array, field: pa.Field) -> list[Any]:
        if frequency := _period_frequency(field):
            import pandas as pd

            ordinals = getattr(column, "storage", column).to_pylist()
            return [
                None if each is None else str(pd.Period(ordinal=each, freq=frequency)) for each in ordinals
            ]
        return (column.cast(pa.string()) if field.name in far else column).to_pylist()

    def rows() -> Iterator[Row]:
        with _opened(path) as file:
            for batch in file.iter_batches(batch_size=1024):
                for cells in zip(*map(values, batch.columns, schema), strict=True):
                    yield Row(dict(zip(schema.names, cells, strict=True)))

    types = {
        field.name: pa.string() if field.name in far or _period_frequency(field) else field.type
        for field in schema
    }
    # Python's values do not turn back into another library's type, such as pandas' intervals.
    plain = {name: getattr(kind, "storage_type", kind) for name, kind in types.items()}
    return Sheet(rows, schema.names, {name: kind for name, kind in types.items() if kind == plain[name]})


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        # In nanoseconds, Spark's 9999-12-31 would silently wrap around to another date.
        with pq.ParquetFile(
            path, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit="us"
        ) as file:
            yield file
    except MemoryError:
        raise
    except (pa.ArrowException, OverflowError) as error:
        raise AbsaError(f"{path.name} is not a readable Parquet file: {error}") from None


def _has_far_dates(file: pq.ParquetFile, field: pa.Field) -> bool:
    """Python's dates end with the years 1 and 9999, so a column that goes beyond them is read as text."""
    if pa.types.is_date(field.type) or pa.types.is_timestamp(field.type):
        try:
            for batch in file.iter_batches(columns=[field.name]):
                pc.min_max(batch.column(0)).as_py()
        except (OverflowError, ValueError):
            return True
    return False


def _period_frequency(field: pa.Field) -> str | None:
    """Whether Arrow knows pandas' type, or only carries its name, depends on what the process has done."""
    if getattr(field.type, "extension_name", None) == "pandas.period":
        return field.type.freq
    metadata = field.metadata or {}
    is_period = metadata.get(b"ARROW:extension:name") == b"pandas.period"
    return json.loads(metadata[b"ARROW:extension:metadata"])["freq"] if is_period else None
