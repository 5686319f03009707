"""Weights as safetensors bytes, which hold no code, optionally as int8 with a scale for each row."""

from collections.abc import Mapping

import safetensors.torch
import torch
from torch import Tensor

_SCALE = "/scale"
_SMALLEST_QUANTIZED = 4096  # smaller tensors save little, and are mostly output layers


def dump_weights(weights: Mapping[str, Tensor], *, compact: bool) -> bytes:
    stored = {}
    for name, tensor in weights.items():
        tensor = tensor.detach().cpu().clone(memory_format=torch.contiguous_format)
        if (
            compact
            and tensor.is_floating_point()
            and tensor.dim() > 1
            and tensor.numel() >= _SMALLEST_QUANTIZED
        ):
            stored[name], stored[name + _SCALE] = _quantize(tensor)
        else:
            stored[name] = tensor
    return safetensors.torch.save(stored)


def load_weights(data: bytes) -> dict[str, Tensor]:
    stored = safetensors.torch.load(data)
    return {
        name: tensor.float().mul_(stored[name + _SCALE]) if name + _SCALE in stored else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }


def _quantize(tensor: Tensor) -> tuple[Tensor, Tensor]:
    largest = tensor.abs().amax(dim=tuple(range(1, tensor.dim())), keepdim=True)
    # A scale of 16 significant bits times an int8 is exact in fp32, so saving again changes nothing.
    mantissa, exponent = torch.frexp(largest.clamp(min=1e-20) / 127)
    scale = torch.ldexp((mantissa * 2**16).round() / 2**16, exponent)
    return (tensor / scale).round().to(torch.int8), scale
