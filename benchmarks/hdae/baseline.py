"""What seed words give without HDAE. It also shows whether fine-tuning has eroded an encoder's meanings."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_absa.categories.matching import SeedMatcher
from spacy_absa.categories.model import encode_seeds
from spacy_absa.structure.sentences import MAX_WORDS, Sentence

from .tasks import Task

_COUNT_WEIGHTS = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)
_BIASES = tuple(step / 50 for step in range(16))


class Evidence(NamedTuple):
    """Each is (texts, categories), but for `is_general`, which is (categories,)."""

    counts: np.ndarray
    cosines: np.ndarray
    gold: np.ndarray
    is_general: np.ndarray

    def count_accuracy(self) -> float:
        """The weighted seed count alone, and the general category where no seed occurs."""
        return self._accuracy(self.counts + 1e-9 * self.is_general)

    def accuracy(self, count_weight: float, bias: float) -> float:
        return self._accuracy(self.cosines + count_weight * self.counts + bias * self.is_general)

    def _accuracy(self, scores: np.ndarray) -> float:
        return float(self.gold[np.arange(len(scores)), scores.argmax(axis=1)].mean())


def gather(nlp: Language, task: Task, split: str) -> Evidence:
    """The vectors are those that the pipeline's `absa_categories` reads."""
    pipe: Any = nlp.get_pipe("absa_categories")
    seeds = task.seeds
    phrases = [_whole(nlp.make_doc(word)) for words in seeds.values() for word in words]
    weights = np.array(
        [
            [weight / sum(words.values()) * (name == other) for other in seeds]
            for name, words in seeds.items()
            for weight in words.values()
        ]
    )
    examples = [each for each in task.examples(nlp, split) if any(each.reference.cats.values())]
    texts = [_whole(each.predicted) for each in examples]
    matcher = SeedMatcher([phrase.words for phrase in phrases], task.lang)
    means = _unit(weights.T @ _unit(encode_seeds(pipe.model, phrases)))
    return Evidence(
        counts=np.array([weights[matcher(text.words)].sum(axis=0) for text in texts]),
        cosines=_unit(encode_seeds(pipe.model, texts)) @ means.T,
        gold=np.array([[each.reference.cats[name] for name in seeds] for each in examples]),
        is_general=np.array([name == task.general for name in seeds]),
    )


def tune(dev: Sequence[Evidence], count_weights: Sequence[float] = _COUNT_WEIGHTS) -> tuple[float, float]:
    """The count's weight and the general category's bias, one pair for all the tasks."""
    return max(product(count_weights, _BIASES), key=lambda pair: fmean(each.accuracy(*pair) for each in dev))


def _whole(doc: Doc) -> Sentence:
    return Sentence(doc, np.array([token.i for token in doc if not token.is_space][:MAX_WORDS]))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
