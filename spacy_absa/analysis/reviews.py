"""Opening a file or a folder of reviews."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from ..errors import AbsaError
from ..tables.formats import ReadOptions
from ..tables.table import FolderRules, Table, open_table
from .results.records import FORMAT_COLUMN, RECORD_KEYS


def open_reviews(
    source: Path, options: ReadOptions, *, outputs: Iterable[Path] = ()
) -> AbstractContextManager[Table]:
    """A folder is read without the `outputs` of this run, and is refused if it holds those of another."""
    ours = {path.resolve() for path in outputs}
    return open_table(source, options, FolderRules(lambda path: path.resolve() in ours, _refuse_results))


def _refuse_results(path: Path, columns: list[str]) -> None:
    if FORMAT_COLUMN in columns or set(RECORD_KEYS) <= set(columns):
        raise AbsaError(
            f"{path.name} holds the results of an earlier run, whose reviews would count again. "
            "Move it out of the folder."
        )
