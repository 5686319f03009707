"""Choosing the device and the precision."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch
from thinc.api import Ops, get_current_ops, require_gpu, set_current_ops
from thinc.compat import cupy, has_cupy_gpu

from .errors import AbsaError

_IMPORTING_PROCESS = os.getpid()


def limit_threads_after_fork() -> None:
    """Call before running a network. OpenMP's threads do not survive a fork, and waiting for them hangs."""
    if os.getpid() != _IMPORTING_PROCESS and torch.get_num_threads() > 1:
        torch.set_num_threads(1)


def use_gpu(gpu_id: int) -> None:
    """Run the pipelines that are loaded after this on the given GPU. -1 leaves them on the CPU."""
    if gpu_id < 0:
        return
    if not (torch.cuda.is_available() and has_cupy_gpu):
        raise AbsaError(
            f"GPU {gpu_id} was asked for, but no GPU is usable. That takes an NVIDIA device, a CUDA build "
            'of torch and CuPy (pip install ".[gpu]"). Leave out --gpu-id to use the CPU.'
        )
    if gpu_id >= torch.cuda.device_count():
        raise AbsaError(f"There is no GPU {gpu_id}: the highest id is {torch.cuda.device_count() - 1}.")
    require_gpu(gpu_id)


@contextmanager
def running_on(ops: Ops, device: torch.device) -> Iterator[None]:
    """Lend this thread a model's device. `require_gpu` holds only in the thread that called it.

    Elsewhere, Thinc would allocate CuPy's arrays in the CPU's memory, and CUDA would take its first GPU.
    """
    with ExitStack() as stack:
        stack.callback(set_current_ops, get_current_ops())
        set_current_ops(ops)
        if device.type == "cuda":
            stack.enter_context(torch.cuda.device(device))
            stack.enter_context(cupy.cuda.Device(device.index))
        yield


def has_fast_bfloat16(device: torch.device) -> bool:
    """Whether the device multiplies bf16 in hardware. Emulation is slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and _cpu_has("avx512_bf16", "amx_bf16")


def has_signed_int8_products() -> bool:
    """Whether the CPU multiplies by signed bytes exactly. An x86 without VNNI clips the sums to 16 bits."""
    return not _cpu_has("sse2") or _cpu_has("avx512_vnni", "avx_vnni")


def _cpu_has(*alternatives: str) -> bool:
    return any(torch.cpu.get_capabilities().get(each) for each in alternatives)
