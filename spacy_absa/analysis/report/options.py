"""What the user chooses about a report."""

from dataclasses import dataclass
from pathlib import Path

from ...errors import AbsaError
from .stances import Stances


@dataclass(frozen=True)
class ReportOptions:
    """The flags of `spacy absa report`, under the same names."""

    title: str | None = None
    date_column: str | None = None
    date_format: str | None = None
    group_column: str | None = None
    min_score: float = 0.0
    rating_column: str | None = None
    id_column: str | None = None
    polarity_map: str | None = None

    def __post_init__(self) -> None:
        Stances(self.polarity_map)  # so that a faulty one fails before a job starts

    @property
    def columns(self) -> dict[str, str]:
        """The columns that the report needs, by the flag that named each."""
        named = {
            "--date-column": self.date_column,
            "--group-column": self.group_column,
            "--rating-column": self.rating_column,
            "--id-column": self.id_column,
        }
        return {flag: name for flag, name in named.items() if name is not None}


def check_report_path(path: Path) -> None:
    if path.suffix.lower() not in {".html", ".htm"}:
        raise AbsaError(f"The report {path.name!r} must end in .html.")
