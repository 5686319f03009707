"""Opening a file or a folder of reviews."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from ..errors import AbsaError
from ..tables.formats import ReadOptions
from ..tables.table import FolderRules, Table, open_table
from .results.records import FORMAT_COLUMN, RECORD_KEYS

NAMED = 10  # how many failed rows, absent seeds or files a message lists
_LONGEST_QUOTE = 200


def open_reviews(
    source: Path, options: ReadOptions, *, outputs: Iterable[Path] = ()
) -> AbstractContextManager[Table]:
    """A folder is read without the `outputs` of this run, and is refused if it holds those of another."""
    ours = {path.resolve() for path in outputs}
    return open_table(source, options, FolderRules(lambda path: path.resolve() in ours, _refuse_results))


def tell_of_reading(table: Table, rows: int, tell: Callable[[str], None]) -> None:
    tell(f"{rows:,} rows; the reviews are in the column {table.text_column!r}.")
    for note in table.notes[:NAMED]:
        tell(note)
    if table.left_out:
        names = some([path.name for path in table.left_out])
        tell(f"Warning: these files are not tables of reviews in a known format, and are left out: {names}.")


def some(names: list[str]) -> str:
    return ", ".join(names[:NAMED]) + (f" and {len(names) - NAMED} more" if len(names) > NAMED else "")


def one_line(text: str) -> str:
    """A quote that can neither end a comment nor steer a terminal."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[: _LONGEST_QUOTE - 1]}…"


def _refuse_results(path: Path, columns: list[str]) -> None:
    if FORMAT_COLUMN in columns or set(RECORD_KEYS) <= set(columns):
        raise AbsaError(
            f"{path.name} holds the results of an earlier run, whose reviews would count again. "
            "Move it out of the folder."
        )
