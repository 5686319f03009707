"""BiSyn-GAT+, with heads for opinion words and for the polarity of whole clauses."""

from typing import Any, Generic, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..annotations import CONVENTIONS
from ..layers.blocks import IGNORED, Array, length_mask, masked_mean, projection
from .adjacency import WITH_CONSTITUENTS, WITH_TERMS, Relations, Syntax, relation_graphs, word_graphs
from .attention import GraphAttention, HierarchicalAttention
from .graphs import LAYERS
from .views import VIEWS, View

_ASPECTS_PER_LOSS = 20
_CLAUSES_PER_LOSS = 60
_REQUESTS_PER_LOSS = 20
_OPINION_WORDS_PER_LOSS = 100
_REQUEST_PRIOR = -3.0  # in logits: about one clause in twenty
_FARTHEST = 12  # words from the aspect; those beyond share a position


class AspectBatch(NamedTuple, Generic[Array]):
    """Aspects, each with the graphs of its sentence."""

    rows: Array  # (aspects, 1 + words): the vectors of each aspect's sentence, its summary first
    ranges: Array  # (aspects, 2)
    groups: Array  # (aspects, layers, words)
    depths: Array  # (aspects,)
    heads: Array  # (aspects, words)
    clauses: Array  # (aspects, words)
    conventions: Array  # (aspects,)
    labels: Array  # (aspects,)
    opinions: Array  # (aspects, words): the probability of being an opinion word, or IGNORED
    probabilities: Array | None  # (aspects, labels): a teacher's, for the aspects whose label is IGNORED


class RelationBatch(NamedTuple, Generic[Array]):
    """The sentences that have several aspects."""

    nodes: Array  # (sentences, nodes): indices of aspects and, counting on from those, of terms
    counts: Array  # (sentences,)
    term_rows: Array  # (terms, words)
    term_lengths: Array  # (terms,)


class ClauseBatch(NamedTuple, Generic[Array]):
    """Clauses, padded to the longest."""

    rows: Array  # (clauses, words)
    lengths: Array  # (clauses,)
    labels: Array  # (clauses,)
    weights: Array  # (clauses,)
    requests: Array  # (clauses,): 1 or 0
    request_weights: Array  # (clauses,)


class Logits(NamedTuple):
    aspects: np.ndarray  # (aspects, labels)
    opinions: np.ndarray  # (aspects, words)
    clauses: np.ndarray  # (clauses, labels)
    requests: np.ndarray  # (clauses,)


class IntraContext(nn.Module):
    """Reads each aspect's sentence through its graphs."""

    def __init__(
        self,
        input_width: int,
        width: int,
        *,
        syntax: Syntax,
        blocks: int,
        heads: int,
        dropout: float,
        outer_dropout: float,
    ) -> None:
        super().__init__()
        self.syntax = syntax
        self.project = projection(input_width, width, outer_dropout)
        if syntax != "none":
            # A shared encoder was not told which word is the aspect. Positions tell the graph layers.
            self.positions = nn.Embedding(2 * _FARTHEST + 1, width)
            nn.init.normal_(self.positions.weight, std=0.3)
            self.graph = HierarchicalAttention(
                width, blocks=blocks, layers=LAYERS, heads=heads, dropout=dropout
            )

    def forward(self, vectors: Tensor, batch: AspectBatch[Tensor]) -> tuple[Tensor, Tensor]:
        """Each aspect's vector (aspects, 2 * width), and its words' (aspects, words, width)."""
        context = functional.embedding(batch.rows, self.project(vectors).float())
        summary, words = context[:, 0], context[:, 1:]
        places = torch.arange(words.shape[1], device=words.device)
        distances = places - places.clamp(batch.ranges[:, :1], batch.ranges[:, 1:] - 1)
        in_aspect = distances == 0
        target = masked_mean(words, in_aspect)
        if self.syntax != "none":
            graphs = word_graphs(self.syntax, batch.groups, batch.heads, batch.clauses, in_aspect)
            depths = (
                batch.depths if self.syntax in WITH_CONSTITUENTS else torch.full_like(batch.depths, LAYERS)
            )
            words = words + self.positions(distances.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST)
            words = self.graph(words, graphs, depths)
            target = target + masked_mean(words, in_aspect)
        return torch.cat([target, summary], dim=-1), words


