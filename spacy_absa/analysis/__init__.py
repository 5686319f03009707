"""From tables of reviews to results, reports and notebook views. Spark's function is in `.spark`."""

from ..errors import AbsaError as AnalysisError
from .job.frames import analyze
from .notebook import show_aspects, show_tree
from .results.records import to_record
from .topics.asking import ask
from .topics.discovery import discover

__all__ = [
    "AnalysisError",
    "analyze",
    "ask",
    "discover",
    "show_aspects",
    "show_tree",
    "to_record",
]
