"""Choosing the weights of precedents: kernel logistic regression on top of a head's own scores."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ..layers.precedents import Precedents, likeness, log_softmax

_MOST_KEYS = 1500
_VARIANCE = 12.0  # of the change in a case's logits, before its label is seen
_SMALLEST_EIGENVALUE = 1e-3
_SMALLEST_WEIGHT = 0.02  # in logits: a case that moves no score further is not kept
_ITERATIONS = 60
_ROUNDS = 4
_STRESS = 4.0  # how much more a label counts with each round in which it does not hold
_MARGIN = 0.5  # in logits, by which it must hold: another batch or processor gives slightly other vectors
# The lines that were left as they are weigh at most this many times the corrections. If they outnumber
# those by more, most were never read, and hold the very errors that were corrected elsewhere.
_UNCHANGED_WEIGHT = 3.0
_LEAST_UNCHANGED_WEIGHT = 0.05


class Lesson(NamedTuple):
    keys: Sequence[np.ndarray]  # of the cases whose scores add up to the answer, mostly one
    logits: np.ndarray  # (labels,): that sum as it now is
    target: np.ndarray  # probabilities (labels,)
    is_stated: bool  # whether it is the user's own label, rather than an answer that nobody contradicted

    @property
    def is_missed(self) -> bool:
        return bool(self.logits.argmax() != self.target.argmax())


def labelled(
    keys: Sequence[np.ndarray], logits: np.ndarray, label: int, *, was_ours: bool, known: int | None = None
) -> Lesson:
    """With `was_ours`, the label is from a file of results, where only one that differs was surely read.

    The pipeline wrote that file with its first `known` labels.
    """
    is_stated = not was_ours or bool(logits[:known].argmax() != label)
    return Lesson(keys, logits, np.eye(len(logits))[label], is_stated)


def fit(lessons: Sequence[Lesson], sharpness: float, kept: Sequence[Lesson] = ()) -> Precedents:
    """`kept` are other texts with their present scores, which count as much as a label each."""
    weights = np.array([*_weights(lessons), *[1.0] * len(kept)])
    lessons = [*lessons, *kept]
    keys = _choose_keys(lessons)
    values, vectors = np.linalg.eigh(_VARIANCE * likeness(keys.astype(float), keys, sharpness))
    usable = values > _SMALLEST_EIGENVALUE
    basis = _VARIANCE * vectors[:, usable] / np.sqrt(values[usable])
    alike = likeness(np.array([key for each in lessons for key in each.keys]), keys, sharpness)
    starts = np.cumsum([0, *(len(each.keys) for each in lessons)])[:-1]
    features = np.add.reduceat(alike, starts) @ basis
    logits, targets = np.array([each.logits for each in lessons]), np.array([each.target for each in lessons])
    must_hold = np.array([each.is_stated for each in lessons])
    solution = np.zeros((basis.shape[1], logits.shape[1]))
    for _ in range(_ROUNDS):
        solution = _solve(features, logits, targets, weights, solution)
        fails = must_hold & (
            (logits + features @ solution - _MARGIN * targets).argmax(1) != targets.argmax(1)
        )
        if not fails.any():
            break
        weights[fails] *= _STRESS
    own = (basis @ solution).astype(np.float32)
    matters = np.abs(own).max(1) > _SMALLEST_WEIGHT
    return Precedents(keys[matters], own[matters], sharpness)


def _weights(lessons: Sequence[Lesson]) -> list[float]:
    stated = sum(each.is_stated for each in lessons)
    share = np.clip(_UNCHANGED_WEIGHT * stated / max(len(lessons) - stated, 1), _LEAST_UNCHANGED_WEIGHT, 1)
    return [1.0 if each.is_stated else float(share) for each in lessons]


def _choose_keys(lessons: Sequence[Lesson]) -> np.ndarray:
    """As they will be stored. If there are too many, those of the missed labels come first."""
    shuffled = random.Random(0).sample(lessons, len(lessons))
    ordered = (key for each in sorted(shuffled, key=lambda each: not each.is_missed) for key in each.keys)
    distinct = {key.tobytes(): key for key in ordered}
    return np.array(list(distinct.values())[:_MOST_KEYS], np.float16)


def _solve(
    features: np.ndarray, logits: np.ndarray, targets: np.ndarray, weights: np.ndarray, start: np.ndarray
) -> np.ndarray:
    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        scores = log_softmax(logits + features @ flat.reshape(start.shape))
        gradient = features.T @ (weights[:, None] * (np.exp(scores) - targets))
        return flat @ flat / 2 - weights @ (targets * scores).sum(1), flat + gradient.ravel()

    found = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
    return found.x.reshape(start.shape)
