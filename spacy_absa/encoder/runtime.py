"""The layers of a BERT or RoBERTa in ONNX Runtime, for prediction on a CPU.

Rounding to int8 would magnify the last-bit differences that padding causes. So only sentences of one length
are read together, and each piece is rounded by itself.
"""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..layers.runtime import Graph, Rounded, Session, in_threads

_RUN_PIECES = 256  # more would fall out of the processor's cache
_GELU_FLOOR = -0.17
_WIDE = 768  # from this width, encoders have larger outliers, and rotating costs little beside the products


class RuntimeLayers:
    """Builds its graph from the weights when it is first called. Replace it when they change."""

    def __init__(self, wanted: Sequence[int], int8: bool, coarse_int8: bool = False) -> None:
        self._wanted = wanted
        self._int8 = int8
        self._coarse_int8 = coarse_int8
        self._session: Session | None = None

    def __reduce__(self) -> tuple:
        return RuntimeLayers, (self._wanted, self._int8, self._coarse_int8)

    def __call__(self, layers: nn.ModuleList, pieces: Tensor, lengths: Sequence[int]) -> Tensor:
        """The wanted hidden states side by side, from the embedded pieces of sentences end to end."""
        session = self._session = self._session or self._build(layers, pieces.shape[1])
        runs, start = [], 0
        for length, same in groupby(lengths):
            count, most = len(list(same)), max(_RUN_PIECES // length, 1)
            sentences = pieces[start : start + count * length].numpy().reshape(count, length, -1)
            runs += np.array_split(sentences, -(-count // most))
            start += count * length
        return torch.from_numpy(np.concatenate(in_threads(lambda run: session({"pieces": run})[0], runs)))

    def _build(self, layers: nn.ModuleList, width: int) -> Session:
        graph = Graph(self._coarse_int8)
        pieces = graph.input("pieces", np.float32, ["sentences", "length", width])
        shape = graph.op("Shape", pieces)
        states = [graph.op("Reshape", pieces, [-1, width])]
        wanted = [range(len(layers) + 1)[each] for each in self._wanted]
        for layer in layers[: max(wanted)]:
            states.append(self._layer(graph, layer, states[-1], shape))
        return Session(graph, [graph.op("Concat", *(states[each] for each in wanted), axis=1)])

    def _layer(self, graph: Graph, layer: Any, pieces: str, shape: str) -> str:
        """(pieces, width) -> the same. `shape` is (sentences, length, width)."""
        attention = layer.attention.self
        parts = attention.query, attention.key, attention.value
        width = attention.query.weight.shape[1]
        block = math.gcd(width, 64 if width >= _WIDE else 32)
        rows = self._rows(graph, pieces, block=block)
        heard = graph.op(
            "com.microsoft.MultiHeadAttention",
            *(graph.op("Reshape", graph.product(rows, each.weight), shape) for each in parts),
            torch.cat([each.bias for each in parts]),
            num_heads=attention.num_attention_heads,
        )
        heard = graph.op("Flatten", heard, axis=2)
        pieces = _add_and_norm(graph, layer.attention.output, self._rows(graph, heard), pieces)
        widen = layer.intermediate.dense
        wide = graph.product(self._rows(graph, pieces, block=block), widen.weight)
        wide = graph.op("com.microsoft.BiasGelu", wide, widen.bias)
        rounding = {"block": math.gcd(len(widen.bias), 32)} if width >= _WIDE else {"floor": _GELU_FLOOR}
        return _add_and_norm(graph, layer.output, self._rows(graph, wide, **rounding), pieces)

    def _rows(self, graph: Graph, rows: str, **rounding: Any) -> str | Rounded:
        return graph.round_rows(rows, **rounding) if self._int8 else rows


def _add_and_norm(graph: Graph, output: Any, rows: str | Rounded, skipped: str) -> str:
    # The runtime's fused SkipLayerNormalization takes four times as long.
    return graph.normalize(graph.op("Add", graph.linear(rows, output.dense), skipped), output.LayerNorm)
