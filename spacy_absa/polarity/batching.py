"""Items into the arrays that the network reads."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..layers.blocks import IGNORED
from ..layers.head import pad
from .context import Rows
from .graphs import LAYERS, Range, aspect_layers, top_clauses
from .items import GoldClause, PolarityItem
from .network import AspectBatch, ClauseBatch, RelationBatch


def collate(
    items: Sequence[PolarityItem], rows: Sequence[Rows], *, with_terms: bool
) -> tuple[np.ndarray, tuple[AspectBatch, RelationBatch, ClauseBatch]]:
    """The context rows that these items use, and batches whose indices count within those."""
    aspects, relations, clauses = _aspects(items, rows), _relations(rows, with_terms), _clauses(items, rows)
    used = np.unique(
        np.concatenate([aspects.rows.ravel(), relations.term_rows.ravel(), clauses.rows.ravel()])
    )
    return used, (
        aspects._replace(rows=used.searchsorted(aspects.rows)),
        relations._replace(term_rows=used.searchsorted(relations.term_rows)),
        clauses._replace(rows=used.searchsorted(clauses.rows)),
    )


def _spread(ranges: Sequence[Range]) -> tuple[np.ndarray, np.ndarray]:
    """Each range's rows, padded with its last, and its length."""
    starts, ends = np.array(ranges, dtype=np.int64).reshape(-1, 2).T
    lengths = ends - starts
    return np.minimum(starts[:, None] + np.arange(lengths.max(initial=1)), ends[:, None] - 1), lengths


def _aspects(items: Sequence[PolarityItem], rows: Sequence[Rows]) -> AspectBatch:
    owners = [item for item in items for _ in item.aspects]
    starts = chain.from_iterable(own.aspects for own in rows)
    sentence_rows, _ = _spread(
        [(row, row + 1 + len(item.sentence)) for row, item in zip(starts, owners, strict=True)]
    )
    count, words = len(owners), sentence_rows.shape[1] - 1
    groups = np.full((count, LAYERS, words), -1)
    heads, clauses = np.full((2, count, words), -1)
    depths = np.zeros(count, dtype=np.int64)
    labels, opinions = np.full(count, IGNORED), np.full((count, words), IGNORED, dtype=np.float32)
    taught: dict[int, Sequence[float]] = {}
    first = 0
    for item in (item for item in items if item.aspects):
        length, own = len(item.sentence), slice(first, first + len(item.aspects))
        heads[own, :length] = item.heads
        for start, end in top_clauses(item.tree):
            clauses[own, start:end] = start
        for index, aspect in enumerate(item.aspects, first):
            layers = aspect_layers(item.tree, *aspect)
            depths[index] = len(layers)
            for level, layer in enumerate(layers):
                groups[index, level, :length] = [
                    start for start, end in layer.groups for _ in range(start, end)
                ]
        if item.gold:
            labels[own] = item.gold.labels
            for index, known in enumerate(item.gold.opinions, first):
                if known is not None:
                    opinions[index, :length] = 0
                    for start, end in known:
                        opinions[index, start:end] = 1
            for index, each in enumerate(item.gold.taught, first):
                labels[index], taught[index], opinions[index, :length] = IGNORED, each.labels, each.opinions
        first = own.stop
    ranges = np.array([aspect for item in items for aspect in item.aspects], dtype=np.int64).reshape(-1, 2)
    conventions = np.array([item.convention for item in owners], dtype=np.int64)
    probabilities = pad([taught.get(index, ()) for index in range(count)], 0, np.float32) if taught else None
    return AspectBatch(
        sentence_rows, ranges, groups, depths, heads, clauses, conventions, labels, opinions, probabilities
    )


def _relations(rows: Sequence[Rows], with_terms: bool) -> RelationBatch:
    aspect_count = sum(len(own.aspects) for own in rows)
    graphs: list[list[int]] = []
    terms: list[Range] = []
    first = 0
    for own in rows:
        if len(own.aspects) > 1:
            graphs.append([first])
            for aspect, term in enumerate(own.terms, first + 1):
                if with_terms:
                    graphs[-1].append(aspect_count + len(terms))
                    terms.append(term)
                graphs[-1].append(aspect)
        first += len(own.aspects)
    counts = np.array([len(graph) for graph in graphs], dtype=np.int64)
    return RelationBatch(pad(graphs, 0), counts, *_spread(terms))


def _clauses(items: Sequence[PolarityItem], rows: Sequence[Rows]) -> ClauseBatch:
    ranges = [
        (own.sentence + 1 + start, own.sentence + 1 + end)
        for item, own in zip(items, rows, strict=True)
        for start, end in item.clauses
    ]
    golds = [clause for item in items if item.gold for clause in item.gold.clauses]
    labels, *others = np.array(golds, dtype=np.float32).reshape(-1, len(GoldClause._fields)).T.copy()
    return ClauseBatch(*_spread(ranges), labels.astype(np.int64), *others)
