"""HDAE's parts, and that each one can be switched off."""

import pytest
import torch
from categories import toy
from support.toys import networks, without_gradient

from spacy_absa.categories.adaptation import Schedule, find_categorizer, read_clauses, train
from spacy_absa.categories.network import SegmentBatch
from spacy_absa.categories.teacher import Teacher

TERMS = ["reconstruction", "distillation", "self_training", "seed_dependence", "sense_independence", "scope"]
# Margins at which each regulariser has something to correct.
TIGHT = {"margins": [0.0, 1.0, 0.0]}


def network_of(nlp):
    [network] = networks(find_categorizer(nlp).model)
    return network


def batch(network, lengths):
    words = torch.randn(len(lengths), 4, toy.WIDTH, generator=torch.Generator().manual_seed(0))
    return SegmentBatch(words, torch.tensor(lengths), torch.eye(len(lengths), sum(network.seed_counts)))


def trained_scores(**settings):
    nlp = toy.build(**TIGHT | settings)
    clauses = read_clauses(nlp, [*toy.texts(30), "cost of a late parcel courier"]).sample
    train(find_categorizer(nlp), clauses, Schedule(steps=3))
    return torch.tensor(find_categorizer(nlp).model.predict(clauses))


@pytest.fixture(scope="module")
def with_everything():
    return trained_scores()


@pytest.mark.parametrize(
    "setting",
    [
        *({name: 0.0} for name in [*TERMS, "curvature", "count_weight", "focus", "contrast"]),
        {"attention": False},
        {"senses": 1},
        {"refit_teacher": False},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_switching_a_part_off_changes_what_is_learnt(with_everything, setting):
    scores = trained_scores(**setting)
    assert scores.isfinite().all()
    assert not torch.equal(scores, with_everything)


def test_training_is_repeatable(with_everything):
    assert torch.equal(trained_scores(), with_everything)


def test_every_parameter_gets_a_gradient():
    nlp = toy.build()
    model = find_categorizer(nlp).model
    _, backprop = model.begin_update(read_clauses(nlp, toy.texts(8)).sample)
    backprop(1.0)
    assert without_gradient(model) == []


@pytest.mark.parametrize("lengths", [[0], [0, 0], [3, 0, 4], [1]])
def test_empty_and_lone_segments_stay_finite(lengths):
    network = network_of(toy.build(**TIGHT))
    terms = network.loss_terms(batch(network, lengths))
    assert list(terms) == TERMS
    sum(terms.values()).backward()
    assert all(each.grad.isfinite().all() for each in network.parameters())
    assert network.predict(batch(network, lengths)).isfinite().all()


def test_a_segment_chooses_the_sense_nearest_to_it():
    network = network_of(toy.build(tau=1e-6))
    assert network.choose_senses(network.senses[0]).detach()[:, 0].round().tolist() == torch.eye(3).tolist()


def test_the_teacher_counts_seeds_and_learns_which_to_trust():
    teacher = Teacher(members=torch.tensor([[1.0, 0, 0], [0, 1, 0], [0, 0, 1]]), general=2)
    first, both, neither = counts = torch.tensor([[1.0, 0, 0], [1, 1, 0], [0, 0, 0]])
    assert teacher(counts)[0].argmax() == 0
    assert teacher(both[None])[0, 0] == teacher(both[None])[0, 1]
    assert teacher(neither[None]).tolist() == [[0, 0, 1]]
    teacher.refit(first.expand(3, -1), torch.tensor([1, 1, 0]))
    assert teacher.quality.tolist() == [0.5, 1, 1]
    assert teacher(both[None]).argmax() == 1


@pytest.mark.parametrize("setting", [{"senses": 0}, {"curvature": -1.0}, {"tau": 0.0}])
def test_a_setting_out_of_range_is_named(setting):
    with pytest.raises(ValueError, match=f"HDAE's {next(iter(setting))} is"):
        toy.build(**setting)
