"""Starting a config's training from a pipeline whose architectures are earlier versions of its own."""

from collections.abc import Callable, Iterator
from typing import Any

import torch
from spacy.language import Language
from spacy.util import registry

from ..errors import AbsaError
from ..layers.bridge import NetworkShim
from ..loading import load_pipeline


@registry.callbacks("spacy-absa.WarmStart.v1")
def create_warm_start(base: str) -> Callable[[Language], Language]:
    """For `[initialize.after_init]`. Sourcing would take the architectures of `base` with its weights."""

    def start(nlp: Language) -> Language:
        warm_start(nlp, load_pipeline(base))
        return nlp

    return start


def warm_start(nlp: Language, base: Language) -> None:
    """Give each component the labels and weights of its namesake, so that it first answers as that one does.

    New layers keep their initial weights, and a layer that has gained inputs ignores them.
    Frozen components stay as they are.
    """
    for name, component in nlp.pipeline:
        if name in nlp.config["training"]["frozen_components"]:
            continue
        if name not in base.pipe_names:
            raise AbsaError(
                f"The pipeline to start from has no {name}. It has: {', '.join(base.pipe_names)}."
            )
        trained: Any = base.get_pipe(name)
        own: Any = component
        own.cfg.update(trained.cfg)
        for shim, source in zip(_shims(own), _shims(trained), strict=True):
            shim.create(**shim.sizes | source.sizes)
            weights = shim.network.state_dict()
            for key, tensor in source.network.state_dict().items():
                if key not in weights or any(
                    a < b for a, b in zip(weights[key].shape, tensor.shape, strict=True)
                ):
                    raise AbsaError(f"{name} has no room for {key} of the pipeline to start from.")
                weights[key] = torch.zeros_like(weights[key])
                weights[key][tuple(map(slice, tensor.shape))] = tensor
            shim.network.load_state_dict(weights)


def _shims(component: Any) -> Iterator[NetworkShim]:
    return (shim for layer in component.model.walk() for shim in layer.shims if isinstance(shim, NetworkShim))
