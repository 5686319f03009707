"""The registered architecture of `absa_polarity`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, get_args

from spacy.util import registry
from thinc.api import Model

from ..layers.bridge import torch_layer
from ..layers.head import as_wide_as, head_groups
from ..layers.precedents import precedents_of
from .adjacency import WITH_CONSTITUENTS, WITH_DEPENDENCIES, WITH_TERMS, Relations, Syntax
from .batching import collate
from .context import skip_terms
from .items import PolarityItem
from .network import BiSynGAT, Logits
from .precedents import follow_all, item_keys
from .views import View

_GRAPH_WORDS = 4096  # in one call of the head; each takes about 10 kB


@registry.architectures("spacy-absa.BiSynGAT.v1")
def build_bisyn_gat(
    context: Model,
    syntax: Syntax = "conditional_sum",
    relations: Relations = "aspect_context",
    width: int = 128,
    blocks: int = 2,
    relation_depth: int = 2,
    heads: int = 4,
    opinions: bool = True,
    clauses: bool = True,
    dropout: float = 0.1,
    mixed_precision: bool = True,
) -> Model:
    """Maps each `PolarityItem` to its `Logits` or, in training, all of them to their loss."""
    return build_bisyn_gat_v2(
        context,
        syntax,
        relations,
        width,
        blocks,
        relation_depth,
        heads,
        opinions,
        clauses,
        dropout,
        mixed_precision,
        view="none",
        requests=False,
        outer_dropout=dropout,
    )


@registry.architectures("spacy-absa.BiSynGAT.v2")
def build_bisyn_gat_v2(
    context: Model,
    syntax: Syntax = "conditional_sum",
    relations: Relations = "aspect_context",
    width: int = 128,
    blocks: int = 2,
    relation_depth: int = 2,
    heads: int = 4,
    opinions: bool = True,
    clauses: bool = True,
    dropout: float = 0.1,
    mixed_precision: bool = True,
    view: View = "attention",
    requests: bool = True,
    outer_dropout: float = 0.1,
) -> Model:
    """As v1, with a `view` of the encoder's whole vectors for the classifier, and a head for `requests`.

    `dropout` is that within the graph layers, and `outer_dropout` that of their input and the classifier's.
    """
    if requests and not clauses:
        raise ValueError("requests needs clauses. Set both to true, or requests to false.")
    for name, value, kind in (
        ("syntax", syntax, Syntax),
        ("relations", relations, Relations),
        ("view", view, View),
    ):
        if value not in get_args(kind):
            raise ValueError(f"{name} is {value!r}, and must be one of: {', '.join(get_args(kind))}.")
    if width % heads:
        raise ValueError(f"width is {width}, and must be a multiple of heads, which is {heads}.")
    # Only the graph layers pair words with one aspect.
    opinions = opinions and syntax != "none"
    if relations not in WITH_TERMS:
        skip_terms(context)
    build = partial(
        BiSynGAT,
        width=width,
        syntax=syntax,
        relations=relations,
        blocks=blocks,
        relation_depth=relation_depth,
        heads=heads,
        opinions=opinions,
        clauses=clauses,
        dropout=dropout,
        view=view,
        requests=requests,
        outer_dropout=outer_dropout,
    )
    head = torch_layer("bisyn_gat", build, mixed_precision=mixed_precision)
    attrs = {
        "reads_constituents": syntax in WITH_CONSTITUENTS,
        "reads_dependencies": syntax in WITH_DEPENDENCIES,
        "reads_terms": relations in WITH_TERMS,
        "finds_opinions": opinions,
        "judges_clauses": clauses,
    } | ({"finds_requests": True} if requests else {})
    refs: dict[str, Model | None] = {"context": context, "head": head}
    return Model("absa_bisyn_gat", _forward, layers=[context, head], refs=refs, attrs=attrs)


def _forward(model: Model, items: Sequence[PolarityItem], is_train: bool) -> tuple[Any, Callable]:
    context, head = model.layers
    if not items:
        return [], lambda _: []
    (vectors, rows), backprop_context = context(items, is_train)
    vectors, backprop_context = as_wide_as(head, vectors, backprop_context)
    predictions: dict[int, Logits] = {}
    loss, callbacks = 0.0, []
    for group in head_groups(items) if is_train else _bounded_groups(items):
        members = [items[index] for index in group]
        used, batches = collate(
            members, [rows[index] for index in group], with_terms=model.attrs["reads_terms"]
        )
        used = model.ops.xp.asarray(used)
        output, callback = head((vectors[used], *batches), is_train)
        if is_train:
            loss += output
            callbacks.append((used, callback))
        else:
            predictions.update(zip(group, _split(output, members), strict=True))

    def backprop(d_loss: float) -> list:
        d_vectors = model.ops.alloc2f(*vectors.shape)
        for used, callback in callbacks:
            d_vectors[used] += callback(d_loss)
        backprop_context(d_vectors)
        return []

    if is_train:
        return loss, backprop
    logits = [predictions[index] for index in range(len(items))]
    if precedents := precedents_of(head):
        in_memory = model.ops.to_numpy(vectors)
        keys = [item_keys(in_memory, item, own) for item, own in zip(items, rows, strict=True)]
        logits = follow_all(precedents, logits, keys)
    return logits, backprop


def _bounded_groups(items: Sequence[PolarityItem]) -> Iterator[list[int]]:
    """The graph layers read a sentence once for each aspect, so a list of nouns needs smaller groups."""
    for group in head_groups(items):
        part: list[int] = []
        aspects = 0
        for index in group:  # the shortest first
            item = items[index]
            if part and (aspects + len(item.aspects)) * len(item.sentence) > _GRAPH_WORDS:
                yield part
                part, aspects = [], 0
            part.append(index)
            aspects += len(item.aspects)
        yield part


def _split(logits: Logits, items: Sequence[PolarityItem]) -> Iterator[Logits]:
    aspects = clauses = slice(0, 0)
    for item in items:
        aspects = slice(aspects.stop, aspects.stop + len(item.aspects))
        clauses = slice(clauses.stop, clauses.stop + len(item.clauses))
        opinions = logits.opinions[aspects, : len(item.sentence)]
        yield Logits(logits.aspects[aspects], opinions, logits.clauses[clauses], logits.requests[clauses])
