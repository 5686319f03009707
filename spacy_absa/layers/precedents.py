"""Labelled cases that a head keeps beside its weights. Each moves the scores of the cases that are like it.

A few hundred labels cannot retrain a network without disturbing what it knew. These leave it as it is:

    logits(x) = log((1 - ε) p(x) + ε / labels) + Σ_i exp(sharpness (cos(x, key_i) - 1)) weights_i
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from thinc.api import Model, to_numpy

_ATTR = "precedents"  # Thinc saves a layer's attrs with it
_DOUBT = 0.01  # ε: no answer is so sure that a correction cannot move it


class Precedents(NamedTuple):
    """Those of one fine-tuning."""

    keys: np.ndarray  # (cases, width), of length 1
    weights: np.ndarray  # (cases, labels)
    sharpness: float


def as_keys(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-8)


def likeness(keys: np.ndarray, others: np.ndarray, sharpness: float) -> np.ndarray:
    """(m, width), (n, width) -> (m, n), from 0 to 1."""
    return np.exp(sharpness * (keys @ others.astype(keys.dtype).T - 1))


def log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


def precedents_of(head: Model) -> dict[str, list[Precedents]]:
    """By the kind of question that they answer. Thinc loads a layer's arrays onto its GPU, if it has one."""
    return {
        kind: [Precedents(to_numpy(keys), to_numpy(weights), sharpness) for keys, weights, sharpness in own]
        for kind, own in head.attrs.get(_ATTR, {}).items()
    }


def set_precedents(head: Model, precedents: dict[str, list[Precedents]]) -> None:
    head.attrs[_ATTR] = {kind: list(map(list, own)) for kind, own in precedents.items()}


def relabel_precedents(head: Model, kinds: Iterable[str], shares: np.ndarray) -> None:
    """`shares` (new labels, old labels) says how much of each old label goes into a new one."""
    known = precedents_of(head)
    for kind in known.keys() & set(kinds):
        known[kind] = [each._replace(weights=each.weights @ shares.T) for each in known[kind]]
    set_precedents(head, known)


def follow(precedents: Iterable[Precedents], logits: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """(cases, labels), (cases, width) -> log-probabilities (cases, labels)."""
    scores = np.log((1 - _DOUBT) * np.exp(log_softmax(logits)) + _DOUBT / logits.shape[-1])
    for each in precedents:
        scores += likeness(keys, each.keys, each.sharpness) @ each.weights
    return log_softmax(scores)
