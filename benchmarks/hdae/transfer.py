"""How well typed seeds work in a domain that the prior never saw."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from spacy_absa.categories.component import Categorizer
from spacy_absa.categories.matching import SeedMatcher
from spacy_absa.categories.model import CategoryItem, project

from .domains import Domain

_FEWEST = 8  # texts of a category that is scored as a topic
_BINS = 10


class Reader:
    """A domain's texts, to be scored under any seeds without the encoder."""

    def __init__(self, categorizer: Categorizer, domain: Domain) -> None:
        self.categorizer, self.domain = categorizer, domain
        self.clauses = [clause for text in domain.texts for clause in text.clauses]
        self.owners = np.repeat(range(len(domain.texts)), [len(text.clauses) for text in domain.texts])
        self.vectors = project(categorizer.model, [each.vectors for each in self.clauses])
        has_terms = np.array([bool(each.terms) for each in self.clauses])
        self._has_terms = has_terms if has_terms.any() else None

    def items(self) -> list[CategoryItem]:
        matcher = self.categorizer.matcher
        return [
            CategoryItem(own, matcher(each.words))
            for each, own in zip(self.clauses, self.vectors, strict=True)
        ]

    def probabilities(self, seeds: Mapping[str, Any] | None = None, general: str | None = None) -> np.ndarray:
        """(clauses, categories), under these seeds or those in use."""
        if seeds is not None:
            self.categorizer.set_seeds(seeds, general)
        scores = self.categorizer.model.predict(self.items())
        return np.exp(self.categorizer.weigh_terms(scores, self._has_terms))

    def best(self, probabilities: np.ndarray) -> list[str]:
        """Each text's top entry of `doc.cats`."""
        labels = self.categorizer.labels
        is_general = np.array(labels) == self.categorizer.general
        parts = np.split(probabilities, np.searchsorted(self.owners, range(1, len(self.domain.texts))))
        cats = [np.where(is_general, each.min(0, initial=1), each.max(0, initial=0)) for each in parts]
        return [labels[each.argmax()] for each in cats]

    def accuracy(self, probabilities: np.ndarray) -> float:
        pairs = zip(self.best(probabilities), self.domain.texts, strict=True)
        return fmean(best in text.gold for best, text in pairs)

    def f1(self, name: str, found: np.ndarray) -> float:
        """Of the texts that have a clause which was `found`, against those of the category."""
        gold = np.array([name in text.gold for text in self.domain.texts])
        raised = np.bincount(self.owners, found, len(gold)) > 0
        return float(2 * (gold & raised).sum() / (gold.sum() + raised.sum()))

    def topics(self) -> list[str]:
        texts = self.domain.texts
        return [name for name in self.domain.seeds if sum(name in each.gold for each in texts) >= _FEWEST]

    def searched(self, word: str) -> np.ndarray:
        matcher = SeedMatcher([word.split()], "en")
        return np.array([bool(matcher(each.words)) for each in self.clauses])

    def claims(self, probabilities: np.ndarray) -> list[tuple[float, bool]]:
        """For each text of one clause, its relevance and whether its category is right."""
        labels, general = self.categorizer.labels, self.categorizer.general
        claims = []
        for owner, own in zip(self.owners, probabilities, strict=True):
            text = self.domain.texts[owner]
            if len(text.clauses) == 1:
                gold = [name for name in text.gold if name in labels] or [general]
                claims.append((float(own.max()), labels[own.argmax()] in gold))
        return claims


class Transfer(NamedTuple):
    accuracy: float
    topic_f1: float
    searched_f1: float
    all_claims: list[tuple[float, bool]]
    topic_claims: list[tuple[float, bool]]  # only those that name the topic


def measure(categorizer: Categorizer, domain: Domain) -> Transfer:
    """All the categories with their typed seeds, then each alone with its name as its one seed."""
    reader = Reader(categorizer, domain)
    probabilities = reader.probabilities(domain.seeds)
    accuracy, all_claims = reader.accuracy(probabilities), reader.claims(probabilities)
    f1s, searched, topic_claims = [], [], []
    for name in reader.topics():
        probabilities = reader.probabilities({name: [name]})
        found = probabilities.argmax(1) == 0
        f1s.append(reader.f1(name, found))
        searched.append(reader.f1(name, reader.searched(name)))
        topic_claims += [each for each in reader.claims(probabilities * [1, 0]) if each[0] > 0.5]
    return Transfer(accuracy, fmean(f1s), fmean(searched), all_claims, topic_claims)


def calibration_error(claims: Sequence[tuple[float, bool]]) -> float:
    """The mean gap between the stated probability and the share that is right, over ten bins."""
    stated, right = np.array(claims).reshape(-1, 2).T
    bins = np.minimum((stated * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, stated - right)).sum() / max(len(claims), 1))
