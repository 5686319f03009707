"""Graphs for ONNX Runtime, built in memory from torch's weights."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ..devices import has_signed_int8_products

# Otherwise importing it writes a device's id to the home folder, and reports to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime  # noqa: E402

_OPSETS = {"": 20, "com.microsoft": 1}
_IR_VERSION = 9
_LARGEST_INLINE = 4096  # elements; larger weights are lent to the runtime, and never pass through protobuf

Job = TypeVar("Job")
Result = TypeVar("Result")


class Rounded(NamedTuple):
    """Rows as bytes: row ≈ (levels - zero) * step, after each `block` of columns was rotated."""

    levels: str
    steps: str  # (rows, 1)
    zero: int
    block: int


class Graph:
    """Values are known by their names. An array or a tensor among an operator's inputs becomes a constant.

    A processor without VNNI overflows its signed product unless the weights have only 7 bits. With `coarse`,
    it rounds them so, and is a third faster than with its unsigned product.
    """

    def __init__(self, coarse: bool = False) -> None:
        self._coarse = coarse
        self.inputs: list[Any] = []
        self.nodes: list[Any] = []
        self.constants: dict[str, np.ndarray] = {}

    def input(self, name: str, dtype: type, shape: Sequence[int | str]) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """`kind` is an operator of ONNX, or one of the runtime's own, as in "com.microsoft.BiasGelu"."""
        domain, _, kind = kind.rpartition(".")
        output = f"{kind}_{len(self.nodes)}"
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def round_rows(self, rows: str, *, block: int = 1, floor: float | None = None) -> Rounded:
        """Each row has a step of its own, so none depends on another.

        A few huge columns would make the step coarse for the rest: a rotation spreads each over its `block`
        (Ashkboos et al. 2024). Or, if no value lies below a `floor`, most levels go to the positive ones.
        """
        if block > 1:
            blocks = self.op("MatMul", self.op("Reshape", rows, [-1, block]), _rotation(block))
            rows = self.op("Reshape", blocks, self.op("Shape", rows))
        if floor is None:
            zero, largest = 128, self.op("Max", self._row_maxima(self.op("Abs", rows)), np.float32(1e-12))
        else:
            zero = 16
            largest = self.op("Max", self._row_maxima(rows), np.float32(-floor * (255 - zero) / zero))
        steps = self.op("Mul", largest, np.float32(1 / (255 - zero)))
        flat = self.op("Reshape", steps, [-1])
        zeros = self.op("Expand", np.uint8(zero), self.op("Shape", flat))
        return Rounded(self.op("QuantizeLinear", rows, flat, zeros, axis=0), steps, zero, block)

    def product(self, rows: str | Rounded, weight: Tensor) -> str:
        """(rows, inputs), (outputs, inputs) -> (rows, outputs); in int8 if the rows are rounded."""
        if isinstance(rows, str):
            return self.op("Gemm", rows, weight, transB=1)
        weight = weight.detach()
        if rows.block > 1:
            weight = (weight.reshape(-1, rows.block) @ _rotation(rows.block)).view(weight.shape)
        is_coarse = self._coarse and not has_signed_int8_products()
        steps = weight.abs().amax(1).clamp(min=1e-20) / (63 if is_coarse else 127)
        levels = (weight / steps[:, None]).round_().to(torch.int8).T.contiguous().numpy()
        zero: Any = np.int8(0)
        if not (is_coarse or has_signed_int8_products()):
            levels, zero = levels.view(np.uint8) ^ 128, np.uint8(128)
        factors = rows.levels, levels, np.float32(1), steps, np.uint8(rows.zero), zero
        return self.op("Mul", self.op("com.microsoft.MatMulIntegerToFloat", *factors), rows.steps)

    def linear(self, rows: str | Rounded, layer: nn.Linear) -> str:
        if isinstance(rows, str):
            return self.op("Gemm", rows, layer.weight, layer.bias, transB=1)
        return self.op("Add", self.product(rows, layer.weight), layer.bias)

    def normalize(self, rows: str, norm: nn.LayerNorm) -> str:
        return self.op("LayerNormalization", rows, norm.weight, norm.bias, epsilon=norm.eps)

    def _row_maxima(self, rows: str) -> str:
        return self.op("ReduceMax", rows, [1])

    def _constant(self, value: Any) -> str:
        name = f"constant_{len(self.constants)}"
        array = value.detach().numpy() if isinstance(value, Tensor) else value
        self.constants[name] = np.asarray(array, order="C")
        return name


class Session:
    """Runs a graph in the thread that calls it. It has no threads of its own, so it survives a fork."""

    def __init__(self, graph: Graph, outputs: Sequence[str]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # one would be kept for each shape
        options.enable_cpu_mem_arena = False  # each session would keep its own peak
        self._lent = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(array)
            for name, array in graph.constants.items()
            if array.size > _LARGEST_INLINE
        }
        options.add_external_initializers(list(self._lent), list(self._lent.values()))
        constants = [
            _placeholder(name, array) if name in self._lent else numpy_helper.from_array(array, name)
            for name, array in graph.constants.items()
        ]
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
        model = helper.make_model(
            helper.make_graph(graph.nodes, "absa", graph.inputs, results, constants),
            opset_imports=[helper.make_opsetid(*each) for each in _OPSETS.items()],
            ir_version=_IR_VERSION,
        )
        self._session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        return self._session.run(None, inputs)


def _rotation(size: int) -> Tensor:
    """The orthogonal Hadamard matrix. `size` is a power of two."""
    pair = torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5
    return reduce(torch.kron, [pair] * (size.bit_length() - 1))


def _placeholder(name: str, array: np.ndarray) -> TensorProto:
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="memory")
    return tensor


def in_threads(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Share whole jobs among as many threads as torch may use, so that no result depends on their number."""
    threads = min(torch.get_num_threads(), len(jobs))
    if threads < 2:
        return [work(job) for job in jobs]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, jobs))
