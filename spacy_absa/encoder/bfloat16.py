"""The layers of a BERT or RoBERTa, for prediction on a CPU that multiplies bf16.

Rounding to bf16 would magnify the last-bit differences that a batch's shape causes in fp32. So no result here
may depend on that shape: every product has the same number of rows, and attention sees no padding.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

_TILE_ROWS = 64  # more would be a little faster in batches, and slower for one sentence


class _Product:
    """Linear layers side by side, with their weights in the order in which oneDNN reads them."""

    def __init__(self, *linears: Any, gelu: bool = False) -> None:
        weight = torch.cat([each.weight for each in linears]).bfloat16()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, _TILE_ROWS)
        self.bias = torch.cat([each.bias for each in linears]).bfloat16()
        self.activation: tuple = ("gelu", [], "none") if gelu else ("none", [], "")

    def __call__(self, tile: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(tile, self.weight, self.bias, *self.activation)


def _by_tiles(function: Callable[[Tensor], Tensor], rows: Tensor) -> Tensor:
    return torch.cat([function(tile) for tile in rows.bfloat16().split(_TILE_ROWS)])


class _Layer:
    def __init__(self, layer: Any) -> None:
        attention = layer.attention.self
        self.heads = attention.num_attention_heads
        self.project = _Product(attention.query, attention.key, attention.value)
        self.merge = _Product(layer.attention.output.dense)
        self.widen = _Product(layer.intermediate.dense, gelu=True)
        self.narrow = _Product(layer.output.dense)
        self.norms = layer.attention.output.LayerNorm, layer.output.LayerNorm

    def __call__(self, pieces: Tensor, runs: Sequence[tuple[int, int]]) -> Tensor:
        """(pieces, width) -> the same. Each run is a number of sentences and the length of each."""
        projected = _by_tiles(self.project, pieces).float()
        heard = torch.zeros_like(pieces, dtype=torch.bfloat16)
        start = 0
        for count, length in runs:
            rows, shape = slice(start, start + count * length), (count, length, self.heads, -1)
            parts = projected[rows].view(count, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            heard[rows].view(shape).copy_(functional.scaled_dot_product_attention(*parts).transpose(1, 2))
            start = rows.stop
        pieces = self.norms[0](pieces + _by_tiles(self.merge, heard))
        return self.norms[1](pieces + _by_tiles(lambda tile: self.narrow(self.widen(tile)), pieces))


class Bfloat16Layers:
    """Makes a bf16 copy of the weights when it is first called. Replace it when they change."""

    def __init__(self) -> None:
        self._layers: list[_Layer] = []

    def __reduce__(self) -> tuple:
        return Bfloat16Layers, ()

    def __call__(self, layers: nn.ModuleList, pieces: Tensor, lengths: Sequence[int]) -> list[Tensor]:
        """The hidden states, from the embedded pieces of sentences that stand end to end, (pieces, width)."""
        self._layers = self._layers or [_Layer(each) for each in layers]
        runs = [(len(list(same)), length) for length, same in groupby(lengths)]
        states = [functional.pad(pieces, (0, 0, 0, -len(pieces) % _TILE_ROWS))]
        for layer in self._layers:
            states.append(layer(states[-1], runs))
        return states
