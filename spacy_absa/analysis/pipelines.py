"""A pipeline described in plain values, so that another process or machine can load the same one."""

import json
import pkgutil
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..annotations import ASPECTS, CATEGORIES
from .errors import AnalysisError

DEFAULT_MODEL = "absa_bisyn"
ACCURATE_MODEL = "accurate"
CATEGORIES_PIPE = "absa_categories"
PROBE = "The food was good."

Seeds = Mapping[str, Any]

_FUNCTION = re.compile(r"(?!blank:)[\w.]{2,}:\w+")


@dataclass(frozen=True)
class Recipe:
    model: str = DEFAULT_MODEL  # a package, a folder, "accurate", or `module:function`
    seeds: str | None = None  # as JSON, so that a recipe can be a cache key
    gpu_id: int = -1

    @classmethod
    def of(cls, model: str | Path, seeds: Seeds | str | Path | None = None, gpu_id: int = -1) -> "Recipe":
        if seeds is not None:
            from ..categories.seeds import check_seeds, read_seeds

            try:
                seeds = read_seeds(seeds) if isinstance(seeds, str | Path) else check_seeds(seeds)
            except ValueError as error:
                raise AnalysisError(str(error)) from None
        return cls(str(model), None if seeds is None else json.dumps(seeds), gpu_id)

    def load(self) -> Language:
        nlp = self.load_model()
        if self.seeds is not None:
            _set_seeds(nlp, json.loads(self.seeds))
        check_pipeline(nlp)
        return nlp

    def load_model(self) -> Language:
        """The pipeline as it was saved, whatever its components."""
        try:
            if self.gpu_id >= 0:
                from ..devices import use_gpu

                use_gpu(self.gpu_id)
            return pkgutil.resolve_name(self._source)() if self.function else spacy.load(self.model)
        except (OSError, ValueError, ImportError, AttributeError) as error:
            raise AnalysisError(f"The model {self.model!r} cannot be loaded. {error}") from error

    def seed_words(self) -> list[str]:
        return [word for words in json.loads(self.seeds or "{}").values() for word in words]

    def model_files(self) -> list[Path]:
        """The files whose change would change the results, found without loading the model."""
        root = self._model_root()
        files = [root] if root.is_file() else sorted(root.rglob("*"))
        return [path for path in files if path.is_file() and "__pycache__" not in path.parts]

    @property
    def function(self) -> str:
        """The name of the function that loads the model, if it is given as one."""
        is_function = _FUNCTION.fullmatch(self._source) and not self._is_saved
        return self._source.partition(":")[2] if is_function else ""

    @property
    def _is_saved(self) -> bool:
        """A user's folder comes before any other reading of its name, such as `accurate` or `tuned:v2`."""
        return (Path(self.model) / "config.cfg").is_file()

    @property
    def _source(self) -> str:
        is_ours = self.model == ACCURATE_MODEL and not self._is_saved
        return "absa_bisyn:load_accurate" if is_ours else self.model

    def _model_root(self) -> Path:
        # In the order of spacy.load: an installed package hides a folder of the same name.
        if self.function or (self.model.isidentifier() and spacy.util.is_package(self.model)):
            with suppress(ImportError):
                spec = find_spec(self._source.partition(":")[0])
                if spec is not None and spec.origin:
                    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
        elif self._is_saved:
            return Path(self.model)
        raise AnalysisError(
            f"The model {self.model!r} is neither an installed package nor the folder of a saved pipeline."
        )


def check_pipeline(nlp: Language) -> None:
    spans = nlp(PROBE).spans
    if ASPECTS not in spans and CATEGORIES not in spans:
        raise AnalysisError(
            f"This pipeline finds no aspects: its components are {nlp.pipe_names}. "
            f"Use {DEFAULT_MODEL}, or add absa_terms and absa_polarity."
        )


def _set_seeds(nlp: Language, seeds: Seeds) -> None:
    if CATEGORIES_PIPE not in nlp.pipe_names:
        raise AnalysisError(
            f"Seeds need the component {CATEGORIES_PIPE}, and this model has {nlp.pipe_names}."
        )
    categories: Any = nlp.get_pipe(CATEGORIES_PIPE)
    try:
        categories.set_seeds(seeds)
    except ValueError as error:
        raise AnalysisError(f"The seeds cannot be used. {error}") from None
