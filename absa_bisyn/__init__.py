"""The trained pipelines. `spacy.load("absa_bisyn")` finds the default one."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import dict_to_dot, load_model_from_path

_SMALL = Path(__file__).parent / "small"
_ACCURATE = Path(__file__).parent / "accurate"
_LARGE = Path(__file__).parent / "large"
_MULTILINGUAL = Path(__file__).parent / "multilingual"
_MULTILINGUAL_SMALL = Path(__file__).parent / "multilingual_small"
_SYNTAX = "absa_syntax"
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
    settings = _settings(config, encoder, "ABSA_ENCODER", "FacebookAI/roberta-base")
    return _load_borrowing(_ACCURATE, {_CATEGORIES}, settings, overrides)


def load_large(
    encoder: str | Path | None = None, *, config: Mapping[str, Any] | None = None, **overrides: Any
) -> Language:
    """Terms and polarity on RoBERTa-large, with the default pipeline's trees and categories.

    Its arguments are those of `load_accurate`, and its variable is ABSA_LARGE_ENCODER.
    """
    settings = _settings(config, encoder, "ABSA_LARGE_ENCODER", "FacebookAI/roberta-large")
    return _load_borrowing(_LARGE, {_SYNTAX, _CATEGORIES}, settings, overrides)


def load_multilingual(
    encoder: str | Path | None = None,
    *,
    small_encoder: str | Path | None = None,
    config: Mapping[str, Any] | None = None,
    **overrides: Any,
) -> Language:
    """Any language: terms and polarity on XLM-R, with the small multilingual pipeline's trees and categories.

    Its arguments are those of `load_accurate`, and its variable is ABSA_MULTILINGUAL_ENCODER.
    `small_encoder` is the `encoder` of `load_multilingual_small`.
    """
    settings = _settings(config, encoder, "ABSA_MULTILINGUAL_ENCODER", "FacebookAI/xlm-roberta-base")
    load_lender = partial(load_multilingual_small, small_encoder)
    return _load_borrowing(_MULTILINGUAL, {_SYNTAX, _CATEGORIES}, settings, overrides, load_lender)


def load_multilingual_small(
    encoder: str | Path | None = None, *, config: Mapping[str, Any] | None = None, **overrides: Any
) -> Language:
    """Any language, with every stage on multilingual MiniLM: faster, and less accurate.

    Its arguments are those of `load_accurate`, and its variable is ABSA_MULTILINGUAL_SMALL_ENCODER.
    """
    on_hub = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    settings = _settings(config, encoder, "ABSA_MULTILINGUAL_SMALL_ENCODER", on_hub)
    return load_model_from_path(_MULTILINGUAL_SMALL, config=settings, **overrides)


def _load_borrowing(
    path: Path,
    borrowed: set[str],
    settings: Mapping[str, Any],
    overrides: Mapping[str, Any],
    load_lender: Callable[..., Language] = load,
) -> Language:
    """The pipeline at `path`, with another one's `borrowed` components."""
    from spacy_absa.categories.borrowing import borrow_categories, share_borrowed_encoder
    from spacy_absa.syntax.borrowing import borrow_trees

    own = {key: value for key, value in settings.items() if borrowed.isdisjoint(key.split("."))}
    nlp = load_model_from_path(path, config=own, **overrides)
    excluded, disabled, enabled = (_names(overrides.get(key, ())) for key in ("exclude", "disable", "enable"))
    if not (wanted := borrowed - excluded):
        return nlp
    unneeded = {"tokenizer", _SYNTAX, "absa_terms", "absa_polarity", _CATEGORIES} - wanted
    # The borrowed components have an encoder of their own, whose precision follows the other's.
    lent = {key: value for key, value in settings.items() if key not in own or key in _PRECISION}
    lender = load_lender(exclude=list(unneeded), config=lent)
    for name, borrow in ((_SYNTAX, borrow_trees), (_CATEGORIES, borrow_categories)):
        if name in wanted:
            borrow(nlp, lender)
            if name in disabled or (enabled and name not in enabled):
                nlp.disable_pipe(name)
    if wanted == {_SYNTAX, _CATEGORIES}:
        share_borrowed_encoder(nlp)
    return nlp


def _settings(
    config: Mapping[str, Any] | None, encoder: str | Path | None, variable: str, on_hub: str
) -> dict[str, Any]:
    settings = dict_to_dot(dict(config or {}), for_overrides=True)
    if not encoder and _ENCODER_NAME not in settings:
        encoder = os.environ.get(variable)
    if not encoder:
        return settings
    folder = Path(encoder).expanduser().absolute()
    if not folder.is_dir():
        download = f"hf download {on_hub} --local-dir FOLDER"
        raise OSError(f"{folder} is not a folder. `{download}` makes one that holds the encoder.")
    return settings | {_ENCODER_NAME: str(folder)}


def _names(given: str | Iterable[str]) -> set[str]:
    return {given} if isinstance(given, str) else set(given)
