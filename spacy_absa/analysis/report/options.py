"""What the user chooses about a report."""

from dataclasses import dataclass
from pathlib import Path

from ...errors import AbsaError


@dataclass(frozen=True)
class ReportOptions:
    title: str | None = None
    date_column: str | None = None
    date_format: str | None = None
    group_column: str | None = None
    min_score: float = 0.0


def check_report_path(path: Path) -> None:
    if path.suffix.lower() not in {".html", ".htm"}:
        raise AbsaError(f"The report {path.name!r} must end in .html.")
