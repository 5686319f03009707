"""The adjacency matrices of BiSyn-GAT+ and its variants. Entry (i, j) is true if node i attends to node j."""

from typing import Literal

import torch
from torch import Tensor

from ..layers.blocks import length_mask

Syntax = Literal["none", "dependency", "constituency", "product", "sum", "conditional_sum"]
Relations = Literal[
    "none", "aspect_context", "aspect_context_undirected", "adjacent", "bi_adjacent", "global"
]

WITH_DEPENDENCIES = frozenset({"dependency", "product", "sum", "conditional_sum"})
WITH_CONSTITUENTS = frozenset({"constituency", "product", "sum", "conditional_sum"})
WITH_TERMS = frozenset({"aspect_context", "aspect_context_undirected"})


def word_graphs(syntax: Syntax, groups: Tensor, heads: Tensor, clauses: Tensor, aspect: Tensor) -> Tensor:
    """Each aspect's graph for each layer, (aspects, layers, words, words).

    `groups` (aspects, layers, words) numbers each word's phrase, with -1 for padding. The rest are
    (aspects, words): each word's head, its top-level clause or -1, and whether it is in the aspect.
    """
    phrases = groups[..., :, None] == groups[..., None, :]
    if syntax == "constituency":
        return phrases
    words = torch.arange(heads.shape[1], device=heads.device)
    arcs = heads[:, :, None] == words
    if syntax == "conditional_sum":
        own, other = clauses[:, :, None], clauses[:, None, :]
        arcs = arcs & ((own == other) | (own < 0) | (other < 0))
    within_aspect = aspect[:, :, None] & aspect[:, None, :]
    dependencies = (arcs | arcs.mT | within_aspect | (words[:, None] == words))[:, None]
    if syntax == "dependency":
        return dependencies.expand_as(phrases)
    return phrases & dependencies if syntax == "product" else phrases | dependencies


def relation_graphs(relations: Relations, counts: Tensor, size: int) -> list[Tensor]:
    """One graph, or one for each direction, (sentences, size, size). `counts` is each sentence's nodes.

    The nodes are the aspects in order, with a segmentation term between each two in the variants that
    have terms. The first direction leads from the 1st, 3rd, 5th... aspect to its neighbours.
    """
    nodes = torch.arange(size, device=counts.device)
    reader, source = nodes[:, None], nodes[None, :]
    neighbours = (reader - source).abs() == 1
    if relations == "global":
        graphs = [torch.ones_like(neighbours)]
    elif relations == "bi_adjacent":
        forward = neighbours & (source % 2 == 0)
        graphs = [forward, forward.T]
    elif relations == "aspect_context":
        forward = neighbours & ((source % 4 == 0) | (reader % 4 == 2))
        graphs = [forward, forward.T]
    else:
        graphs = [neighbours]
    real = length_mask(counts, size)
    return [(graph & real[:, :, None] & real[:, None, :]) | (reader == source) for graph in graphs]
