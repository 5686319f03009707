"""HDAE's three regularisers. Each is a mean where the paper has a sum, so one weight suits any seed list."""

from collections.abc import Sequence

import torch
from torch import Tensor

from .geometry import Ball


def seed_dependence(ball: Ball, categories: Sequence[Tensor], margin: float) -> Tensor:
    """J_d1: max(0, min_kk' D(s_ijk, s_ij'k') - d1) for j ≠ j'. Each category is (seeds, senses, width)."""
    hinges = []
    for senses in categories:
        seeds, count, _ = senses.shape
        distances = ball.pairwise(senses.flatten(0, 1), senses.flatten(0, 1))
        hinges.append(_off_diagonal(distances.view(seeds, count, seeds, count).amin((1, 3))) - margin)
    return _mean_hinge(torch.cat(hinges))


def sense_independence(ball: Ball, senses: Tensor, margin: float) -> Tensor:
    """J_d2: max(0, d2 - D(s_ijk, s_ijk')) for k ≠ k', over (seeds, senses, width)."""
    return _mean_hinge(margin - _off_diagonal(ball.pairwise(senses, senses)))


def scope(ball: Ball, senses: Tensor, centres: Tensor, margin: float) -> Tensor:
    """J_d3: max(0, D(s_ijk, its category's centre) - d3), over (seeds, senses, width), (seeds, width)."""
    return _mean_hinge(ball.pairwise(senses, centres[:, None]) - margin)


def _off_diagonal(squares: Tensor) -> Tensor:
    return squares[..., ~torch.eye(squares.shape[-1], dtype=torch.bool, device=squares.device)]


def _mean_hinge(values: Tensor) -> Tensor:
    return values.relu().sum() / max(values.numel(), 1)
