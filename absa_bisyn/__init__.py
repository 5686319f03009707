"""The trained pipelines. `spacy.load("absa_bisyn")` finds the default one."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import dict_to_dot, load_model_from_path

_SMALL = Path(__file__).parent / "small"
_ACCURATE = Path(__file__).parent / "accurate"
_MULTILINGUAL = Path(__file__).parent / "multilingual"
_CATEGORIES = "absa_categories"
_ENCODER_NAME = "components.absa_encoder.model.name"
_PRECISION = ("components.absa_encoder.model.int8", "components.absa_encoder.model.bfloat16")


def load(**overrides: Any) -> Language:
    """The default pipeline. It takes the keyword arguments of `spacy.load`."""
    return load_model_from_path(_SMALL, **overrides)


def load_accurate(
    encoder: str | Path | None = None, *, config: Mapping[str, Any] | None = None, **overrides: Any
) -> Language:
    """The same stages on RoBERTa-base. It takes the keyword arguments of `spacy.load` too.

    The encoder is read from the folder `encoder`, else from the one that the environment variable
    ABSA_ENCODER names, else from the Hugging Face hub or its cache.
    """
    from spacy_absa.categories.borrowing import borrow_categories

    settings = dict_to_dot(dict(config or {}), for_overrides=True)
    for_categories = {key: settings.pop(key) for key in list(settings) if _CATEGORIES in key.split(".")}
    # The categories have an encoder of their own.
    for_categories |= {key: settings[key] for key in _PRECISION if key in settings}
    settings |= _encoder_setting(settings, encoder, "ABSA_ENCODER", "FacebookAI/roberta-base")
    nlp = load_model_from_path(_ACCURATE, config=settings, **overrides)
    excluded, disabled, enabled = (_names(overrides.get(key, ())) for key in ("exclude", "disable", "enable"))
    if _CATEGORIES not in excluded:
        unneeded = ["tokenizer", "absa_syntax", "absa_terms", "absa_polarity"]
        borrow_categories(nlp, load(exclude=unneeded, config=for_categories))
        if _CATEGORIES in disabled or (enabled and _CATEGORIES not in enabled):
            nlp.disable_pipe(_CATEGORIES)
    return nlp


def load_multilingual(
    encoder: str | Path | None = None, *, config: Mapping[str, Any] | None = None, **overrides: Any
) -> Language:
    """The same stages for text in any language, on multilingual MiniLM.

    Its arguments are those of `load_accurate`, and its variable is ABSA_MULTILINGUAL_ENCODER.
    """
    settings = dict_to_dot(dict(config or {}), for_overrides=True)
    on_hub = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    settings |= _encoder_setting(settings, encoder, "ABSA_MULTILINGUAL_ENCODER", on_hub)
    return load_model_from_path(_MULTILINGUAL, config=settings, **overrides)


def _encoder_setting(
    settings: Mapping[str, Any], encoder: str | Path | None, variable: str, on_hub: str
) -> dict[str, str]:
    if not encoder and _ENCODER_NAME not in settings:
        encoder = os.environ.get(variable)
    if not encoder:
        return {}
    folder = Path(encoder).expanduser().absolute()
    if not folder.is_dir():
        download = f"hf download {on_hub} --local-dir FOLDER"
        raise OSError(f"{folder} is not a folder. `{download}` makes one that holds the encoder.")
    return {_ENCODER_NAME: str(folder)}


def _names(given: str | Iterable[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(given)
