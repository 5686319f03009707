"""What the readers of all formats share: their options, and the rows that they give."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AbsaError

SAMPLE_ROWS = 500
UNREAD = "unread"  # the column for what does not fit the table


class Row(NamedTuple):
    """A row of a user's file, by column name."""

    values: dict[str, Any]
    problem: str | None = None  # why the row cannot be analysed


@dataclass(frozen=True)
class ReadOptions:
    """How to read a user's file."""

    text_column: str | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    format: str | None = None
    delimiter: str | None = None
    header_row: int | None = None  # from 1
    no_header: bool = False
    dotted: bool = False  # nested keys become columns in every format, as they do in JSON

    def __post_init__(self) -> None:
        if self.no_header and self.header_row is not None:
            raise AbsaError("--header-row and --no-header contradict each other. Give one.")


@dataclass(frozen=True)
class Sheet:
    """One file's table. `rows` reads it afresh at each call."""

    rows: Callable[[], Iterator[Row]]
    columns: list[str] = field(default_factory=list)  # empty where each row names its own
    arrow_types: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what the user should know of how it is read
    dotted: bool = False  # its nested keys are meant as columns


def read_lines(path: Path, encoding: str, newline: str | None = "") -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline=newline) as file:
            first = file.readline().removeprefix("\ufeff")
            if first.count("\0") * 3 > len(first):
                raise UnicodeError
            yield from [first] if first else []
            yield from file
    except LookupError:
        raise AbsaError(f"--encoding {encoding!r} is not a text encoding that Python knows.") from None
    except UnicodeError:
        raise AbsaError(
            f"{path.name} is not {encoding} text. Name its encoding with --encoding: cp1252 is usual "
            "for Excel's CSV on Windows, and utf-16 for its Unicode text."
        ) from None
