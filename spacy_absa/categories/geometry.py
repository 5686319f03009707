"""The Poincaré ball, addressed through the tangent space at its origin."""

import math

import torch
from torch import Tensor, nn

# Beyond this tangent norm (at curvature 1), float32 cannot tell a point from the ball's edge.
_FARTHEST = 3.0
_TINY = 1e-12


class Ball(nn.Module):
    """Every argument and result is a tangent vector u, which stands for the point E(u).

    Curvature 0 is the Euclidean control. It is the limit of the ball, whose metric at the origin is twice
    the usual one, so the same settings suit both.
    """

    def __init__(self, curvature: float) -> None:
        super().__init__()
        self.curvature = curvature
        self.k: Tensor
        self.register_buffer("k", torch.tensor(-float(curvature)), persistent=False)

    def squared_distance(self, u: Tensor, v: Tensor) -> Tensor:
        """D(u, v): (..., width), (..., width) -> (...)."""
        return self.from_products(u.square().sum(-1), v.square().sum(-1), (u * v).sum(-1))

    def pairwise(self, u: Tensor, v: Tensor) -> Tensor:
        """D of all pairs, by one matrix product: (..., m, width), (..., n, width) -> (..., m, n)."""
        return self.from_products(u.square().sum(-1)[..., None], v.square().sum(-1)[..., None, :], u @ v.mT)

    def from_products(self, uu: Tensor, vv: Tensor, uv: Tensor) -> Tensor:
        """D from inner products, by the law of cosines in a form that does not cancel for near points:

        sinh²(d / 2) = sinh²(|u| - |v|) + sinh(2|u|) sinh(2|v|) (1 - cos θ) / 2, at curvature 1.
        """
        if not self.curvature:
            return 4 * (uu + vv - 2 * uv).clamp(min=0)
        u_norm, v_norm = uu.clamp(min=_TINY).sqrt(), vv.clamp(min=_TINY).sqrt()
        spread = (1 - uv / (u_norm * v_norm)).clamp(min=0) / 2
        a, b = ((math.sqrt(self.curvature) * norm).clamp(max=_FARTHEST) for norm in (u_norm, v_norm))
        half = ((a - b).sinh().square() + (2 * a).sinh() * (2 * b).sinh() * spread).clamp(min=_TINY).sqrt()
        return 4 * half.asinh().square() / self.curvature

    def midpoint(self, vectors: Tensor, weights: Tensor) -> Tensor:
        """The Einstein midpoint: (..., points, width), (..., points) -> (..., width)."""
        if not self.curvature:
            return (weights[..., None] * vectors).sum(-2) / weights.sum(-1, keepdim=True)
        from geoopt.manifolds.stereographic import math as ball  # takes a second, and only training needs it

        points = ball.expmap0(vectors * self._inside(vectors), k=self.k)
        return ball.logmap0(ball.weighted_midpoint(points, weights, k=self.k, reducedim=[-2]), k=self.k)

    def _inside(self, vectors: Tensor) -> Tensor:
        """The factor that brings each vector within reach of float32."""
        farthest = _FARTHEST / math.sqrt(self.curvature)
        return farthest / vectors.norm(dim=-1, keepdim=True).clamp(min=farthest)
