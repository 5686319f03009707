"""Linear layers that predict through oneDNN where that is faster.

torch multiplies fp32 matrices with MKL, which takes twice as long on AMD processors that have AVX-512.
On Intel's, MKL is the faster of the two.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

# oneDNN compiles and keeps about a megabyte of code for each shape that it meets, so shapes are rounded up.
_ROW_STEP = 32


class OneDnnLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if torch.is_grad_enabled() or not input.is_cpu or torch.is_autocast_enabled("cpu"):
            return super().forward(input)
        rows = input.reshape(-1, self.in_features)
        spare = -len(rows) % _ROW_STEP
        padded = functional.pad(rows, (0, 0, 0, spare)) if spare else rows
        output = functional.linear(padded.to_mkldnn(), self.weight, self.bias).to_dense()
        return output[: len(rows)].unflatten(0, input.shape[:-1])


def prefer_onednn(network: nn.Module) -> None:
    """The weights and their names stay as they are."""
    is_amd = "AMD" in torch.cpu.get_capabilities().get("cpu_name", "")
    if (
        is_amd
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() == "AVX512"
    ):
        for module in network.modules():
            if type(module) is nn.Linear:
                module.__class__ = OneDnnLinear
