"""From tables of reviews to results, reports and notebook views. Spark's function is in `.spark`."""

from ..errors import AbsaError as AnalysisError
from .job.frames import analyze
from .notebook import show_aspects, show_tree

__all__ = ["AnalysisError", "analyze", "show_aspects", "show_tree"]
