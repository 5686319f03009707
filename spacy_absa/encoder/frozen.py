"""Training through frozen weights in int8, forwards and backwards, on a processor that has no bf16."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..layers.runtime import Graph, Session

_BLOCK = 32  # columns rotated together; gradients have outliers too


class FrozenLinear(nn.Linear):
    """Takes over the weights of a layer that is never trained. Outside training it is that layer."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__(layer.in_features, layer.out_features, device="meta")
        self.weight, self.bias = layer.weight, layer.bias

    def forward(self, vectors: Tensor) -> Tensor:
        if not self.training or vectors.device.type != "cpu" or torch.is_autocast_enabled("cpu"):
            return super().forward(vectors)
        return _RoundedProduct.apply(vectors, self)

    @cached_property
    def forwards(self) -> Session:
        return _product_with(self.weight, self.bias)

    @cached_property
    def backwards(self) -> Session:
        return _product_with(self.weight.T, None)


class _RoundedProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, vectors: Tensor, layer: FrozenLinear) -> Tensor:
        context.layer = layer
        return _run(layer.forwards, vectors)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return _run(context.layer.backwards, gradients[0]), None


def _product_with(weight: Tensor, bias: Tensor | None) -> Session:
    graph = Graph(coarse=True)
    width = weight.shape[1]
    rows = graph.round_rows(graph.input("rows", np.float32, ["rows", width]), block=math.gcd(width, _BLOCK))
    product = graph.product(rows, weight)
    return Session(graph, [product if bias is None else graph.op("Add", product, bias)])


def _run(session: Session, vectors: Tensor) -> Tensor:
    def multiply(rows: Tensor) -> Tensor:
        return torch.from_numpy(session({"rows": rows.numpy()})[0])

    first, *rest = vectors.detach().flatten(0, -2).contiguous().chunk(torch.get_num_threads())
    others = _helpers(os.getpid()).map(multiply, rest)
    return torch.cat([multiply(first), *others]).unflatten(0, vectors.shape[:-1])


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Starting threads for each product would take a quarter of a step. A forked process needs its own."""
    return ThreadPoolExecutor()
