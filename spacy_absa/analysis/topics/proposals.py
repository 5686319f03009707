"""From clauses to categories: cluster what they are about, and name each cluster by its keywords."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from ...categories.component import Categorizer
from ...categories.gists import read_gists
from ...categories.model import CategoryItem
from ...categories.seeds import GENERAL
from ...errors import AbsaError
from .keywords import Keywords, find_keywords
from .remarks import Remark

MOST_CATEGORIES = 15
_CLUSTERS = 18  # some have no keywords of their own
_SMALLEST_MEAN = 8  # clauses of a cluster
_MOST_CLUSTERED = 4000  # the linkage is quadratic
_TOPICAL = 0.5
_SMOOTHING = 1.0
_MOST_SEEDS = 10
_LEAST_SHARE = 0.5  # of a seed's clauses, which must lie in its cluster
_RAREST_SEED = 0.02  # as a share of its category's best one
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

    @property
    def seeds(self) -> dict[str, list[str]]:
        return {topic.name: topic.seeds for topic in self.topics}


def propose(categorizer: Categorizer, remarks: Sequence[Remark], stop_words: Collection[str]) -> Discovery:
    # A template that a thousand reviews repeat is no topic.
    distinct = list({each.text.casefold(): each for each in remarks}.values())
    gists = read_gists(categorizer.model, [each.vectors for each in distinct])
    keywords = find_keywords(distinct, gists.saliences, stop_words, categorizer.vocab.lang)
    holds = _incidence(keywords)
    is_topical = (gists.topicality >= _TOPICAL) & (holds.sum(1) > 0)
    seeds = _seeds(keywords, holds, _cluster(gists.vectors, holds, is_topical))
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


def _cluster(vectors: np.ndarray, holds: csr_array, is_topical: np.ndarray) -> np.ndarray:
    """(clauses, clusters), one-hot. A clause about the whole is in none."""
    count = min(_CLUSTERS, int(is_topical.sum()) // _SMALLEST_MEAN)
    if not count:
        return np.zeros((len(vectors), 0))
    # Each clause leans to the others that hold its keywords, so that a word is not split between clusters.
    vectors = _unit(vectors + _SMOOTHING * _unit(holds @ _unit(holds.T @ vectors)))
    sample = vectors[is_topical][:_MOST_CLUSTERED]
    labels = fcluster(linkage(sample, "ward"), count, "maxclust")
    centres = _unit(np.stack([sample[labels == label].mean(0) for label in np.unique(labels)]))
    return np.eye(len(centres))[(vectors @ centres.T).argmax(1)] * is_topical[:, None]


def _seeds(keywords: Keywords, holds: csr_array, clusters: np.ndarray) -> dict[str, list[str]]:
    counts = holds.T @ clusters  # (keywords, clusters)
    shares = counts / holds.sum(0)[:, None]
    seeds = {}
    for own, share in zip(counts.T, shares.T, strict=True):
        # A word that occurs once is a seed only if it is a term.
        scores = own * share * (share > _LEAST_SHARE) * (own + keywords.term_shares >= 2)
        scores *= 1 + keywords.term_shares
        best = [at for at in np.argsort(-scores, kind="stable")[:_MOST_SEEDS] if scores[at]]
        best = [at for at in best if scores[at] >= _RAREST_SEED * scores.max()]
        best = [at for at in best if keywords.spellings[at] != GENERAL]
        if best and own[best].max() >= 2:
            name = max(best, key=lambda at: scores[at] * (0.2 + keywords.term_shares[at]))
            seeds[keywords.spellings[name]] = [keywords.spellings[at] for at in dict.fromkeys([name, *best])]
    return seeds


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
