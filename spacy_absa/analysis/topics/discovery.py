"""Categories from reviews that have no labels and no seeds."""

import random
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language

from ...loading import DEFAULT_MODEL
from ...structure.stop_words import stop_words_of
from ..job.frames import Reviews, read_frame
from ..results.findings import MAX_LENGTH, Limits, language_warning

if TYPE_CHECKING:
    from .proposals import Discovery

LEFT_OUT = "left out of the reviews that categories were sought in"
_MOST_REVIEWS = 5000


def discover(
    reviews: Reviews,
    text_column: str | None = None,
    *,
    model: Language | str | Path = DEFAULT_MODEL,
    max_length: int = MAX_LENGTH,
    all_languages: bool = False,
) -> dict[str, list[str]]:
    """At most 15 categories with their seeds, commonest first, as `set_seeds` takes them.

    The arguments are those of `analyze`. A pipeline that is passed keeps its own categories.
    """
    from .pipelines import pipeline_of

    _, texts = read_frame(reviews, text_column)
    limits = Limits(0.0, max_length, all_languages)
    discovery = discover_topics(lambda: pipeline_of(model), texts, limits)
    if discovery.skipped:
        warnings.warn(language_warning(discovery.skipped, "all_languages=True", LEFT_OUT), stacklevel=2)
    return discovery.seeds


def discover_topics(
    load: Callable[[], Language], texts: Iterable[str], limits: Limits, *, progress: bool = False
) -> "Discovery":
    """Time and memory are bounded, since only a sample of the texts is read. It is the same each time."""
    from .pipelines import categorizer_of
    from .proposals import propose
    from .remarks import read_remarks

    rng = random.Random(0)
    sample: list[str] = []
    for seen, text in enumerate(text for text in texts if text.strip() and len(text) <= limits.max_length):
        place = seen if seen < _MOST_REVIEWS else rng.randrange(seen + 1)
        if place < _MOST_REVIEWS:
            sample[place : place + 1] = [text]
    rng.shuffle(sample)
    nlp = load()
    categorizer = categorizer_of(nlp)
    remarks, skipped = read_remarks(nlp, sample, limits, progress=progress)
    return propose(categorizer, remarks, stop_words_of(nlp))._replace(skipped=skipped)
