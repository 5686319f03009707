"""`spacy absa`. spaCy imports this on every command, so a command imports its heavy parts when it runs."""

from . import adapt, analyze, corpora, finetune, pack, report, teach
from ._app import app

__all__ = ["adapt", "analyze", "app", "corpora", "finetune", "pack", "report", "teach"]
