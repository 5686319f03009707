"""Training some of a pipeline's components further by gradient descent."""

import math
import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from thinc.api import Adam, warmup_linear
from tqdm import tqdm

from ..encoder.component import SharedEncoder
from ..errors import AbsaError
from ..structure.sentences import split_sentences
from .examples import as_tree_example
from .texts import is_from_results
from .verdicts import Attempt

MANY_TEXTS = 1000

_BATCH_WORDS = 300
_FEWEST_BATCHES = 4  # of an epoch, or a few labels would get too few steps
_WARMUP_SHARE = 0.1
_TERMS_ALONE = 0.5  # of the learning rate: at the whole, the term finder forgets other domains
_STRESSED_SHARE = 0.2  # the texts with a missed term are repeated until they are this much of an epoch
_REHEARSED_PER_TEXT = 6  # at most, in an epoch
_REMEMBERED_WORDS = 60_000  # their vectors take about 300 MB


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """How gradient descent is run."""

    epochs: int = 8
    learn_rate: float = 5e-4
    seed: int = 0
    train_encoder: bool | None = None  # None: if there are many texts that a person labelled from the start
    progress: bool = False

    def __post_init__(self) -> None:
        if self.epochs < 1 or not self.learn_rate > 0:
            raise AbsaError(
                f"epochs and learn_rate must be above 0, and are {self.epochs} and {self.learn_rate}."
            )

    def trains_encoder(self, attempts: Sequence[Attempt]) -> bool:
        if self.train_encoder is None:
            return sum(not is_from_results(own.gold) and own.has_polarity for own in attempts) >= MANY_TEXTS
        return self.train_encoder

    def shortened(self) -> Self:
        return replace(self, epochs=math.ceil(self.epochs / 3))


def descend(
    nlp: Language,
    names: Collection[str],
    examples: list[Example],
    stressed: Collection[str],
    rehearsed: Sequence[Example],
    schedule: Schedule,
) -> None:
    """Train the components called `names`. The texts in `stressed` are seen more often."""
    repeated = [each for each in examples if each.reference.text in stressed]
    if "absa_syntax" in names:
        examples = [*examples, *(as_tree_example(each.predicted) for each in examples)]
    if "absa_encoder" not in names:
        encode_once(
            nlp, [doc for each in (*examples, *rehearsed) for doc in (each.predicted, each.reference)]
        )
    batches = [batch for _ in range(schedule.epochs) for batch in _epoch(examples, repeated, rehearsed)]
    rate = schedule.learn_rate * (_TERMS_ALONE if set(names) == {"absa_terms"} else 1)
    rates: Any = warmup_linear(rate, max(1, round(_WARMUP_SHARE * len(batches))), len(batches))
    optimizer = Adam(rates, L2=0.01)
    frozen = [name for name in nlp.pipe_names if name not in names]
    for batch in tqdm(batches, "Training", unit="batch", disable=not schedule.progress, leave=False):
        nlp.update(batch, sgd=optimizer, exclude=frozen)
        optimizer.step_schedules()


def _epoch(examples: list[Example], repeated: list[Example], rehearsed: Sequence[Example]) -> list[list]:
    count = min(_REHEARSED_PER_TEXT * len(examples), len(rehearsed))
    mixed = examples + random.sample(rehearsed, count)
    if repeated:
        mixed += random.choices(repeated, k=max(round(_STRESSED_SHARE * len(mixed)) - len(repeated), 0))
    random.shuffle(mixed)
    return list(
        minibatch_by_words(mixed, min(_BATCH_WORDS, math.ceil(sum(map(len, mixed)) / _FEWEST_BATCHES)))
    )


def encode_once(nlp: Language, docs: Iterable[Doc]) -> None:
    """The shared encoder keeps the vectors of what it last read, and so serves many passes from one."""
    sentences = [sentence for doc in docs for sentence in split_sentences(doc)]
    words = sum(map(len, {sentence.spaced_words for sentence in sentences}))
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, SharedEncoder) and 0 < words <= _REMEMBERED_WORDS:
            pipe.read(sentences, "context")
