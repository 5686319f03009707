"""A pipeline described in plain values, so that another process or machine can load the same one."""

import json
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..annotations import ASPECTS, CATEGORIES
from ..errors import AbsaError
from ..loading import DEFAULT_MODEL, load_pipeline

CATEGORIES_PIPE = "absa_categories"
PROBE = "The food was good."
CORRECTIONS_LOST = "New seeds replace the categories, and with them the corrections that they had learnt."

Seeds = Mapping[str, Any]


@dataclass(frozen=True)
class Recipe:
    """Which pipeline to use, as plain data that another process can load it from."""

    model: str = DEFAULT_MODEL  # a package, a folder, a shipped name, or `module:function`
    seeds: str | None = None  # as JSON, so that a recipe can be a cache key
    gpu_id: int = -1

    @classmethod
    def of(cls, model: str | Path, seeds: Seeds | str | Path | None = None, gpu_id: int = -1) -> "Recipe":
        if seeds is not None:
            from ..categories.seeds import check_seeds, read_seeds

            try:
                seeds = read_seeds(seeds) if isinstance(seeds, str | Path) else check_seeds(seeds)
            except ValueError as error:
                raise AbsaError(str(error)) from None
        return cls(str(model), None if seeds is None else json.dumps(seeds), gpu_id)

    def load(self) -> Language:
        nlp = load_pipeline(self.model, self.gpu_id)
        if self.seeds is not None:
            _set_seeds(nlp, json.loads(self.seeds))
        check_pipeline(nlp)
        return nlp

    def seed_words(self) -> list[str]:
        return [word for words in json.loads(self.seeds or "{}").values() for word in words]


def is_auto(seeds: object) -> bool:
    """Whether the seeds are to be discovered. A file of that name comes first, as with a packaged set."""
    return isinstance(seeds, str) and seeds == "auto" and not Path(seeds).is_file()


def check_pipeline(nlp: Language) -> None:
    spans = nlp(PROBE).spans
    if ASPECTS not in spans and CATEGORIES not in spans:
        raise AbsaError(
            f"This pipeline finds no aspects: its components are {nlp.pipe_names}. "
            f"Use {DEFAULT_MODEL}, or add absa_terms and absa_polarity."
        )


def _set_seeds(nlp: Language, seeds: Seeds) -> None:
    if CATEGORIES_PIPE not in nlp.pipe_names:
        raise AbsaError(f"Seeds need the component {CATEGORIES_PIPE}, and this model has {nlp.pipe_names}.")
    categories: Any = nlp.get_pipe(CATEGORIES_PIPE)
    if getattr(categories, "has_corrections", False):  # the component may be a user's own
        if _was_tuned_from(categories.seeds, seeds, categories.general):
            return
        warnings.warn(CORRECTIONS_LOST, stacklevel=1)
    try:
        categories.set_seeds(seeds)
    except ValueError as error:
        raise AbsaError(f"The seeds cannot be used. {error}") from None


def _was_tuned_from(own: Seeds, given: Seeds, general: str) -> bool:
    """A category that `finetune` added has one seed, its name."""
    others = own.keys() - given.keys() - {general}
    return all(own.get(name) == given[name] for name in given) and all(len(own[name]) == 1 for name in others)