class InterContext(nn.Module):
    """Lets the aspects of a sentence inform each other."""

    def __init__(
        self,
        input_width: int,
        width: int,
        *,
        relations: Relations,
        depth: int,
        heads: int,
        dropout: float,
        outer_dropout: float,
    ) -> None:
        super().__init__()
        self.relations = relations
        self.layers = nn.ModuleList(GraphAttention(width, heads, dropout) for _ in range(depth))
        # Aspects that touch have no term. Their zero vector becomes the projection's bias, which is learnt.
        self.project_term = projection(input_width, width, outer_dropout) if relations in WITH_TERMS else None

    def forward(self, vectors: Tensor, aspects: Tensor, batch: RelationBatch[Tensor]) -> Tensor:
        """The aspects' vectors, with what their relations add."""
        if not len(batch.counts):
            return aspects
        table = aspects
        if self.project_term is not None:
            mask = length_mask(batch.term_lengths, batch.term_rows.shape[1])
            table = torch.cat([aspects, self.project_term(masked_mean(vectors[batch.term_rows], mask))])
        nodes = table[batch.nodes]
        graphs = relation_graphs(self.relations, batch.counts, nodes.shape[1])
        related, graph = nodes.repeat(len(graphs), 1, 1), torch.cat(graphs)
        for layer in self.layers:
            related = layer(related, graph)
        added = (related.unflatten(0, (len(graphs), -1)) - nodes).sum(0)
        is_aspect = length_mask(batch.counts, nodes.shape[1]) & (batch.nodes < len(aspects))
        return aspects.index_add(0, batch.nodes[is_aspect], added[is_aspect])


class ClauseClassifier(nn.Module):
    """Labels a clause from an attention over its words."""

    def __init__(self, input_width: int, width: int, labels: int, dropout: float) -> None:
        super().__init__()
        self.project = projection(input_width, width, dropout)
        self.attend = nn.Linear(width, 1, bias=False)
        self.output = nn.Linear(width, labels)

    def forward(self, vectors: Tensor, batch: ClauseBatch[Tensor]) -> Tensor:
        words = functional.embedding(batch.rows, self.project(vectors).float())
        mask = length_mask(batch.lengths, words.shape[1])[..., None]
        return self.output((self.attend(words).masked_fill(~mask, -torch.inf).softmax(1) * words).sum(1))


