"""The registered architecture of `absa_syntax`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ..layers.blocks import IGNORED
from ..layers.bridge import torch_layer
from ..layers.head import pad, with_head
from ..structure.sentences import Sentence
from .network import SyntaxBatch, SyntaxNetwork


class SyntaxItem(NamedTuple):
    """A sentence, and in training its gold labels, as SyntaxBatch describes them."""

    sentence: Sentence
    heads: Sequence[int] = ()
    relations: Sequence[int] = ()
    tags: Sequence[int] = ()
    brackets: Sequence[tuple[int, int, int]] = ()


@registry.architectures("spacy-absa.BiaffineChartParser.v1")
def build_parser(
    encoder: Model, width: int = 256, depth: int = 2, dropout: float = 0.15, mixed_precision: bool = True
) -> Model:
    build = partial(SyntaxNetwork, width=width, depth=depth, dropout=dropout)
    return with_head(
        "absa_parser", encoder, torch_layer("parser", build, mixed_precision=mixed_precision), _collate
    )


def _collate(items: Sequence[SyntaxItem]) -> SyntaxBatch[np.ndarray]:
    brackets = [(owner, *bracket) for owner, item in enumerate(items) for bracket in item.brackets]
    return SyntaxBatch(
        lengths=np.array([len(item.sentence) for item in items]),
        heads=pad([item.heads for item in items], IGNORED),
        relations=pad([item.relations for item in items], IGNORED),
        tags=pad([item.tags for item in items], IGNORED),
        brackets=np.array(brackets, dtype=np.int64).reshape(-1, 4),
    )
