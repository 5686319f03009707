"""The chart decoders against exhaustive search."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from spacy_absa.syntax.decoders import best_brackets, best_dependencies


def cross(first, second):
    (a, b), (c, d) = sorted([first, second])
    return a < c < b < d


def reaches_root(heads, word):
    for _ in heads:
        word = heads[word] if word >= 0 else word
    return word < 0


@cache
def projective_trees(length):
    return [
        heads
        for heads in product(range(-1, length), repeat=length)
        if heads.count(-1) == 1
        and all(reaches_root(heads, word) for word in range(length))
        and not any(cross(*pair) for pair in combinations(map(sorted, enumerate(heads)), 2))
    ]


@cache
def bracketings(length):
    """Every set of spans that do not cross and include the whole sentence."""
    found = [{(0, length)}]
    for span in set(combinations(range(length + 1), 2)) - found[0]:
        found += [each | {span} for each in found if not any(cross(span, other) for other in each)]
    return found


def test_the_searches_are_exhaustive():
    # binomial(3n - 2, n - 1) / n trees; the little Schröder numbers, times a choice for each single word
    assert [len(projective_trees(length)) for length in range(1, 6)] == [1, 2, 7, 30, 143]
    assert [len(bracketings(length)) for length in range(2, 6)] == [1 * 4, 3 * 8, 11 * 16, 45 * 32]


@pytest.mark.parametrize("longest", range(1, 7))
def test_dependencies_are_the_best_projective_tree(longest):
    rng = np.random.default_rng(longest)
    lengths = np.array([longest, *rng.integers(1, longest + 1, size=40)])
    scores = rng.normal(size=(len(lengths), longest, longest + 1)).astype(np.float32)
    before = scores.copy()
    for own, heads, length in zip(scores, best_dependencies(scores, lengths), lengths, strict=True):
        trees = np.array(projective_trees(length))
        best = trees[own[np.arange(length), trees + 1].sum(axis=1).argmax()]
        assert heads[:length].tolist() == best.tolist()
    np.testing.assert_array_equal(scores, before)


@pytest.mark.parametrize("longest", range(1, 6))
def test_brackets_are_the_best_set_that_does_not_cross(longest):
    rng = np.random.default_rng(longest)
    lengths = np.array([longest, *rng.integers(1, longest + 1, size=40)])
    scores = rng.normal(size=(len(lengths), longest + 1, longest + 1)).astype(np.float32)
    before = scores.copy()
    for own, spans, length in zip(scores.tolist(), best_brackets(scores, lengths), lengths, strict=True):
        best = max(bracketings(length), key=lambda each: sum(own[start][end] for start, end in each))
        assert spans == sorted(best, key=lambda span: (span[0], -span[1]))
    np.testing.assert_array_equal(scores, before)


def test_ties_still_give_a_tree():
    [heads] = best_dependencies(np.zeros((1, 5, 6), dtype=np.float32), np.array([5]))
    assert tuple(heads) in projective_trees(5)
    assert best_brackets(np.zeros((1, 6, 6), dtype=np.float32), np.array([5])) == [[(0, 5)]]


def test_only_one_word_is_the_root_even_if_all_would_be():
    scores = np.zeros((1, 4, 5), dtype=np.float32)
    scores[0, :, 0] = [10, 10, 11, 10]
    assert np.flatnonzero(best_dependencies(scores, np.array([4]))[0] == -1).tolist() == [2]
