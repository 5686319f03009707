"""Reading and writing a sentence's two trees on the Doc, whichever parser made them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD
from spacy.tokens import Doc, Token

from ..annotations import CONSTITUENTS, set_group
from .sentences import Sentence
from .tree import Bracket, Phrase, build_tree


class Dependencies(NamedTuple):
    """A sentence's dependency tree."""

    heads: Sequence[int]  # word positions in the sentence; the root has -1
    labels: Sequence[str]


def write_dependencies(doc: Doc, sentences: Sequence[Sentence], parses: Iterable[Dependencies]) -> None:
    """Set heads and labels, and with them the sentence boundaries. Other tokens hang from a word."""
    if not len(doc):
        return
    strings = doc.vocab.strings
    is_word = np.zeros(len(doc), dtype=bool)
    for sentence in sentences:
        is_word[sentence.tokens] = True
    indices = np.arange(len(doc))
    heads = np.maximum.accumulate(np.where(is_word, indices, is_word.argmax()))
    for previous, sentence in pairwise(sentences):
        index = sentence.start - 1
        while index >= previous.end and _opens_next_word(doc[index]):
            heads[index] = sentence.start
            index -= 1
    labels = np.full(len(doc), strings.add("dep"), dtype=np.uint64)
    for sentence, parse in zip(sentences, parses, strict=True):
        local = np.asarray(parse.heads)
        heads[sentence.tokens] = np.where(local < 0, sentence.tokens, sentence.tokens[local])
        labels[sentence.tokens] = np.array([strings.add(label) for label in parse.labels], dtype=np.uint64)
    labels[heads == indices] = strings.add("ROOT")
    columns: Any = np.stack([(heads - indices).astype(np.uint64), labels], axis=1)
    doc.from_array([HEAD, DEP], columns)


def _opens_next_word(markup: Token) -> bool:
    return not (markup.is_space or markup.whitespace_ or markup.lower_.startswith(("</", "<br", "<hr", "&")))


def write_constituents(doc: Doc, sentences: Sequence[Sentence], trees: Iterable[Iterable[Bracket]]) -> None:
    """Set the constituents. Of two brackets over the same words, the parent must come first."""
    spans = [
        sentence.span(*bracket)
        for sentence, brackets in zip(sentences, trees, strict=True)
        for bracket in sorted(brackets, key=lambda bracket: (bracket.start, -bracket.end))
    ]
    set_group(doc, CONSTITUENTS, spans)


def read_heads(doc: Doc, sentences: Sequence[Sentence]) -> list[np.ndarray]:
    """Each word's head position; -1 for a root and for a head outside the sentence's words."""
    offsets = doc.to_array(HEAD).astype(np.int64)
    found = []
    for sentence in sentences:
        targets = sentence.tokens + offsets[sentence.tokens]
        positions = sentence.tokens.searchsorted(targets).clip(max=len(sentence) - 1)
        inside = (sentence.tokens[positions] == targets) & (targets != sentence.tokens)
        found.append(np.where(inside, positions, -1))
    return found


def read_brackets(doc: Doc, sentences: Sequence[Sentence]) -> list[list[Bracket]]:
    """Each sentence's constituents. One that crosses a boundary is clipped to each side of it."""
    found: list[list[Bracket]] = [[] for _ in sentences]
    spans = [(span.start, span.end, span.label_) for span in doc.spans.get(CONSTITUENTS, [])]
    if not spans or not sentences:
        return found
    tokens = np.concatenate([sentence.tokens for sentence in sentences])
    edges = np.cumsum([0, *map(len, sentences)])
    words = tokens.searchsorted([span[:2] for span in spans])
    owners = edges.searchsorted(words - [0, 1], side="right") - 1
    offsets = edges.tolist()
    for (start, end), (first, last), (*_, label) in zip(words.tolist(), owners.tolist(), spans, strict=True):
        for owner in range(first, last + 1 if start < end else first):
            low, high = offsets[owner], offsets[owner + 1]
            found[owner].append(Bracket(max(start, low) - low, min(end, high) - low, label))
    return found


def read_trees(doc: Doc, sentences: Sequence[Sentence]) -> list[Phrase]:
    """Each sentence's tree; a flat one where the Doc has no constituents."""
    brackets = read_brackets(doc, sentences)
    return [build_tree(each, len(sentence)) for sentence, each in zip(sentences, brackets, strict=True)]
