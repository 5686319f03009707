"""Which reader opens a file."""

import pkgutil
import re
from itertools import islice
from pathlib import Path

from ..errors import AbsaError
from .delimited import holds_table
from .sheets import SAMPLE_ROWS, ReadOptions, Row, Sheet, read_lines

__all__ = ["SAMPLE_ROWS", "SUFFIXES", "ReadOptions", "Row", "Sheet", "open_sheet", "read_lines"]

# By name, since the libraries for workbooks and Parquet are slow to import.
_READERS = {
    "csv": "delimited:open_csv",
    "tsv": "delimited:open_csv",
    "xlsx": "workbooks:open_xlsx",
    "parquet": "parquet:open_parquet",
    "json": "json_rows:open_json",
    "jsonl": "json_rows:open_jsonl",
    "txt": "delimited:open_text",
}
SUFFIXES = {f".{name}": name for name in _READERS} | {".xlsm": "xlsx", ".ndjson": "jsonl", ".geojson": "json"}


def open_sheet(path: Path, options: ReadOptions) -> Sheet:
    name = options.format or _format_of(path, options)
    if name not in _READERS:
        raise AbsaError(f"--input-format {name!r} is not one of {', '.join(_READERS)}.")
    return pkgutil.resolve_name(f"{__package__}.{_READERS[name]}")(path, options)


def _format_of(path: Path, options: ReadOptions) -> str:
    name = SUFFIXES.get(path.suffix.lower())
    if name is None and path.suffix:
        raise AbsaError(
            f"{path.name} is not of a known type: {', '.join(SUFFIXES)}. "
            "Save it as one of those, or name its format with --input-format."
        )
    if name is not None and name != "txt":
        return name
    if name is None and re.match(r'[\s\[]*\{\s*"', "".join(islice(read_lines(path, options.encoding), 10))):
        return "jsonl"
    return "csv" if holds_table(path, options) else "txt"
