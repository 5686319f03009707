"""Discovered categories against gold ones, beside k-means over the texts' mean vectors."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from scipy.cluster.vq import kmeans2

from spacy_absa.analysis.topics.proposals import MOST_CATEGORIES, propose
from spacy_absa.analysis.topics.remarks import Remark
from spacy_absa.categories.seeds import GENERAL

from .domains import Domain
from .transfer import Reader

_KMEANS_RUNS = 3


def discovered_seeds(reader: Reader, stop_words: Collection[str]) -> dict[str, list[str]]:
    remarks = [
        Remark(owner, " ".join(clause.words), clause.words, vectors, clause.terms)
        for owner, clause, vectors in zip(reader.owners, reader.clauses, reader.vectors, strict=True)
    ]
    return propose(reader.categorizer, remarks, stop_words).seeds


def discovered_accuracy(reader: Reader, stop_words: Collection[str]) -> float:
    best = reader.best(reader.probabilities(discovered_seeds(reader, stop_words)))
    return _matched(reader.domain, [None if name == GENERAL else name for name in best])


def kmeans_accuracy(domain: Domain) -> float:
    domain = replace(domain, texts=[text for text in domain.texts if text.clauses])
    words = [np.concatenate([each.vectors for each in text.clauses]) for text in domain.texts]
    vectors = np.stack([each.mean(0, dtype=np.float32) for each in words])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    runs = (kmeans2(vectors, MOST_CATEGORIES, 20, minit="++", rng=seed) for seed in range(_KMEANS_RUNS))
    return fmean(_matched(domain, labels.tolist()) for _, labels in runs)


def _matched(domain: Domain, groups: Sequence[Hashable | None]) -> float:
    """Among the texts that have a specific category, each group stands for its commonest. None is wrong."""
    golds = [[name for name in text.gold if name != domain.general] for text in domain.texts]
    tallies: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for group, gold in zip(groups, golds, strict=True):
        if group is not None:
            tallies[group].update(gold)
    return sum(max(tally.values(), default=0) for tally in tallies.values()) / sum(map(bool, golds))
