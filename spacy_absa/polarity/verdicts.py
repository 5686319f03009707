"""From a sentence's logits to its answers, in which a clause and the aspects in it agree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .graphs import Range
from .items import PolarityItem
from .network import Logits


class Verdicts(NamedTuple):
    aspects: np.ndarray  # probabilities (aspects, labels)
    opinions: list[list[Range]]  # for each aspect
    clauses: np.ndarray  # probabilities (clauses, labels)
    requests: np.ndarray  # (clauses,)


def judge(item: PolarityItem, logits: Logits, labels: Sequence[str], temperature: float) -> Verdicts:
    aspects, clauses = _softmax(logits.aspects, temperature), _softmax(logits.clauses, 1.0)
    requests = logits.requests > 0
    for index, clause in enumerate(item.clauses):
        own = _aspects_within(clause, item.aspects)
        if requests[index]:
            clauses[index] = _without_praise(clauses[index], labels)
            if len(own) > 1:  # "Keep the great menu and add a map"
                continue
            aspects[own] = _without_praise(aspects[own], labels)
        clauses[index] = _following(aspects[own], clauses[index], labels)
    opinions = [_opinion_ranges(row, each) for row, each in zip(logits.opinions, item.aspects, strict=True)]
    return Verdicts(aspects, opinions, clauses, requests)


def _softmax(logits: np.ndarray, temperature: float) -> np.ndarray:
    odds = np.exp((logits.astype(np.float64) - logits.max(-1, keepdims=True)) / temperature)
    return odds / odds.sum(-1, keepdims=True)


def _aspects_within(clause: Range, aspects: Sequence[Range]) -> list[int]:
    return [index for index, (start, end) in enumerate(aspects) if start < clause[1] and clause[0] < end]


def _without_praise(scores: np.ndarray, labels: Sequence[str]) -> np.ndarray:
    """ "I would love a calendar" asks for a thing, and does not praise it. (..., labels) -> the same."""
    others = np.where(np.array(labels) == "positive", 0, np.maximum(scores, np.finfo(float).tiny))
    return others / others.sum(-1, keepdims=True)


def _following(aspects: np.ndarray, clause: np.ndarray, labels: Sequence[str]) -> np.ndarray:
    """A clause's probabilities (labels,), or its aspects' where those agree on another label.

    Theirs is the better head. But several things that are only named leave the clause its own opinion.
    """
    said = {labels[each] for each in aspects.argmax(-1).tolist()}
    if len(said) != 1 or labels[int(clause.argmax())] in said or (said == {"neutral"} and len(aspects) > 1):
        return clause
    return aspects.mean(0)


def _opinion_ranges(logits: np.ndarray, aspect: Range) -> list[Range]:
    chosen = np.zeros(len(logits) + 2, dtype=bool)
    chosen[1:-1] = logits > 0
    chosen[aspect[0] + 1 : aspect[1] + 1] = False
    edges = np.flatnonzero(chosen[1:] != chosen[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
