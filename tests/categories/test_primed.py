"""HDAE.v2: its prior, what it promises of the shipped pipeline, and its fitting to unlabelled text."""

from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from categories import toy

from spacy_absa.annotations import CATEGORIES
from spacy_absa.categories.adaptation import Schedule, adapt_to, read_clauses
from spacy_absa.categories.grounding import ground
from spacy_absa.categories.model import collate, network_of
from spacy_absa.categories.network import SegmentBatch
from spacy_absa.categories.prior import Prior, write_prior


@pytest.fixture
def prior(tmp_path):
    torch.manual_seed(0)
    prior = Prior(width=toy.WIDTH, rank=4)
    torch.nn.init.normal_(prior.up, std=0.05)
    write_prior(prior, tmp_path / "prior.safetensors")
    return tmp_path / "prior.safetensors"


def build(prior, **settings):
    return toy.build(**{"@architectures": "spacy-absa.HDAE.v2", "prior": str(prior)}, **settings)


def test_a_saved_pipeline_takes_new_seeds_without_the_priors_file(prior, tmp_path):
    nlp, seeds = build(prior), {"value": ["cheap"], "post": ["parcel"], "general": ["love"]}
    nlp.to_disk(tmp_path / "saved")
    prior.unlink()
    loaded = spacy.load(tmp_path / "saved")
    assert loaded("a bargain").cats == nlp("a bargain").cats
    for each in (nlp, loaded):
        each.get_pipe("absa_categories").set_seeds(seeds)
    assert loaded("a bargain").cats == nlp("a bargain").cats
    assert toy.best(loaded("a bargain")) == "value"


@pytest.mark.parametrize(("name", "message"), [("minilm", "vectors of width 384"), ("nope", "one: minilm")])
def test_a_prior_that_cannot_be_used_is_named(name, message):
    with pytest.raises(ValueError, match=message):
        build(name)


def test_scores_do_not_depend_on_the_batch(prior):
    nlp, texts = build(prior), ["cost", "zzz", *toy.texts(5), " ".join(toy.texts(4))]
    for doc, text in zip(nlp.pipe(texts), texts, strict=True):
        assert doc.cats == pytest.approx(nlp(text).cats, abs=1e-4)


def test_senses_start_from_a_seeds_occurrences(prior):
    nlp = build(prior, sense_noise=0.0)
    categorizer = nlp.get_pipe("absa_categories")
    network = network_of(categorizer.model)
    clauses = read_clauses(nlp, [text for text in toy.texts(600) if "expensive" not in text]).sample
    ground(categorizer.model, clauses)
    phrases = categorizer.cfg["phrases"]
    spread = {
        words[0]: float(each.std(0).norm())
        for words, each in zip(phrases, network.senses.detach(), strict=True)
    }
    assert spread["cost"] > 0.01
    assert spread["expensive"] < 1e-6


def test_adapting_changes_the_scores_and_leaves_the_prior(prior):
    nlp, texts = build(prior), toy.texts(90)
    categorizer = nlp.get_pipe("absa_categories")
    weights = {name: each.clone() for name, each in network_of(categorizer.model).prior.state_dict().items()}
    before = [doc.cats["price"] for doc in nlp.pipe(texts)]
    adapt_to(categorizer, read_clauses(nlp, texts).sample, Schedule(steps=3))
    after = [doc.cats["price"] for doc in nlp.pipe(texts)]
    assert after != pytest.approx(before, abs=1e-3)
    assert np.mean(after) == pytest.approx(np.mean(before), abs=0.05)
    torch.testing.assert_close(network_of(categorizer.model).prior.state_dict(), weights, atol=0, rtol=0)


def test_one_topic_alone_does_not_draw_in_other_text(nlp):
    texts = ["The crew were rude.", "The meal was cold.", "Great flight!", "The leg space is tiny."]
    with nlp.get_pipe("absa_categories").trying({"legroom": ["legroom"]}):
        found = [
            (span.label_, span._.relevance > 0.5) for doc in nlp.pipe(texts) for span in doc.spans[CATEGORIES]
        ]
    assert found == [("general", True)] * 3 + [("legroom", True)]


def test_generic_praise_is_general(nlp):
    with nlp.get_pipe("absa_categories").trying({"design": ["layout", "icons", "look"], "price": ["cost"]}):
        assert [toy.best(doc) for doc in nlp.pipe(["Great app!", "The icons are ugly."])] == [
            "general",
            "design",
        ]


def test_the_papers_config_learns_by_the_papers_losses_alone():
    config = spacy.util.load_config(Path(__file__).parents[2] / "configs/hdae_paper.cfg")
    settings = config["components"]["absa_categories"]["model"]
    nlp = toy.build(**{name: value for name, value in settings.items() if name != "encoder"})
    categorizer = nlp.get_pipe("absa_categories")
    network = network_of(categorizer.model)
    batch = collate(read_clauses(nlp, toy.texts(8)).sample, sum(network.seed_counts))
    terms = network.loss_terms(SegmentBatch(*map(torch.from_numpy, batch)))
    assert set(terms) == {"reconstruction", "distillation", "seed_dependence", "sense_independence", "scope"}
