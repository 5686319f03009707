"""Cutting gold Docs into sentences, and joining sentences into longer ones, with their span groups."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Span

from ..annotations import ASPECTS, GOLD_CLAUSES, IMPLICIT, OPINIONS, REQUESTS, set_group
from ..structure.neighbours import passages
from ..structure.sentences import split_sentences

_SPLICED = frozenset({ASPECTS, OPINIONS, IMPLICIT, GOLD_CLAUSES, REQUESTS})
_LONGEST_JOINED = 60  # words
_AGREEING = ([",", "and"], ["and"], [","], [";"])
_CONTRASTING = ([",", "but"], ["but"], [",", "and"], ["and"], [","], [";"])


def as_sentences(doc: Doc) -> Iterator[Doc]:
    sentences = split_sentences(doc)
    if len(sentences) == 1:
        yield doc
    else:
        yield from (_splice([doc[sentence.start : sentence.end]]) for sentence in sentences)


def as_passages(doc: Doc) -> Iterator[Doc]:
    """The shortest parts of a Doc in which each sentence has the neighbours that it is read with."""
    runs = passages(doc)
    if len(runs) == 1:
        yield doc
        return
    for run in runs:
        part = _splice([doc[run[0].start : run[-1].end]])
        for sentence in run[1:]:
            part[sentence.start - run[0].start].is_sent_start = True
        yield part


def join_pairs(docs: Sequence[Doc], share: float, rng: random.Random) -> Iterator[Doc]:
    """The Docs, with about `share` of them joined in twos.

    Most sentences hold one polarity, so a model could learn to ignore which aspect it is asked about.
    """
    waiting = None
    for doc in rng.sample(docs, len(docs)):
        if rng.random() >= share:
            yield doc
        elif waiting is None:
            waiting = doc
        elif len(waiting) + len(doc) > _LONGEST_JOINED:
            yield max(waiting, doc, key=len)
            waiting = min(doc, waiting, key=len)
        else:
            yield _join(waiting, doc, rng)
            waiting = None
    if waiting is not None:
        yield waiting


def _join(first: Doc, second: Doc, rng: random.Random) -> Doc:
    polarities = {span.label_ for doc in (first, second) for span in doc.spans[ASPECTS]}
    link = rng.choice(_CONTRASTING if {"positive", "negative"} <= polarities else _AGREEING)
    end = len(first)
    while end > 1 and not first[end - 1].text.strip(".!? "):
        end -= 1
    spaces = [True] * len(link)
    return _splice([first[:end], Doc(first.vocab, link, spaces)[:], second[:]])


def _splice(parts: Sequence[Span]) -> Doc:
    """One sentence made of these parts. It has the spans that lie wholly within one of them."""
    words: list[str] = []
    spaces: list[bool] = []
    groups: dict[str, list[tuple[int, int, str, str]]] = {}
    attrs: dict[str, Any] = {}
    for number, part in enumerate(parts):
        if spaces:
            spaces[-1] = part[0].text not in {",", ";"}
        shift = len(words) - part.start
        words += [token.text for token in part]
        spaces += [bool(token.whitespace_) for token in part]
        for key in _SPLICED & set(part.doc.spans):
            attrs.setdefault(key, part.doc.spans[key].attrs)
            groups.setdefault(key, []).extend(
                (span.start + shift, span.end + shift, span.label_, span.id_ and f"{span.id_}.{number}")
                for span in part.doc.spans[key]
                if part.start <= span.start and span.end <= part.end
            )
    doc = Doc(parts[0].vocab, words, spaces, sent_starts=[True, *[False] * (len(words) - 1)])
    for key, spans in groups.items():
        set_group(doc, key, (Span(doc, *span[:3], span_id=span[3]) for span in spans), **attrs[key])
    return doc
