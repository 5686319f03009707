"""The trained pipeline, as `spacy.load("absa_bisyn")` finds it."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

_SMALL = Path(__file__).parent / "small"


def load(**overrides: Any) -> Language:
    """The default pipeline. It takes the keyword arguments of `spacy.load`."""
    return load_model_from_path(_SMALL, **overrides)
