"""Turning items into Docs."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..annotations import (
    ASPECT_ID,
    ASPECTS,
    CONSTITUENTS,
    GOLD_CLAUSES,
    IMPLICIT,
    OPINIONS,
    REQUESTS,
    set_group,
)
from .items import AspectItem, CategoryItem, Clause, Item, Offsets, SyntaxItem


def make_doc(nlp: Language, item: Item) -> Doc:
    if isinstance(item, AspectItem):
        return _aspect_doc(nlp, item)
    if isinstance(item, SyntaxItem):
        return _syntax_doc(nlp, item)
    doc = nlp.make_doc(item.text)
    if isinstance(item, CategoryItem):
        doc.cats = dict(item.cats)
    return doc


def _aspect_doc(nlp: Language, item: AspectItem) -> Doc:
    opinions = sorted(item.opinions or (), key=lambda pair: pair[::-1])
    implicit = sorted((item.implicit or {}).items())
    marked = [*item.terms, *(words for _, words in opinions), *(item.implicit or ())]
    doc = _tokenize(nlp, item.text, [*marked, *(each.offsets for each in item.clauses or ())])
    ids = {term: f"{ASPECT_ID}{number}" for number, term in enumerate(sorted(item.terms))}
    attrs: dict[str, object] = {"convention": item.convention, "coverage": item.coverage}
    if item.variant_of is not None:
        attrs["variant_of"] = item.variant_of
    if item.kinds is not None:
        attrs["kinds"] = item.kinds
    if item.line is not None:
        attrs["line"] = item.line
    set_group(doc, ASPECTS, (_span(doc, term, item.terms[term], ids[term]) for term in ids), **attrs)
    if item.opinions is not None:
        set_group(doc, OPINIONS, (_span(doc, words, span_id=ids[term]) for term, words in opinions))
    if item.implicit is not None:
        set_group(doc, IMPLICIT, (_span(doc, words, polarity) for words, polarity in implicit))
    if item.clauses is not None:
        _set_clauses(doc, item.clauses)
    return doc


def _set_clauses(doc: Doc, clauses: Sequence[Clause]) -> None:
    spans = [_span(doc, each.offsets, each.polarity) for each in clauses]
    for span, clause in zip(spans, clauses, strict=True):
        span.kb_id_ = clause.category
    set_group(doc, GOLD_CLAUSES, spans)
    set_group(doc, REQUESTS, (_span(doc, each.offsets) for each in clauses if each.is_request))


def _tokenize(nlp: Language, text: str, spans: Iterable[Offsets]) -> Doc:
    """Tokenise as usual, then split any token that a span starts or ends inside."""
    doc = nlp.make_doc(text)
    edges = sorted({edge for span in spans for edge in span})
    words: list[str] = []
    spaces: list[bool] = []
    for token in doc:
        start, end = token.idx, token.idx + len(token)
        cuts = [edge for edge in edges if start < edge < end]
        words += [text[left:right] for left, right in pairwise([start, *cuts, end])]
        spaces += [False] * len(cuts) + [bool(token.whitespace_)]
    return doc if len(words) == len(doc) else Doc(nlp.vocab, words=words, spaces=spaces)


def _span(doc: Doc, offsets: Offsets, label: str = "", span_id: str = "") -> Span:
    span = doc.char_span(*offsets, label=label, span_id=span_id)
    assert span is not None, "_tokenize puts a token boundary at every edge"
    return span


def _syntax_doc(nlp: Language, item: SyntaxItem) -> Doc:
    if item.constituents is None:
        return Doc(nlp.vocab, item.words, item.spaces, tags=item.tags, heads=item.heads, deps=item.deps)
    doc = Doc(nlp.vocab, item.words, item.spaces, tags=item.tags)
    for token in doc:
        token.is_sent_start = token.i == 0
    set_group(doc, CONSTITUENTS, (Span(doc, start, end, label) for start, end, label in item.constituents))
    return doc