class BiSynGAT(nn.Module):
    """o = classifier([intra-context + inter-context; view]), with an output for each convention."""

    def __init__(
        self,
        *,
        input_width: int,
        labels: int,
        width: int,
        syntax: Syntax,
        relations: Relations,
        blocks: int,
        relation_depth: int,
        heads: int,
        opinions: bool,
        clauses: bool,
        dropout: float,
        view: View = "none",
        requests: bool = False,
        outer_dropout: float | None = None,
    ) -> None:
        super().__init__()
        self.labels = labels
        outer_dropout = dropout if outer_dropout is None else outer_dropout
        self.intra = IntraContext(
            input_width,
            width,
            syntax=syntax,
            blocks=blocks,
            heads=heads,
            dropout=dropout,
            outer_dropout=outer_dropout,
        )
        self.inter = None
        if relations != "none":
            self.inter = InterContext(
                input_width,
                2 * width,
                relations=relations,
                depth=relation_depth,
                heads=heads,
                dropout=dropout,
                outer_dropout=outer_dropout,
            )
        self.norm = nn.Sequential(nn.LayerNorm(2 * width), nn.Dropout(outer_dropout))
        self.view = VIEWS[view](input_width, outer_dropout) if view != "none" else None
        seen = 2 * width + (self.view.width if self.view else 0)
        self.output = nn.Linear(seen, labels)
        # Each convention corrects the common output, so one that had no training data is still usable.
        self.corrections = nn.Linear(seen, len(CONVENTIONS) * labels)
        nn.init.zeros_(self.corrections.weight)
        nn.init.zeros_(self.corrections.bias)
        self.opinion = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 1)) if opinions else None
        self.clause = ClauseClassifier(input_width, width, labels, dropout) if clauses else None
        self.request = ClauseClassifier(input_width, width, 1, dropout) if requests else None
        if self.request is not None:
            nn.init.constant_(self.request.output.bias, _REQUEST_PRIOR)

    def forward(
        self,
        vectors: Tensor,
        aspects: AspectBatch[Tensor],
        relations: RelationBatch[Tensor],
        clauses: ClauseBatch[Tensor],
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The tensors of `Logits`. `vectors` is (rows, input_width), and the batches index its rows."""
        polarity = clause_polarity = vectors.new_zeros(0, self.labels)
        opinions = vectors.new_full(aspects.heads.shape, -torch.inf)
        if len(aspects.rows):
            states, words = self.intra(vectors, aspects)
            states = self.norm(states if self.inter is None else self.inter(vectors, states, relations))
            if self.view is not None:
                places = torch.arange(words.shape[1], device=words.device)
                in_aspect = (aspects.ranges[:, :1] <= places) & (places < aspects.ranges[:, 1:])
                is_word = aspects.rows[:, 1:] != aspects.rows[:, :-1]  # padding repeats the last row
                states = torch.cat([states, self.view(vectors, aspects.rows, in_aspect, is_word)], dim=-1)
            corrections = self.corrections(states).unflatten(-1, (len(CONVENTIONS), -1))
            own = corrections.take_along_dim(aspects.conventions[:, None, None], dim=1)[:, 0]
            polarity = self.output(states) + own
            if self.opinion is not None:
                opinions = self.opinion(words)[..., 0]
        if self.clause is not None and len(clauses.rows):
            clause_polarity = self.clause(vectors, clauses)
        requests = vectors.new_full(clauses.lengths.shape, -torch.inf)
        if self.request is not None and len(clauses.rows):
            requests = self.request(vectors, clauses)[:, 0]
        return polarity.float(), opinions.float(), clause_polarity.float(), requests.float()

    def loss(
        self,
        vectors: Tensor,
        aspects: AspectBatch[Tensor],
        relations: RelationBatch[Tensor],
        clauses: ClauseBatch[Tensor],
    ) -> Tensor:
        polarity, opinions, clause_polarity, requests = self(vectors, aspects, relations, clauses)
        loss = functional.cross_entropy(polarity, aspects.labels, reduction="sum") / _ASPECTS_PER_LOSS
        if aspects.probabilities is not None:
            taught = functional.cross_entropy(polarity, aspects.probabilities, reduction="sum")
            loss = loss + taught / _ASPECTS_PER_LOSS
        if self.opinion is not None:
            known = aspects.opinions != IGNORED
            errors = functional.binary_cross_entropy_with_logits(
                opinions[known], aspects.opinions[known].float(), reduction="sum"
            )
            loss = loss + errors / _OPINION_WORDS_PER_LOSS
        if self.request is not None:
            errors = functional.binary_cross_entropy_with_logits(
                requests, clauses.requests, clauses.request_weights, reduction="sum"
            )
            loss = loss + errors / _REQUESTS_PER_LOSS
        errors = functional.cross_entropy(clause_polarity, clauses.labels, reduction="none")
        return loss + (errors * clauses.weights).sum() / _CLAUSES_PER_LOSS

    def predict(self, vectors: Tensor, *batches: Any) -> Logits:
        return Logits(*(each.cpu().numpy() for each in self(vectors, *batches)))
