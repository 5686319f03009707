import numpy as np
import pytest
from scipy import stats

from benchmarks.paper import gain


def two_runs(texts=800):
    rng = np.random.default_rng(0)
    aspects = rng.integers(0, 5, texts)
    return [np.stack([rng.binomial(aspects, accuracy), aspects], axis=1) for accuracy in (0.85, 0.8)]


def test_the_interval_is_that_of_a_bootstrap_over_texts():
    tallies, baseline = two_runs()
    resampled = stats.bootstrap(
        (tallies[:, 0], baseline[:, 0], tallies[:, 1]),
        lambda ours, theirs, aspects, axis: (ours.sum(axis) - theirs.sum(axis)) / aspects.sum(axis),
        paired=True,
        n_resamples=2000,
        method="percentile",
        rng=0,
    )
    mean, margin = gain(tallies, baseline)
    assert (mean - margin, mean + margin) == pytest.approx(resampled.confidence_interval, abs=0.002)


def test_aspects_that_always_err_together_count_once():
    tallies, baseline = two_runs()
    assert gain(3 * tallies, 3 * baseline) == pytest.approx(gain(tallies, baseline))
