"""Low-rank adapters (Hu et al. 2022) on a pretrained encoder, of which nothing else is trained or saved."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Self

import torch
from torch import Tensor, nn

from .frozen import FrozenLinear
from .network import TransformerNetwork
from .pretrained import fingerprint, read_pretrained

_SCALE = 2.0  # the paper's α / r
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")  # in a module's name, such as encoder.layer.3.output.dense


class AdaptedLinear(nn.Module):
    """y = (W + s B A) x + b. Outside training s B A is merged into W, so it costs nothing."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        bound = base.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, base.in_features).uniform_(-bound, bound))
        # B is kept transposed, so that its rows are long enough to be worth a scale each when packed.
        self.up = nn.Parameter(torch.zeros(rank, base.out_features))

    @property
    def weight(self) -> Tensor:
        return self.base.weight

    @property
    def bias(self) -> Tensor:
        return self.base.bias

    def train(self, mode: bool = True) -> Self:
        if mode != self.training:
            with torch.no_grad():
                self.base.weight.addmm_(self.up.T, self.down, alpha=-_SCALE if mode else _SCALE)
        return super().train(mode)

    def forward(self, vectors: Tensor) -> Tensor:
        output = self.base(vectors)
        return output + (_SCALE * (vectors @ self.down.T)) @ self.up if self.training else output


def _with_adapters(
    build: Callable[[], nn.Module], rank: int, frozen_layers: int, int8: bool, weights: Mapping | None = None
) -> nn.Module:
    transformer = build()
    if weights is not None:
        transformer.load_state_dict(weights, assign=True)
    transformer.requires_grad_(False)
    for name, module in list(transformer.named_modules()):
        layer = _LAYER_NUMBER.search(name)
        if isinstance(module, nn.Linear) and layer:
            base = FrozenLinear(module) if int8 else module
            transformer.set_submodule(
                name, base if int(layer[1]) < frozen_layers else AdaptedLinear(base, rank)
            )
    return transformer


class AdaptedNetwork(TransformerNetwork):
    """Reads the encoder from `name` whenever it is built. `digest` is its `fingerprint`."""

    def __init__(
        self,
        *,
        name: str,
        digest: str,
        rank: int,
        frozen_layers: int,
        layers: Sequence[int],
        retention: float,
        int8: bool = False,
        raw_pieces: bool = False,
        coarse_int8: bool = False,
        int8_training: bool = False,
    ) -> None:
        pretrained = read_pretrained(name)
        if fingerprint(pretrained) != digest:
            raise ValueError(
                f"{name} is not the encoder that these adapters were trained on: its weights or its "
                "vocabulary differ. Name the original, or an unchanged copy of it."
            )
        depth = pretrained.transformer.config.num_hidden_layers
        if not 0 <= frozen_layers < depth:
            raise ValueError(
                f"frozen_layers is {frozen_layers}, and must be from 0 to {depth - 1} for {name}."
            )
        super().__init__(
            config=pretrained.config,
            tokenizer=pretrained.tokenizer,
            template=pretrained.template,
            layers=layers,
            retention=retention,
            train_embeddings=False,
            int8=int8,
            raw_pieces=raw_pieces,
            coarse_int8=coarse_int8,
        )
        self._build = partial(_with_adapters, self._build, rank, frozen_layers, int8_training)
        self.transformer = self._build(pretrained.transformer.state_dict())

    def state_dict(self, **options: Any) -> dict[str, Any]:  # type: ignore[override]
        return {
            name: tensor
            for name, tensor in super().state_dict(**options).items()
            if not name.startswith("transformer.") or name.endswith((".down", ".up"))
        }

    def load_state_dict(self, weights: Mapping[str, Any]) -> None:  # type: ignore[override]
        if differing := weights.keys() ^ self.state_dict().keys():
            raise ValueError(f"The saved adapters do not fit the config: only one has {min(differing)}.")
        was_training = self.training
        self.train()  # takes the earlier adapters out of the encoder's weights
        super().load_state_dict(weights, strict=False)
        self.train(was_training)
