"""Blocks of the heads that train in torch, and predict on a CPU in ONNX Runtime, in fp32."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn

from .runtime import Graph, Session, in_threads

_LEAST_SHARE = 2**15  # elements of the first input; fewer are not worth a thread


class Lowered(nn.Module):
    """Builds its graph when it first predicts, and drops it when the weights may have changed."""

    _session: Session | None = None

    def lower(self, graph: Graph) -> str:
        """Add the inputs and the operators that compute what `forward` does, and return the output."""
        raise NotImplementedError

    def is_lowered_for(self, tensor: Tensor) -> bool:
        is_predicting = not (self.training or torch.is_grad_enabled())
        return is_predicting and tensor.is_cpu and tensor.dtype == torch.float32

    def run(self, **inputs: Tensor) -> Tensor:
        """The items along the inputs' first axis must not depend on each other."""
        if (session := self._session) is None:
            graph = Graph()
            session = self._session = Session(graph, [self.lower(graph)])
        first = next(iter(inputs.values()))
        count = max(min(torch.get_num_threads(), first.numel() // _LEAST_SHARE, len(first)), 1)
        parts = zip(
            *(np.array_split(each.contiguous().numpy(), count) for each in inputs.values()), strict=True
        )
        results = in_threads(lambda part: session(dict(zip(inputs, part, strict=True)))[0], list(parts))
        return torch.from_numpy(results[0] if count == 1 else np.concatenate(results))

    def train(self, mode: bool = True) -> Self:
        self._session = None
        return super().train(mode)

    def _load_from_state_dict(self, *args: Any, **options: Any) -> None:
        self._session = None
        super()._load_from_state_dict(*args, **options)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_session": None}


class Dense(Lowered, nn.Sequential):
    """Layers that read each vector by itself."""

    def forward(self, input: Tensor) -> Tensor:
        if not (self.is_lowered_for(input) and input.numel()):
            return super().forward(input)
        return self.run(rows=input.flatten(0, -2)).unflatten(0, input.shape[:-1])

    def lower(self, graph: Graph) -> str:
        return lower_layers(graph, self, graph.input("rows", np.float32, ["rows", "width"]))


def lower_layers(graph: Graph, layers: Iterable[nn.Module], rows: str) -> str:
    for layer in layers:
        if isinstance(layer, nn.Linear):
            rows = graph.linear(rows, layer)
        elif isinstance(layer, nn.LayerNorm):
            rows = graph.normalize(rows, layer)
        elif isinstance(layer, nn.GELU):
            rows = graph.op("Gelu", rows)
        elif not isinstance(layer, nn.Dropout):
            raise TypeError(f"{type(layer).__name__} has no operator in the runtime.")
    return rows
