"""Training and scoring in one process, with the code that `spacy absa adapt` runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import load_config, load_model_from_config

from spacy_absa.categories.adaptation import Schedule, find_categorizer
from spacy_absa.categories.model import CategoryItem

from .tasks import Task

Scores = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Options:
    assets: Path
    corpus: Path
    training: Path
    metrics: Path
    model: str
    seeds: int
    split: str
    gpu_id: int
    sliver: bool

    @property
    def steps(self) -> int:
        return 2 if self.sliver else Schedule.steps

    @property
    def cache(self) -> Path:
        return self.training / "hdae" / "vectors"


def build(task: Task, settings: Mapping[str, Any] | None = None) -> Language:
    """The pipeline of the task's config, with other settings of HDAE and no seeds yet."""
    config = load_config(task.config, overrides=task.overrides)
    config["components"]["absa_categories"]["model"].update(settings or {})
    return load_model_from_config(config, auto_fill=True)


def training_clauses(nlp: Language, task: Task) -> list[CategoryItem]:
    return find_categorizer(nlp).gold_items(task.examples(nlp, task.unlabelled_split))


def score(nlp: Language, examples: Sequence[Example]) -> Scores:
    """Run only the categories, on Docs that any earlier components have seen."""
    categorizer = find_categorizer(nlp)
    docs = [example.predicted for example in examples]
    categorizer.set_annotations(docs, categorizer.predict(docs))
    return categorizer.score(examples)
