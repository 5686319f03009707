"""Training HDAE on unlabelled texts, with the rest of the pipeline left as it is."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.util import minibatch
from thinc.api import Adam

from ..structure.stop_words import stop_words_of
from .component import Categorizer
from .grounding import ground
from .model import CategoryItem, has_prior
from .suggestions import SeedTally

_SAMPLE_CLAUSES = 20_000
_SMALLEST_BATCH, _LARGEST_BATCH = 64, 512  # clauses
_BATCH_TEXTS = 64
_LONGEST_CLAUSE = 48  # words that are learnt from; a longer one would pad its whole batch
# These only add to what the categories are read from, and take time.
_UNNEEDED = ("absa_terms", "absa_polarity")


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """A fixed number of steps: without labels, nothing could say when to stop."""

    steps: int = 40
    learn_rate: float = 0.001
    seed: int = 0


class Reading(NamedTuple):
    sample: list[CategoryItem]  # of the clauses, drawn evenly from all the texts
    tally: SeedTally
    texts: int
    clauses: int


def find_categorizer(nlp: Language) -> Categorizer:
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, Categorizer):
            return pipe
    raise ValueError(f"Adapting needs the component absa_categories, and this model has {nlp.pipe_names}.")


def read_clauses(nlp: Language, texts: Iterable[str], seed: int = 0) -> Reading:
    """Encode each text once. Memory is bounded by the sample and the vocabulary, not by the texts."""
    categorizer = find_categorizer(nlp)
    tally = SeedTally(categorizer, stop_words_of(nlp))
    rng = random.Random(seed)
    sample: list[CategoryItem] = []
    text_count = clause_count = 0
    later = nlp.pipe_names[nlp.pipe_names.index(categorizer.name) :]
    skipped = [*later, *(name for name in nlp.pipe_names if nlp.pipe_factories[name] in _UNNEEDED)]
    for batch in minibatch(texts, _BATCH_TEXTS):
        # One batch at a time, so that the shared encoder still holds the vectors that the parser read.
        docs = list(nlp.pipe(batch, disable=skipped, batch_size=_BATCH_TEXTS))
        segments = [segment for doc in docs for segment in categorizer.clause_segments(doc)]
        items = categorizer.items(segments)
        text_count += len(docs)
        for segment, item, scores in zip(segments, items, categorizer.model.predict(items), strict=True):
            tally.add(segment.words, item.seeds, int(scores.argmax()))
            clause_count += 1
            place = len(sample) if len(sample) < _SAMPLE_CLAUSES else rng.randrange(clause_count)
            if place < _SAMPLE_CLAUSES:
                kept = item._replace(vectors=item.vectors[:_LONGEST_CLAUSE].astype(np.float16))
                sample[place : place + 1] = [kept]
    if not sample:
        raise ValueError("The texts hold no words to learn from.")
    return Reading(sample, tally, text_count, clause_count)


def adapt_to(
    categorizer: Categorizer,
    clauses: Sequence[CategoryItem],
    schedule: Schedule,
    on_step: Callable[[], object] = lambda: None,
) -> None:
    if has_prior(categorizer.model):
        ground(categorizer.model, clauses)
    train(categorizer, clauses, schedule, on_step)


def train(
    categorizer: Categorizer,
    clauses: Sequence[CategoryItem],
    schedule: Schedule,
    on_step: Callable[[], object] = lambda: None,
) -> None:
    optimizer = Adam(schedule.learn_rate, L2=0.0, grad_clip=1.0)
    for step, batch in zip(range(schedule.steps), _batches(clauses, schedule.seed), strict=False):
        optimizer.learn_rate = schedule.learn_rate * (1 - step / schedule.steps)
        _, backprop = categorizer.model.begin_update(batch)
        backprop(1.0)
        categorizer.model.get_ref("head").finish_update(optimizer)
        on_step()


def _batches(clauses: Sequence[CategoryItem], seed: int) -> Iterator[list[CategoryItem]]:
    rng = random.Random(seed)
    # More text makes the batches larger, so that the same steps and learning rate suit any amount.
    size = min(max(len(clauses) // 10, _SMALLEST_BATCH), _LARGEST_BATCH, len(clauses))
    while True:
        order = rng.sample(clauses, len(clauses))
        yield from (order[start : start + size] for start in range(0, len(order) - size + 1, size))
