"""From clauses to categories: cluster what they are about, and name each cluster by its keywords."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from ...categories.component import Categorizer
from ...categories.gists import Gists, read_gists
from ...categories.model import CategoryItem
from ...categories.seeds import GENERAL
from ...errors import AbsaError
from .keywords import Keywords, find_keywords
from .remarks import Remark

MOST_CATEGORIES = 15
_CLUSTERS = 18  # some have no keywords of their own
_SMALLEST_MEAN = 8  # clauses of a cluster
_MOST_CLUSTERED = 4000  # the linkage is quadratic
_TOPICAL = 0.25
_CENTRING = 0.7
_ALIKE = 0.5  # the cosine of two clusters that are one topic
_SMOOTHING = 1.0
_MOST_SEEDS = 10
_LEAST_SHARE = 0.3  # of a seed's clauses, which must lie in its cluster
_LEAST_LIKENESS, _RARE_LIKENESS = 0.25, 0.2  # cosines to the cluster's centre
_FEWEST = 3  # occurrences of a category's seeds
_ADJECTIVE = 0.2  # how good a name is a word that is never a term
_RAREST_SEED = 0.005  # as a share of its category's best one
_QUOTES = 2
_QUOTED_WORDS = range(4, 21)


class Topic(NamedTuple):
    name: str
    seeds: list[str]
    reviews: int
    quotes: list[str]


class Discovery(NamedTuple):
    topics: list[Topic]  # commonest first
    reviews: int  # that were read
    skipped: Counter[str] | None = None  # reviews of the sample, by their language

    @property
    def seeds(self) -> dict[str, list[str]]:
        return {topic.name: topic.seeds for topic in self.topics}


def propose(categorizer: Categorizer, remarks: Sequence[Remark], stop_words: Collection[str]) -> Discovery:
    # A template that a thousand reviews repeat is no topic.
    distinct = list({each.text.casefold(): each for each in remarks}.values())
    gists = read_gists(categorizer.model, [each.vectors for each in distinct])
    keywords = find_keywords(distinct, gists.saliences, stop_words, categorizer.vocab.lang)
    seeds = _seeds(keywords, _incidence(keywords), gists)
    topics = _tally(categorizer, remarks, seeds)
    kept = {topic.name: topic.seeds for topic in topics[:MOST_CATEGORIES] if topic.reviews}
    if len(kept) < len(topics):
        topics = _tally(categorizer, remarks, kept)
    return Discovery(topics, len({each.review for each in remarks}))


def _incidence(keywords: Keywords) -> csr_array:
    """(clauses, keywords)."""
    columns = [number for own in keywords.of_remarks for number in own]
    starts = np.cumsum([0, *map(len, keywords.of_remarks)])
    return csr_array((np.ones(len(columns)), columns, starts), (len(starts) - 1, len(keywords.spellings)))


def _cluster(vectors: np.ndarray) -> np.ndarray:
    """The clusters' centres: (clauses, width) -> (clusters, width)."""
    sample = vectors[:_MOST_CLUSTERED]
    labels = fcluster(linkage(sample, "ward"), min(_CLUSTERS, len(sample) // _SMALLEST_MEAN), "maxclust")
    centres = _centres(sample, labels)
    if len(centres) == 1:
        return centres
    # Reviews with few topics have been cut into more clusters than that.
    merged = fcluster(linkage(centres, "average", "cosine"), 1 - _ALIKE, "distance")
    return _centres(sample, merged[np.unique(labels, return_inverse=True)[1]])


def _centres(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return _unit(np.stack([vectors[labels == label].mean(0) for label in np.unique(labels)]))


def _seeds(keywords: Keywords, holds: csr_array, gists: Gists) -> dict[str, list[str]]:
    is_topical = (gists.topicality >= _TOPICAL) & (holds.sum(1) > 0)
    if is_topical.sum() < _SMALLEST_MEAN:
        return {}
    # What all the reviews share, such as being about a hotel, tells no topic apart.
    own = _unit(keywords.vectors)
    own = _unit(own - _CENTRING * np.average(own, axis=0, weights=holds.sum(0)))
    vectors = _unit(gists.vectors - _CENTRING * gists.vectors.mean(0))
    # Each clause leans to its keywords, so that a word is not split between clusters.
    vectors = _unit(vectors + _SMOOTHING * _unit(holds @ own))
    centres = _cluster(vectors[is_topical])
    clusters = np.eye(len(centres))[(vectors @ centres.T).argmax(1)] * is_topical[:, None]

    counts = holds.T @ clusters  # (keywords, clusters)
    shares, likeness = counts / holds.sum(0)[:, None], own @ centres.T
    # The rarer a word, the more its meaning must speak for it.
    fits = (shares > _LEAST_SHARE) & (likeness >= _LEAST_LIKENESS + _RARE_LIKENESS / counts.clip(min=1))
    fits &= np.eye(len(centres), dtype=bool)[(fits * counts * likeness).argmax(1)]  # in one category only
    scores = fits * counts * shares * likeness**2 * (1 + keywords.term_shares[:, None])
    chosen = (
        _choose(keywords, each)
        for each, times in zip(scores.T, (fits * counts).sum(0), strict=True)
        if times >= _FEWEST
    )
    return {words[0]: words for words in chosen if words}


def _choose(keywords: Keywords, scores: np.ndarray) -> list[str]:
    """A cluster's seeds by their scores, after its name, which is rather a noun."""
    ranked = [at for at in np.argsort(-scores, kind="stable") if scores[at] > _RAREST_SEED * scores.max()]
    spellings = {at: keywords.spellings[at] for at in ranked if keywords.spellings[at] != GENERAL}
    # "room" finds "hotel room" already.
    known = set(spellings.values())
    best = [at for at, each in spellings.items() if " " not in each or known.isdisjoint(each.split())]
    names = sorted(best, key=lambda at: -scores[at] * (_ADJECTIVE + keywords.term_shares[at]))
    return [spellings[at] for at in dict.fromkeys(names[:1] + best)][:_MOST_SEEDS]


def _tally(categorizer: Categorizer, remarks: Sequence[Remark], seeds: dict[str, list[str]]) -> list[Topic]:
    """What these seeds find in the clauses."""
    if not seeds:
        raise AbsaError(
            "No topic comes up often enough in these reviews to be a category. Give more reviews, "
            "or check that the text column is the right one."
        )
    with categorizer.trying(seeds):
        matcher = categorizer.matcher
        scores = categorizer.model.predict(
            [CategoryItem(each.vectors, matcher(each.words)) for each in remarks]
        )
    chosen = scores.argmax(1)
    topics = []
    for index, (name, words) in enumerate(seeds.items()):
        own = [remarks[at] for at in np.argsort(-scores[:, index], kind="stable") if chosen[at] == index]
        topics.append(Topic(name, words, len({each.review for each in own}), _quotes(own)))
    return sorted(topics, key=lambda topic: -topic.reviews)


def _quotes(remarks: Sequence[Remark]) -> list[str]:
    ranked = sorted(remarks, key=lambda each: len(each.words) not in _QUOTED_WORDS)
    return list(dict.fromkeys(" ".join(each.text.split()) for each in ranked))[:_QUOTES]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-8)
