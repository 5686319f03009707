"""Dropout that draws its masks quickly on a CPU, where torch takes a random number for every element."""

import numpy as np
import torch
from torch import Tensor, nn

_LEVELS = 2**16


class QuickDropout(nn.Dropout):
    """Four elements share a 64-bit draw, so `p` is rounded to a 65,536th."""

    def forward(self, input: Tensor) -> Tensor:
        if not (self.training and input.is_cpu and 0 < self.p < 1):
            return super().forward(input)
        # Seeded from torch, so that torch's seed decides the masks as usual.
        bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(-(-input.numel() // 4))
        kept = bits.view(np.uint16)[: input.numel()] >= int(self.p * _LEVELS)
        mask = torch.from_numpy(kept.view(np.uint8)).to(input.dtype).view(input.shape)
        return input * mask.div_(1 - self.p)


def prefer_quick_dropout(network: nn.Module) -> None:
    for module in network.modules():
        if type(module) is nn.Dropout:
            module.__class__ = QuickDropout
