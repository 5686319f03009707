"""The ball against closed forms and against geoopt."""

import math

import geoopt
import pytest
import torch

from spacy_absa.categories.geometry import Ball
from spacy_absa.categories.regularisers import scope, seed_dependence, sense_independence

CURVATURES = [0.25, 1.0, 2.0]


def tangents(*shape):
    return 0.3 * torch.randn(*shape, generator=torch.Generator().manual_seed(0), dtype=torch.float64)


@pytest.mark.parametrize("curvature", [0.0, *CURVATURES])
def test_along_one_ray_the_distance_is_twice_the_gap(curvature):
    u, v = torch.tensor([0.2, 0.0]), torch.tensor([-0.7, 0.0])
    assert Ball(curvature).squared_distance(u, v).item() == pytest.approx(1.8**2, rel=1e-5)


def test_a_right_angle_obeys_the_hyperbolic_pythagoras():
    distance = Ball(1.0).squared_distance(torch.tensor([0.4, 0.0]), torch.tensor([0.0, 0.9])).sqrt()
    assert math.cosh(distance) == pytest.approx(math.cosh(0.8) * math.cosh(1.8), rel=1e-5)


@pytest.mark.parametrize("curvature", CURVATURES)
def test_distances_agree_with_geoopt(curvature):
    u, v = tangents(2, 5, 4)
    ball = geoopt.PoincareBall(curvature)
    expected = ball.dist(ball.expmap0(u)[:, None], ball.expmap0(v)[None]).square()
    torch.testing.assert_close(Ball(curvature).pairwise(u, v), expected, rtol=1e-4, atol=1e-6)


def test_the_euclidean_control_is_the_balls_limit():
    u, v = tangents(2, 5, 4)
    weights = torch.tensor([0.1, 0.2, 0.3, 0.15, 0.25], dtype=torch.float64)
    flat, nearly = Ball(0.0), Ball(1e-5)
    torch.testing.assert_close(nearly.pairwise(u, v), flat.pairwise(u, v), rtol=1e-3, atol=1e-6)
    torch.testing.assert_close(nearly.midpoint(u, weights), flat.midpoint(u, weights), rtol=1e-3, atol=1e-4)


def test_the_midpoint_is_the_lorentz_weighted_mean_in_the_klein_model():
    vectors, weights = tangents(4, 3), torch.tensor([0.1, 0.2, 0.3, 0.4], dtype=torch.float64)
    norms = vectors.norm(dim=-1, keepdim=True)
    klein, factors = (2 * norms).tanh() * vectors / norms, (2 * norms).cosh() * weights[:, None]
    mean = (factors * klein).sum(0) / factors.sum()
    expected = mean.norm().atanh() / 2 * mean / mean.norm()
    torch.testing.assert_close(Ball(1.0).midpoint(vectors, weights), expected, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("scale", [0.0, 1e-20, 10.0, 1e6])
def test_values_and_gradients_are_finite_at_the_origin_and_the_edge(scale):
    vectors = (scale * tangents(4, 3).float()).requires_grad_()
    ball = Ball(1.0)
    total = ball.pairwise(vectors, vectors).sum() + ball.midpoint(vectors, torch.full((4,), 0.25)).sum()
    total.backward()
    assert total.isfinite() and vectors.grad.isfinite().all()


def test_the_regularisers_on_a_line():
    ball = Ball(1.0)
    # Two seeds with two senses each. On one ray, D is (2 * gap) ** 2.
    senses = torch.tensor([[[0.0], [0.1]], [[0.6], [1.0]]])
    assert seed_dependence(ball, [senses], 0.25).item() == pytest.approx(1 - 0.25, rel=1e-4)
    assert sense_independence(ball, senses, 0.1).item() == pytest.approx((0.1 - 0.04) / 2, rel=1e-3)
    assert scope(ball, senses, torch.zeros(2, 1), 2.0).item() == pytest.approx((4 - 2) / 4, rel=1e-4)
    assert seed_dependence(ball, [senses[:1]], 0.0).item() == 0
