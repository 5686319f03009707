"""What the polarity model compares when it follows precedents: an aspect within its clause, or a clause."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..layers.precedents import Precedents, as_keys, follow
from .context import Rows
from .graphs import Range
from .items import PolarityItem
from .network import Logits

OF_ASPECTS, OF_CLAUSES, OF_REQUESTS = "aspects", "clauses", "requests"


class Keys(NamedTuple):
    aspects: np.ndarray  # (aspects, 2 * width)
    clauses: np.ndarray  # (clauses, width)


def item_keys(vectors: np.ndarray, item: PolarityItem, rows: Rows) -> Keys:
    """`vectors` and `rows` are what the model's context gave."""

    def mean(sentence: int, words: Range) -> np.ndarray:
        return as_keys(vectors[sentence + 1 + words[0] : sentence + 1 + words[1]].mean(0))

    def around(aspect: Range) -> Range:
        return next(
            (each for each in item.clauses if each[0] <= aspect[0] < each[1]), (0, len(item.sentence))
        )

    pairs = zip(rows.aspects, item.aspects, strict=True)
    aspects = [(mean(row, words), mean(row, around(words))) for row, words in pairs]
    clauses = [mean(rows.sentence, words) for words in item.clauses]
    width = vectors.shape[1]
    return Keys(
        as_keys(np.array(aspects, np.float32).reshape(-1, 2 * width)),
        np.array(clauses, np.float32).reshape(-1, width),
    )


def as_two_labels(requests: np.ndarray) -> np.ndarray:
    """The logits of being a request (clauses,) as those of no and yes (clauses, 2)."""
    return np.stack([np.zeros_like(requests), requests], axis=-1)


def follow_all(
    precedents: Mapping[str, list[Precedents]], logits: Sequence[Logits], keys: Sequence[Keys]
) -> list[Logits]:
    def followed(kind: str, parts: list[np.ndarray], own_keys: list[np.ndarray]) -> list[np.ndarray]:
        if kind not in precedents:
            return parts
        scores = follow(precedents[kind], np.concatenate(parts), np.concatenate(own_keys))
        return np.split(scores, np.cumsum([len(each) for each in parts])[:-1])

    of_clauses = [each.clauses for each in keys]
    aspects = followed(OF_ASPECTS, [each.aspects for each in logits], [each.aspects for each in keys])
    clauses = followed(OF_CLAUSES, [each.clauses for each in logits], of_clauses)
    requests = followed(OF_REQUESTS, [as_two_labels(each.requests) for each in logits], of_clauses)
    return [
        Logits(own_aspects, each.opinions, own_clauses, own_requests[:, 1] - own_requests[:, 0])
        for each, own_aspects, own_clauses, own_requests in zip(
            logits, aspects, clauses, requests, strict=True
        )
    ]
