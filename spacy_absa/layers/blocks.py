"""Torch blocks that several stages use."""

from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from .lowering import Dense

Array = TypeVar("Array", np.ndarray, Tensor)  # as a batch is made, and as the network gets it

IGNORED = -100  # a label that cross-entropy leaves out

# Losses are sums over a fixed count, not means, so that an example weighs the same in any batch.
WORDS_PER_LOSS = 200


def projection(input_width: int, width: int, dropout: float) -> nn.Sequential:
    return Dense(nn.Linear(input_width, width), nn.GELU(), nn.LayerNorm(width), nn.Dropout(dropout))


def length_mask(lengths: Tensor, size: int) -> Tensor:
    """(items,) -> (items, size), true within each item's length."""
    return torch.arange(size, device=lengths.device) < lengths[:, None]


def masked_mean(vectors: Tensor, mask: Tensor) -> Tensor:
    """(items, words, width), (items, words) -> (items, width); zero where the mask is empty."""
    return (vectors * mask[..., None]).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)
