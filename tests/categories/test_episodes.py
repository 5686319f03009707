"""Training the prior in episodes, on word vectors with known topics."""

import random

import numpy as np
import pytest
from categories import toy

from benchmarks.hdae.domains import Clause, Domain, Text
from benchmarks.hdae.episodes import Course, Episodes, train_prior
from benchmarks.hdae.transfer import calibration_error, measure
from spacy_absa.categories.prior import Prior, write_prior

SEEDS = {name: toy.SEEDS[name] for name in ("price", "delivery")}


def primed(prior, path):
    write_prior(prior, path)
    return toy.build(**{"@architectures": "spacy-absa.HDAE.v2", "prior": str(path)})


@pytest.fixture
def nlp(tmp_path):
    return primed(Prior(width=toy.WIDTH, rank=4), tmp_path / "untrained")


@pytest.fixture
def domain(nlp):
    texts = []
    for words in map(str.split, toy.texts(90)):
        vectors = np.stack([nlp.vocab.get_vector(word) for word in words])
        texts.append(
            Text([Clause(words, vectors, [])], [n for n in toy.TOPICS if words[-1] in toy.TOPICS[n]])
        )
    return Domain("shop", SEEDS, texts)


def test_text_of_a_category_that_was_not_drawn_is_general(nlp, domain):
    episodes, rng = Episodes(nlp, [domain], [domain]), random.Random(0)
    drawn = [episodes.draw(rng, Course()) for _ in range(20)]
    assert {len(each.seeds) for each in drawn} == {2, 3}
    for each in drawn:
        assert (each.gold.sum(1) == 1).all()
        assert (each.gold[:, -1] & each.is_topical).any() == (len(each.seeds) == 2)


def test_training_makes_single_topics_and_their_probabilities_better(nlp, domain, tmp_path):
    prior = train_prior(Episodes(nlp, [domain], [domain]), Course(steps=80, rank=4, learn_rate=0.01))
    before, after = (
        measure(each.get_pipe("absa_categories"), domain)
        for each in (nlp, primed(prior, tmp_path / "trained"))
    )
    assert after.topic_f1 > max(0.95, before.topic_f1 - 0.01)
    assert calibration_error(after.all_claims) < calibration_error(before.all_claims)
