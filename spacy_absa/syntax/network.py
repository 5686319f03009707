"""A biaffine dependency parser (Dozat and Manning 2017) and a span chart, over one BiLSTM."""

from typing import Generic, NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..layers.blocks import IGNORED, WORDS_PER_LOSS, Array, length_mask, projection
from ..layers.lowering import Dense, Lowered
from ..layers.runtime import Graph
from .decoders import best_brackets, best_dependencies


class SyntaxBatch(NamedTuple, Generic[Array]):
    """Padded sentences. Outside training, only their lengths are read."""

    lengths: Array  # (sentences,)
    heads: Array  # (sentences, words): 0 for the root, else 1 + position; IGNORED where unknown
    relations: Array  # (sentences, words)
    tags: Array  # (sentences, words)
    brackets: Array  # (brackets, 4): sentence, start, end, label


class Parse(NamedTuple):
    """Both trees of a sentence, with labels as indices."""

    heads: list[int]  # the root has -1
    relations: list[int]
    brackets: list[tuple[int, int, int]]  # start, end, label; parents first


class BiLSTM(Lowered):
    """Reverses each sentence within its own length, which is faster than packing and as blind to padding."""

    def __init__(self, *, width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.forwards = nn.ModuleList(nn.LSTM(width, width // 2, batch_first=True) for _ in range(depth))
        self.backwards = nn.ModuleList(nn.LSTM(width, width // 2, batch_first=True) for _ in range(depth))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(depth))
        self.dropout = nn.Dropout(dropout)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """(sentences, words, width) -> the same."""
        if self.is_lowered_for(words):
            return self.run(words=words, lengths=lengths.int())
        rows = torch.arange(len(words), device=words.device)[:, None]
        mirror = (lengths[:, None] - 1 - torch.arange(words.shape[1], device=words.device)).clamp(min=0)
        for forwards, backwards, norm in zip(self.forwards, self.backwards, self.norms, strict=True):
            # On CUDA, autocast gives cuDNN's LSTM fp16 whatever was asked for, and no gradient is scaled.
            with torch.autocast("cuda", enabled=False):
                words = words.float() if words.is_cuda else words
                ahead, back = forwards(words)[0], backwards(words[rows, mirror])[0]
            states = torch.cat([ahead, back[rows, mirror]], dim=-1)
            words = norm(words + self.dropout(states))
        return words

    def lower(self, graph: Graph) -> str:
        words = graph.op("Transpose", graph.input("words", np.float32, ["n", "m", "width"]), perm=[1, 0, 2])
        lengths = graph.input("lengths", np.int32, ["n"])
        for *both, norm in zip(self.forwards, self.backwards, self.norms, strict=True):
            weights, recurrent, *biases = (
                torch.stack([_in_onnx_order(getattr(lstm, name)) for lstm in both])
                for name in ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0")
            )
            inputs = words, weights, recurrent, torch.cat(biases, dim=1), lengths
            states = graph.op("LSTM", *inputs, direction="bidirectional", hidden_size=recurrent.shape[2])
            states = graph.op("Reshape", graph.op("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, -1])
            words = graph.normalize(graph.op("Add", words, states), cast(nn.LayerNorm, norm))
        return graph.op("Transpose", words, perm=[1, 0, 2])


def _in_onnx_order(gates: Tensor) -> Tensor:
    entry, forget, cell, output = gates.chunk(4)
    return torch.cat([entry, output, forget, cell])


class Biaffine(nn.Module):
    """score(i, j) = [f(x_i); 1]ᵀ W [g(y_j); 1]"""

    def __init__(self, *, input_width: int, width: int) -> None:
        super().__init__()
        self.first = Dense(nn.Linear(input_width, width), nn.GELU(), nn.Linear(width, width + 1))
        self.second = Dense(nn.Linear(input_width, width), nn.GELU())
        self.scale = width**-0.25

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        """(sentences, m, width), (sentences, n, width) -> (sentences, m, n)."""
        second = functional.pad(self.second(second), (0, 1), value=1.0)
        return (self.first(first) @ second.mT).float() * self.scale


def _labeller(input_width: int, width: int, labels: int) -> nn.Module:
    return Dense(nn.Linear(input_width, width), nn.GELU(), nn.Linear(width, labels))


class SyntaxNetwork(nn.Module):
    """From word vectors to a dependency tree and labelled brackets."""

    def __init__(
        self,
        *,
        input_width: int,
        width: int,
        depth: int,
        dropout: float,
        relations: int,
        phrases: int,
        tags: int,
    ) -> None:
        super().__init__()
        self.project = projection(input_width, width, dropout)
        self.lstm = BiLSTM(width=width, depth=depth, dropout=dropout)
        self.root = nn.Parameter(torch.randn(1, 1, width))
        self.edge = nn.Parameter(torch.randn(1, 1, width))
        self.arcs = Biaffine(input_width=width, width=width * 3 // 4)
        self.relations = _labeller(2 * width, width, relations)
        self.spans = Biaffine(input_width=2 * width, width=width * 3 // 4)
        self.phrases = _labeller(4 * width, width, phrases)
        self.tags = nn.Linear(width, tags)  # only a second task, which both trees gain from

    def forward(self, vectors: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """(sentences, 1 + words, input_width) -> words, the root and the words, and the gaps around words."""
        words = self.lstm(self.project(vectors[:, 1:]), lengths)
        edge = self.edge.expand(len(words), -1, -1)
        inside = length_mask(lengths, words.shape[1] + 1)[..., None]
        after = torch.where(inside, torch.cat([words, edge], dim=1), edge)
        gaps = torch.cat([torch.cat([edge, words], dim=1), after], dim=-1)
        return words, torch.cat([self.root.expand(len(words), -1, -1), words], dim=1), gaps

    def loss(self, vectors: Tensor, batch: SyntaxBatch[Tensor]) -> Tensor:
        words, candidates, gaps = self(vectors, batch.lengths)
        total = 0.5 * _cross_entropy(self.tags(words), batch.tags)

        parsed = (batch.heads != IGNORED).any(dim=1)
        if parsed.any():
            words, candidates, heads = words[parsed], candidates[parsed], batch.heads[parsed]
            total = total + _cross_entropy(self._arc_scores(words, candidates, batch.lengths[parsed]), heads)
            relations = self._relation_scores(words, candidates, heads.clamp(min=0))
            total = total + _cross_entropy(relations, batch.relations[parsed])

        if len(batch.brackets):
            owners, starts, ends, labels = batch.brackets.unbind(dim=1)
            total = total + _cross_entropy(self._phrase_scores(gaps, owners, starts, ends), labels)
            bracketed, owners = owners.unique(return_inverse=True)
            scores = self.spans(gaps[bracketed], gaps[bracketed])
            gold = torch.zeros_like(scores).index_put_((owners, starts, ends), scores.new_ones(()))
            possible = (
                length_mask(batch.lengths[bracketed] + 1, scores.shape[1])[:, None].expand_as(gold).triu(1)
            )
            total = total + functional.binary_cross_entropy_with_logits(
                scores, gold, possible, reduction="sum"
            )
        return total / WORDS_PER_LOSS

    def predict(self, vectors: Tensor, batch: SyntaxBatch[Tensor]) -> list[Parse]:
        words, candidates, gaps = self(vectors, batch.lengths)
        lengths = batch.lengths.cpu().numpy()
        arcs = self._arc_scores(words, candidates, batch.lengths).log_softmax(dim=-1)
        heads = best_dependencies(arcs.cpu().numpy(), lengths)
        relations = self._relation_scores(words, candidates, torch.from_numpy(heads + 1).to(words.device))

        trees = best_brackets(self.spans(gaps, gaps).cpu().numpy(), lengths)
        spans = np.array([(owner, *span) for owner, tree in enumerate(trees) for span in tree])
        labels = iter(
            self._phrase_scores(gaps, *torch.from_numpy(spans).to(gaps.device).T).argmax(-1).tolist()
        )
        return [
            Parse(own_heads[:length], own_relations[:length], [(*span, next(labels)) for span in tree])
            for own_heads, own_relations, tree, length in zip(
                heads.tolist(), relations.argmax(-1).tolist(), trees, lengths.tolist(), strict=True
            )
        ]

    def _arc_scores(self, words: Tensor, candidates: Tensor, lengths: Tensor) -> Tensor:
        inside = length_mask(lengths + 1, candidates.shape[1])[:, None]
        return self.arcs(words, candidates).masked_fill(~inside, -1e4)

    def _relation_scores(self, words: Tensor, candidates: Tensor, heads: Tensor) -> Tensor:
        rows = torch.arange(len(words), device=words.device)[:, None]
        return self.relations(torch.cat([words, candidates[rows, heads]], dim=-1))

    def _phrase_scores(self, gaps: Tensor, owners: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        return self.phrases(torch.cat([gaps[owners, starts], gaps[owners, ends]], dim=-1))


def _cross_entropy(scores: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(scores.flatten(0, -2), labels.flatten(), reduction="sum")
