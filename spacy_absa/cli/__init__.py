"""`spacy absa`. A command imports its heavy parts when it runs, so that `--help` does not wait for them."""

import spacy_absa_plugin.cli  # noqa: F401  (puts `absa` among spaCy's own commands)

from . import adapt, analyze, ask, corpora, discover, evaluate, finetune, pack, report, teach
from ._app import app

__all__ = [
    "adapt",
    "analyze",
    "app",
    "ask",
    "corpora",
    "discover",
    "evaluate",
    "finetune",
    "pack",
    "report",
    "teach",
]
