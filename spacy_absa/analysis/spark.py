"""`add_aspects`, which is apart from `spacy_absa.analysis` because it needs the `spark` extra."""

from .job.spark import add_aspects

__all__ = ["add_aspects"]
