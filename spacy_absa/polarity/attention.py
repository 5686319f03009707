"""Graph attention: the layer, and the hierarchical stack of them."""

from itertools import cycle
from typing import cast

import numpy as np
from onnx import TensorProto
from torch import Tensor, nn
from torch.nn import functional

from ..layers.lowering import Lowered, lower_layers
from ..layers.runtime import Graph

_UNHEARD = np.float32(-1e9)


class GraphAttention(Lowered):
    """Multi-head attention over each node's neighbours, then a feed-forward layer."""

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, width),
            nn.GELU(),
            nn.Dropout(dropout),
            nn.Linear(width, width),
        )

    def forward(self, nodes: Tensor, graph: Tensor) -> Tensor:
        """(graphs, nodes, width), (graphs, nodes, nodes) -> (graphs, nodes, width)."""
        if self.is_lowered_for(nodes):
            return self.run(nodes=nodes, edges=graph[:, None])
        queries, keys, values = self.project(nodes).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        heard = functional.scaled_dot_product_attention(queries, keys, values, graph[:, None])
        nodes = nodes + self.merge(heard.transpose(1, 2).flatten(2))
        return nodes + self.feed_forward(nodes)

    def lower(self, graph: Graph) -> str:
        nodes = graph.input("nodes", np.float32, ["graphs", "size", self.merge.in_features])
        edges = graph.input("edges", np.bool_, ["graphs", 1, "size", "size"])
        shape, rows = graph.op("Shape", nodes), graph.op("Flatten", nodes, axis=2)
        norm, project = cast(tuple[nn.LayerNorm, nn.Linear], self.project)
        normal = graph.normalize(rows, norm)
        heard = graph.op(
            "com.microsoft.MultiHeadAttention",
            *(graph.op("Reshape", graph.product(normal, each), shape) for each in project.weight.chunk(3)),
            project.bias,
            "",  # no padding mask
            graph.op("Mul", graph.op("Cast", graph.op("Not", edges), to=TensorProto.FLOAT), _UNHEARD),
            num_heads=self.heads,
        )
        rows = graph.op("Add", rows, graph.linear(graph.op("Flatten", heard, axis=2), self.merge))
        return graph.op("Reshape", graph.op("Add", rows, lower_layers(graph, self.feed_forward, rows)), shape)


class HierarchicalAttention(nn.Module):
    """Stacked HGAT blocks. Each block climbs the tree, with an attention layer for each of its layers."""

    def __init__(self, width: int, *, blocks: int, layers: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(GraphAttention(width, heads, dropout) for _ in range(blocks * layers))

    def forward(self, words: Tensor, graphs: Tensor, depths: Tensor) -> Tensor:
        """`graphs` is (aspects, layers, words, words); `depths` is how many layers each aspect has."""
        reaching = [(level < depths).nonzero()[:, 0] for level in range(graphs.shape[1])]
        levels = [(rows, graphs[rows, level]) for level, rows in enumerate(reaching)]
        for layer, (rows, graph) in zip(self.layers, cycle(levels)):
            if len(rows) == len(words):
                words = layer(words, graph).to(words.dtype)
            elif len(rows):
                words = words.index_copy(0, rows, layer(words[rows], graph))
        return words
