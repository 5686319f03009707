"""Training the prior. A step draws a domain, some of its categories, and a few seeds for each.

Text of the categories that were not drawn is general, which teaches the model to say "none of these".
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from spacy.language import Language
from torch import Tensor
from torch.func import functional_call
from torch.nn import functional

from spacy_absa.categories.adaptation import find_categorizer
from spacy_absa.categories.matching import SeedMatcher, stem
from spacy_absa.categories.model import CategoryItem, collate, encode_seeds, network_of
from spacy_absa.categories.network import SegmentBatch
from spacy_absa.categories.primed import PrimedHDAE
from spacy_absa.categories.prior import Prior
from spacy_absa.categories.seeds import GENERAL, read_seeds, seed_sets
from spacy_absa.layers.blocks import length_mask
from spacy_absa.structure.stop_words import stop_words_of

from .domains import Domain

_LONGEST = 20  # words of a text
_MARKING = 30  # words of a category that its labels suggest
_TOPICALITY = 0.3  # the weight of telling topics from remarks on the whole, which `discover` needs
_ABSENT = 0.06  # of the steps, which ask for one topic that nobody raises
_UNRELATED = 0.5  # the highest cosine of another domain's category to any of this one's


@dataclass(frozen=True, kw_only=True)
class Course:
    steps: int = 1200
    texts: int = 48  # in a step
    rank: int = 64
    learn_rate: float = 0.0012
    scalar_rate: float = 0.02
    vector_rate: float = 0.002
    decay: float = 1.0
    public_share: float = 0.4  # of the steps, which draw a corpus that people labelled
    seed: int = 0


class Category(NamedTuple):
    name: str
    typed: list[str]  # its name first
    marking: dict[str, float]


class Episode(NamedTuple):
    seeds: list[dict[str, float]]  # the general category's are last
    items: list[CategoryItem]
    gold: np.ndarray  # (texts, categories): any of a text's is right
    is_topical: list[bool]  # whether a text has any of its domain's categories


class Episodes:
    def __init__(self, nlp: Language, public: Sequence[Domain], written: Sequence[Domain]) -> None:
        categorizer = find_categorizer(nlp)
        self.settings = replace(network_of(categorizer.model).settings, attention=False, senses=1)
        self._public, self._written, self._language = public, written, nlp.vocab.lang
        self._generals = [read_seeds(name)[GENERAL] for name in seed_sets()]
        self._default_general = read_seeds(GENERAL)[GENERAL]
        self._categories: dict[Domain, list[Category]] = {}
        self._marking_general: dict[Domain, dict[str, float]] = {}
        for domain in (*public, *written):
            marking = _marking_words(domain, stop_words_of(nlp))
            self._marking_general[domain] = marking[GENERAL]
            self._categories[domain] = [
                Category(name, list(dict.fromkeys([name.replace("_", " "), *typed])), marking[name])
                for name, typed in domain.seeds.items()
            ]
        every = [each for own in self._categories.values() for each in own]
        lists = [*self._generals, *self._marking_general.values(), *([*c.typed, *c.marking] for c in every)]
        phrases = {word: categorizer.as_sentence(word) for words in lists for word in words}
        self._words = {word: phrase.words for word, phrase in phrases.items()}
        self._vectors = dict(
            zip(phrases, encode_seeds(categorizer.model, list(phrases.values())), strict=True)
        )
        # Other domains' categories make long lists, and topics that nobody raises.
        centres = self._centres(every)
        self._unrelated = {
            key: [every[at] for at in np.flatnonzero((centres @ self._centres(own).T).max(1) < _UNRELATED)]
            for key, own in self._categories.items()
        }

    def vectors(self, words: Iterable[str]) -> np.ndarray:
        return np.stack([self._vectors[word] for word in words])

    def draw(self, rng: random.Random, course: Course) -> Episode:
        domain = rng.choice(self._public if rng.random() < course.public_share else self._written)
        own, unrelated = self._categories[domain], self._unrelated[domain]
        drawn = rng.sample(own, rng.choice([1, 1, rng.randint(2, len(own)), len(own), len(own)]))
        extra = rng.choices([0, rng.randint(1, 6), rng.randint(7, 45)], [12, 3, 1])[0] * (len(drawn) > 1)
        if unrelated and rng.random() < _ABSENT:
            drawn, extra = [], 1
        others = rng.sample(unrelated, min(extra, len(unrelated)))
        most = rng.choice([1, 1, 1, 3, 8] if len(drawn) <= 1 else [1, 3, 5, 5, 8, 8, _MARKING])
        seeds = [_draw_seeds(rng, each, most) for each in (*drawn, *others)]
        described = self._marking_general[domain] or self._default_general
        generals = [self._default_general, rng.choice(self._generals), described]
        seeds.append(rng.choices(generals, [0, 0, 1] if most == _MARKING else [7, 2, 1])[0])

        texts = rng.sample(domain.texts, min(course.texts, len(domain.texts)))
        matcher = SeedMatcher([self._words[word] for words in seeds for word in words], self._language)
        clauses = [text.clauses[0] for text in texts]
        items = [CategoryItem(each.vectors[:_LONGEST], matcher(each.words)) for each in clauses]
        gold = np.zeros((len(texts), len(seeds)), dtype=bool)
        gold[:, : len(drawn)] = [[each.name in text.gold for each in drawn] for text in texts]
        gold[:, -1] = ~gold.any(1)
        return Episode(seeds, items, gold, [text.gold != [GENERAL] for text in texts])

    def _centres(self, categories: Sequence[Category]) -> np.ndarray:
        means = np.stack([self.vectors(each.typed).mean(0) for each in categories])
        means -= np.mean(list(self._vectors.values()), axis=0)
        return means / np.linalg.norm(means, axis=1, keepdims=True)


def train_prior(episodes: Episodes, course: Course) -> Prior:
    torch.manual_seed(course.seed)
    rng = random.Random(course.seed)
    prior = Prior(width=episodes.vectors(episodes.draw(rng, course).seeds[0]).shape[1], rank=course.rank)
    matrices, vectors = (
        [prior.down, prior.up, prior.shifts],
        [prior.salience, prior.readings, prior.topicality],
    )
    scalars = [each for each in prior.parameters() if not any(each is own for own in (*matrices, *vectors))]
    groups = [
        {"params": matrices, "lr": course.learn_rate, "weight_decay": course.decay},
        {"params": vectors, "lr": course.vector_rate, "weight_decay": course.decay},
        {"params": scalars, "lr": course.scalar_rate, "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - step / course.steps)
    for _ in range(course.steps):
        _loss(prior, episodes, episodes.draw(rng, course)).backward()
        torch.nn.utils.clip_grad_norm_(prior.parameters(), 2.0, error_if_nonfinite=True)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return prior


def _loss(prior: Prior, episodes: Episodes, episode: Episode) -> Tensor:
    counts = [len(words) for words in episode.seeds]
    vectors = torch.from_numpy(episodes.vectors(word for words in episode.seeds for word in words))
    weights = [weight / max(words.values()) for words in episode.seeds for weight in words.values()]
    network = PrimedHDAE(
        width=vectors.shape[1],
        rank=1,
        seed_counts=counts,
        general=len(counts) - 1,
        packaged=True,
        settings=episodes.settings,
    )
    network.prior = prior
    network.weigh(vectors, torch.tensor(weights))
    # As `plant` does, but with a gradient.
    placed = network.place(vectors)
    planted = {"senses": placed[:, None], "planted": placed, "centres": network.means(placed)}
    words, lengths, found = map(torch.from_numpy, collate(episode.items, sum(counts)))
    mask = length_mask(lengths, words.shape[1])
    words = words.index_put((mask,), prior.words(words[mask]))
    scores = functional_call(network, planted, (SegmentBatch(words, lengths, found),))
    sorting = -scores.masked_fill(~torch.from_numpy(episode.gold), -math.inf).logsumexp(-1).mean()
    *_, logits = prior.gist(words, mask)
    telling = functional.binary_cross_entropy_with_logits(logits, torch.tensor(episode.is_topical).float())
    return sorting + _TOPICALITY * telling


def _draw_seeds(rng: random.Random, category: Category, most: int) -> dict[str, float]:
    if most == _MARKING and category.marking:
        return category.marking
    name, *typed = category.typed
    if most == 1:
        return {rng.choice([name, name, *typed[:1]]): 1.0}
    pool = list(dict.fromkeys([*typed, *list(category.marking)[: rng.choice([0, 6])]]))
    words = rng.sample(pool, min(len(pool), rng.randint(most // 2, most)))
    return dict.fromkeys([name] * (rng.random() < 0.85) + words, 1.0)


def _marking_words(domain: Domain, stop_words: Collection[str]) -> dict[str, dict[str, float]]:
    """Each category's words with the highest p log(p / q), for their shares p in it and q in all the text."""
    spellings: dict[str, str] = {}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for text in domain.texts:
        words = (word.lower() for word in text.clauses[0].words if word.isalpha())
        content = [spellings.setdefault(stem(word, "en"), word) for word in words if word not in stop_words]
        for name in text.gold:
            tallies[name].update(dict.fromkeys(content, 1))
    overall: Counter[str] = sum(tallies.values(), Counter())
    marking: dict[str, dict[str, float]] = defaultdict(dict)
    for name, tally in tallies.items():
        lift = overall.total() / max(tally.total(), 1)
        scores = Counter({word: n * math.log(lift * n / overall[word]) for word, n in tally.items() if n > 1})
        marking[name] = {word: score for word, score in scores.most_common(_MARKING) if score > 0}
    return marking
