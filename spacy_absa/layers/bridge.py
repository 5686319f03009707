"""The one place where a torch network becomes a Thinc layer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np
import srsly
import torch
from thinc.api import Model, Optimizer, PyTorchShim, torch2xp, xp2torch
from thinc.util import get_torch_default_device, is_xp_array
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from ..devices import has_fast_bfloat16, limit_threads_after_fork
from .dropout import prefer_quick_dropout
from .storage import dump_weights, load_weights

FORMAT = 1


class NetworkShim(PyTorchShim):
    """Holds a network that is built once its sizes are known, from data or from a saved pipeline.

    Training calls the network's `loss`, which returns a tensor or a tuple of them, and prediction calls its
    `predict`. Arrays among the arguments, also inside tuples, arrive as tensors on the network's device.
    """

    def __init__(
        self, build: Callable[..., nn.Module], *, learn_rate_scale: float, mixed_precision: bool
    ) -> None:
        super().__init__(None)
        self.build = build
        self.learn_rate_scale = learn_rate_scale
        self.mixed_precision = mixed_precision
        self.sizes: dict[str, Any] = {}
        self.compact = False  # whether it is saved as int8
        self._first_device = get_torch_default_device()  # the thread that builds the network may have another

    @property
    def is_built(self) -> bool:
        return self._model is not None

    @property
    def network(self) -> Any:
        if self._model is None:
            raise ValueError(
                "The component has no weights yet. Call nlp.initialize(), or load a trained pipeline."
            )
        return self._model

    def create(self, **sizes: Any) -> None:
        """Build the network afresh. The sizes are saved with it, so they must be plain data."""
        limit_threads_after_fork()
        self.sizes = sizes
        device = self.device if self.is_built else self._first_device
        self._model = self.build(**sizes).to(device).eval()
        prefer_quick_dropout(self._model)
        self._optimizer = None

    def predict(self, inputs: tuple) -> Any:  # type: ignore[override]
        self._set_training(False)
        with torch.no_grad():
            return self.network.predict(*_to_torch(inputs, self.device))

    def begin_update(self, inputs: tuple) -> tuple[Any, Callable[[Any], Any]]:  # type: ignore[override]
        """Run `loss`. The callback returns the gradient of the first argument, if that holds floats."""
        self._set_training(True)
        device = self.device
        first, *rest = _to_torch(inputs, device)
        wants_gradient = isinstance(first, Tensor) and first.is_floating_point()
        if wants_gradient:
            first.requires_grad_()
        with _bfloat16(device) if self.mixed_precision and has_fast_bfloat16(device) else nullcontext():
            result = self.network.loss(first, *rest)
        outputs = [each.float() for each in (result if isinstance(result, tuple) else (result,))]

        def backprop(d_result: Any) -> Any:
            d_outputs = _to_torch(d_result if isinstance(result, tuple) else (d_result,), device)
            sum((each * d_each).sum() for each, d_each in zip(outputs, d_outputs, strict=True)).backward()  # type: ignore[union-attr]
            return torch2xp(first.grad) if wants_gradient else None

        values = tuple(torch2xp(each.detach()) if each.dim() else each.item() for each in outputs)
        return (values if isinstance(result, tuple) else values[0]), backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        """Step with the settings of Thinc's optimizer, through torch's fused Adam, which is much faster."""
        trained = [each for each in self.network.parameters() if each.requires_grad]
        if all(each.grad is None for each in trained):
            return
        self.compact = False
        self._set_training(True)  # a prediction since the backward pass has merged or copied the weights
        if optimizer.use_radam or not (optimizer.b1 and optimizer.b2):  # not Adam
            super().finish_update(lambda *args: optimizer(*args, lr_scale=self.learn_rate_scale))  # type: ignore[arg-type]
            return
        if self._optimizer is None:
            self._optimizer = torch.optim.Adam(trained, fused=True)
        self._optimizer.param_groups[0].update(
            lr=optimizer.learn_rate * self.learn_rate_scale,
            betas=(optimizer.b1, optimizer.b2),
            eps=optimizer.eps,
            weight_decay=optimizer.L2,
            decoupled_weight_decay=optimizer.L2_is_weight_decay,
        )
        if optimizer.grad_clip:
            nn.utils.clip_grad_norm_(trained, optimizer.grad_clip, error_if_nonfinite=True, foreach=True)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def to_bytes(self) -> bytes:
        weights = dump_weights(self.network.state_dict(), compact=self.compact) if self.is_built else None
        return srsly.msgpack_dumps(
            {"format": FORMAT, "sizes": self.sizes, "compact": self.compact, "weights": weights}
        )

    def from_bytes(self, data: bytes) -> "NetworkShim":
        stored = srsly.msgpack_loads(data)
        if stored["format"] > FORMAT:
            raise ValueError(
                f"These weights are in format {stored['format']}, and this release reads up to {FORMAT}. "
                "Upgrade absa-bisyn."
            )
        if stored["weights"] is not None:
            with torch.random.fork_rng(devices=[]):  # loading should not change the user's random numbers
                self.create(**stored["sizes"])
            self.network.load_state_dict(load_weights(stored["weights"]))
        self.compact = stored["compact"]
        return self

    def _set_training(self, training: bool) -> None:
        limit_threads_after_fork()
        if self.network.training != training:
            self.network.train(training)


def torch_layer(
    name: str,
    build: Callable[..., nn.Module],
    *,
    learn_rate_scale: float = 1.0,
    mixed_precision: bool = False,
) -> Model[tuple, Any]:
    """A layer over a tuple of the network's arguments. `build` must be picklable, for `n_process`."""
    shim = NetworkShim(build, learn_rate_scale=learn_rate_scale, mixed_precision=mixed_precision)
    return Model(name, _forward, shims=[shim])


def shim_of(layer: Model) -> NetworkShim:
    shim = layer.shims[0]
    assert isinstance(shim, NetworkShim)
    return shim


@contextmanager
def _bfloat16(device: torch.device) -> Iterator[None]:
    # In bf16, a CPU's fused attention has a very slow backward pass, and cuDNN's compiles for each new shape.
    fused = [] if device.type == "cpu" else [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION]
    with torch.autocast(device.type, torch.bfloat16), sdpa_kernel([*fused, SDPBackend.MATH]):
        yield


def _forward(model: Model, inputs: tuple, is_train: bool) -> tuple[Any, Callable]:
    return model.shims[0](inputs, is_train)


def _to_torch(value: Any, device: torch.device) -> Any:
    if isinstance(value, np.ndarray):
        return torch.from_numpy(value).to(device)
    if is_xp_array(value):
        return xp2torch(value, device=device)
    if isinstance(value, tuple):
        items = [_to_torch(each, device) for each in value]
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    return value
