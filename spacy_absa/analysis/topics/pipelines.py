"""The pipeline that a topic is looked for with."""

from pathlib import Path

from spacy.language import Language

from ...categories.component import Categorizer
from ...errors import AbsaError
from ..recipe import CATEGORIES_PIPE, Recipe


def pipeline_of(model: Language | str | Path) -> Language:
    return model if isinstance(model, Language) else Recipe.of(model).load()


def categorizer_of(nlp: Language) -> Categorizer:
    pipe = dict(nlp.pipeline).get(CATEGORIES_PIPE)
    if not isinstance(pipe, Categorizer):
        raise AbsaError(f"Topics need the component {CATEGORIES_PIPE}, and this model has {nlp.pipe_names}.")
    return pipe
