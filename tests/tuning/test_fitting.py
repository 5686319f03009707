import numpy as np
import pytest

from spacy_absa.layers.precedents import as_keys, follow
from spacy_absa.tuning import fitting
from spacy_absa.tuning.fitting import fit, labelled

SURE = np.array([30.0, 0.0, 0.0])


def cluster(rng, centre, count):
    return as_keys(np.eye(64)[centre] + 0.05 * rng.normal(size=(count, 64))).astype(np.float32)


def answers(precedents, keys):
    return follow(precedents, np.tile(SURE, (len(keys), 1)), keys).argmax(1).tolist()


def lessons(keys, label, was_ours=False):
    logits = follow([], SURE[None], keys[:1])[0]
    return [labelled([key], logits, label, was_ours=was_ours) for key in keys]


def test_corrections_reach_what_is_like_them_and_nothing_else():
    rng = np.random.default_rng(0)
    precedents = [fit(lessons(cluster(rng, 0, 6), 1), 6.0)]
    assert answers(precedents, cluster(rng, 0, 20)) == [1] * 20
    far = follow(precedents, np.log([[0.5, 0.3, 0.2]]), cluster(rng, 1, 1))
    assert np.exp(far[0]) == pytest.approx([0.5, 0.3, 0.2], abs=0.02)


def test_one_correction_holds_among_many_lines_that_were_left():
    keys = cluster(np.random.default_rng(0), 0, 60)
    taught = [*lessons(keys[:1], 2, was_ours=True), *lessons(keys[1:], 0, was_ours=True)]
    assert answers([fit(taught, 6.0)], keys) == [2, *[0] * 59]


def test_a_line_left_alone_does_not_count_against_a_label_that_came_later():
    key, logits = np.ones(1), np.array([1.0, 0.0, 2.0])
    stated = [labelled([key], logits, label, was_ours=True, known=2).is_stated for label in range(3)]
    assert stated == [False, True, True]


def test_past_the_limit_the_missed_labels_are_kept(monkeypatch):
    monkeypatch.setattr(fitting, "_MOST_KEYS", 8)
    rng = np.random.default_rng(0)
    right, missed = cluster(rng, 0, 50), as_keys(rng.normal(size=(5, 64))).astype(np.float32)
    precedents = fit([*lessons(right, 0), *lessons(missed, 1)], 6.0)
    assert len(precedents.keys) <= 8
    assert answers([precedents], np.concatenate([right, missed])) == [0] * 50 + [1] * 5
