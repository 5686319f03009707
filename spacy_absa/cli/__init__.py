"""`spacy absa`. spaCy imports this on every command, so a command imports its heavy parts when it runs."""

from . import corpora
from ._app import app

__all__ = ["app", "corpora"]
