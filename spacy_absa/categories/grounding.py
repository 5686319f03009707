"""Fitting a primed HDAE to unlabelled clauses, before any step of training."""

import warnings
from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from scipy.cluster.vq import kmeans2
from thinc.api import Model

from .gists import read_gists
from .model import CategoryItem, network_of
from .network import unit
from .primed import PrimedHDAE

# How far a sense moves to its seed's occurrences, and a category to its clauses. Each counts half at _FEW.
_TO_OCCURRENCES = 0.6
_TO_CLAUSES = 0.2
_FEW = 10
# Every category moves this far from the mean of the text. Where all of it is about a course, the word
# "course" is no sign of the category "lectures".
_FROM_SHARED = 0.5
_RESTORED = 0.5  # how far the categories' shares of the text are then brought back
_SHARPNESS = 2.0
_FITTING_ROUNDS = 20


@torch.no_grad()
def ground(model: Model, clauses: Sequence[CategoryItem]) -> None:
    """Start each seed's senses from its occurrences, and move each category to the clauses that it takes."""
    network = cast(PrimedHDAE, network_of(model))
    before = np.exp(model.predict(clauses))
    vectors = read_gists(model, [each.vectors for each in clauses]).vectors
    shared = vectors.mean(0)
    vectors -= shared
    owners = network.owners.cpu().numpy()

    shares = before**_SHARPNESS
    shares /= shares.sum(1, keepdims=True)
    moves = np.zeros(network.senses.shape) + _TO_CLAUSES * _pull(vectors, shares)[owners, None]
    occurrences: dict[int, list[int]] = {}
    for index, clause in enumerate(clauses):
        for seed in clause.seeds:
            occurrences.setdefault(seed, []).append(index)
    for seed, rows in occurrences.items():
        # An occurrence in another meaning, which the model gives to another category, starts no sense.
        weights = _senses_of(vectors[rows], moves.shape[1]) * shares[rows, owners[seed], None]
        moves[seed] += _TO_OCCURRENCES * _pull(vectors[rows], weights)
    moves -= _FROM_SHARED * shared
    moves[owners == network.general] = 0

    senses = network.senses
    senses.copy_((unit(senses) + torch.from_numpy(moves).to(senses)) * senses.norm(dim=-1, keepdim=True))
    growth = network.means(senses.mean(1)).norm(dim=-1) / network.centres.norm(dim=-1)
    senses.div_(growth[network.owners, None, None])
    network.centres.copy_(network.means(senses.mean(1)))
    network.offsets += _RESTORED * torch.from_numpy(_offsets(model.predict(clauses), before)).to(senses)


def _pull(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each column's weighted direction, which is shorter the fewer its vectors: (columns, width)."""
    sums, counts = weights.T @ vectors, weights.sum(0)[:, None]
    return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-8) * counts / (counts + _FEW)


def _senses_of(vectors: np.ndarray, senses: int) -> np.ndarray:
    """(occurrences, senses), one-hot. Where they are too few to part, every sense has them all."""
    if len(np.unique(vectors.round(3), axis=0)) < _FEW * senses:
        return np.ones((len(vectors), senses))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # an empty cluster moves no sense
        return np.eye(senses)[kmeans2(vectors, senses, minit="++", rng=0)[1]]


def _offsets(scores: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Logits that give each category the share it had."""
    wanted = before.mean(0) + 1e-6
    offsets = np.zeros(len(wanted))
    for _ in range(_FITTING_ROUNDS):
        shares = np.exp(scores + offsets)
        offsets += np.log(wanted / ((shares / shares.sum(1, keepdims=True)).mean(0) + 1e-6))
    return offsets
