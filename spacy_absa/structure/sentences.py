"""Sentences of bounded length: the unit that every stage reads."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from .boundaries import STOP, find_starts
from .markup import find_markup, may_hold_markup, stands_for_space, unescape

# The chart decoders are cubic in this, so the bound is what keeps whole texts linear.
MAX_WORDS = 100

_CONJUNCTIONS = {"but": 3, "however": 3, "although": 2, "because": 2, "so": 1, "and": 1, "then": 1}
_PAUSES = {";": 5, "...": 5, "…": 5, ":": 3, "--": 3, "—": 3, ",": 2, "；": 5, "，": 3, "、": 2}
# Every stage splits the same Doc. The answer holds until its tokens or its boundaries change.
_LAST_SPLIT: WeakKeyDictionary[Doc, tuple[bytes, bytes, list[tuple[np.ndarray, dict]]]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """The words of one sentence. `tokens` are their indices in the Doc: no whitespace and no markup."""

    doc: Doc
    tokens: np.ndarray
    # Every stage asks for the words, and making a Token for each is slow.
    memo: dict[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True, repr=False)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def start(self) -> int:
        return int(self.tokens[0])

    @property
    def end(self) -> int:
        return int(self.tokens[-1]) + 1

    @property
    def words(self) -> list[str]:
        """The words as they read: `&amp;` is "&"."""
        if "words" not in self.memo:
            texts = (self.doc[index].text for index in self.tokens.tolist())
            self.memo["words"] = tuple(unescape(text) if "&" in text else text for text in texts)
        return list(self.memo["words"])

    @property
    def spaced_words(self) -> tuple[str, ...]:
        """The words, each with a space before it unless it touches the word before."""
        if "spaced" not in self.memo:
            self.memo["spaced"] = self._spaced_words()
        return self.memo["spaced"]

    def _spaced_words(self) -> tuple[str, ...]:
        words, end, previous = [], -1, -1
        for index in self.tokens.tolist():
            token = self.doc[index]
            text = token.text
            touches = token.idx == end
            if 0 <= previous < index - 1:
                touches = not _gap(self.doc, previous, index)
            end, previous = token.idx + len(text), index
            text = unescape(text) if "&" in text else text
            words.append(text if touches else " " + text)
        return tuple(words)

    def span(self, start: int, end: int, label: str = "", *, kb_id: str = "", span_id: str = "") -> Span:
        """The span over these word positions."""
        first, last = self.tokens[start], self.tokens[end - 1]
        return Span(self.doc, first, last + 1, label, kb_id=kb_id, span_id=span_id)

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The word positions of a range of the Doc's tokens, clipped to this sentence."""
        first, last = self.tokens.searchsorted((start, end)).tolist()
        return first, last


def bare_copy(doc: Doc, vocab: Vocab | None = None) -> Doc:
    """The tokens and the sentence starts, with no other annotation."""
    words, spaces = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
    bare = Doc(doc.vocab if vocab is None else vocab, words, spaces)
    return bare.from_array([SENT_START], doc.to_array([SENT_START]))  # type: ignore[arg-type]


def split_sentences(doc: Doc) -> list[Sentence]:
    """Split a Doc, keeping the boundaries that it has and deciding the others by punctuation."""
    if not len(doc):
        return []
    columns = doc.to_array([IS_SPACE, SENT_START, ORTH, SPACY])
    state = columns.tobytes()
    known_state, known_text, parts = _LAST_SPLIT.get(doc, (b"", b"", []))
    if state != known_state:
        text = columns[:, 2:].tobytes()
        # The parser writes the boundaries that were found for it, which changes no sentence's words.
        memos = {tokens.tobytes(): memo for tokens, memo in parts if text == known_text}
        parts = [(each.tokens, memos.get(each.tokens.tobytes(), {})) for each in _split(doc, columns)]
        _LAST_SPLIT[doc] = state, text, parts
    return [Sentence(doc, tokens, memo=memo) for tokens, memo in parts]


def _split(doc: Doc, columns: np.ndarray) -> list[Sentence]:
    flags = columns.astype(np.int64)
    tokens = np.flatnonzero(flags[:, 0] == 0)
    blocks: set[int] = set()
    if may_hold_markup("".join(map(doc.vocab.strings.__getitem__, columns[:, 2].tolist()))):
        tokens, blocks = _leave_out_markup(doc, tokens)
    if not len(tokens):
        return []
    # A boundary that was set on whitespace or markup belongs to the next word.
    boundaries = (flags[:, 1] == 1).cumsum()[tokens]
    starts = np.ones(len(tokens), dtype=bool)
    starts[1:] = boundaries[1:] > boundaries[:-1]
    undecided = flags[tokens, 1] == 0
    if undecided.any():
        by_rule = find_starts(Sentence(doc, tokens).words, _gaps(doc, tokens), blocks)
        starts[by_rule] |= undecided[by_rule]
    edges = [*np.flatnonzero(starts).tolist(), len(tokens)]
    return [part for start, end in pairwise(edges) for part in _shorten(Sentence(doc, tokens[start:end]))]


def group_by_length(lengths: Sequence[int], budget: int, padding: float = math.inf) -> Iterator[list[int]]:
    """Indices of items of like length. A group holds up to `budget` words, `padding` of them unused."""
    group: list[int] = []
    used = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        if group and ((len(group) + 1) * length > budget or len(group) * length - used > padding):
            yield group
            group, used = [], 0
        group.append(index)
        used += length
    if group:
        yield group


def _leave_out_markup(doc: Doc, tokens: np.ndarray) -> tuple[np.ndarray, set[int]]:
    """The tokens that are words, and the positions among them that follow a block of markup."""
    markup = find_markup(doc.text)
    if not markup:
        return tokens, set()
    starts, lengths = doc.to_array([IDX, LENGTH]).astype(np.int64)[tokens].T
    edges = np.array([each[:2] for each in markup])
    last = edges[:, 0].searchsorted(starts, side="right") - 1
    is_word = (last < 0) | (edges[last, 1] < starts + lengths)
    blocks = starts[is_word].searchsorted([each.end for each in markup if each.is_block])
    return tokens[is_word], set(blocks.tolist())


def _gaps(doc: Doc, tokens: np.ndarray) -> list[str]:
    """What parts each of these tokens from the one before."""
    gaps = [" ", *(" " * spaced for spaced in doc.to_array(SPACY)[tokens[:-1]].tolist())]
    for position in np.flatnonzero(np.diff(tokens) > 1).tolist():
        gaps[position + 1] = _gap(doc, *tokens[position : position + 2].tolist())
    return gaps


def _gap(doc: Doc, previous: int, index: int) -> str:
    """The whitespace between two words, with a space for markup that parts them."""
    between = (
        (token.text if token.is_space else " " * stands_for_space(token.text)) + token.whitespace_
        for token in doc[previous + 1 : index]
    )
    return doc[previous].whitespace_ + "".join(between)


def _shorten(sentence: Sentence) -> Iterator[Sentence]:
    """Cut an overlong sentence at its strongest pauses, into parts of at least a quarter of the limit."""
    doc, tokens = sentence.doc, sentence.tokens
    margin = MAX_WORDS // 4
    while len(tokens) > MAX_WORDS:
        candidates = range(margin, min(MAX_WORDS, len(tokens) - margin) + 1)
        _, cut = max((_pause_before(doc, int(tokens[position])), position) for position in candidates)
        yield Sentence(doc, tokens[:cut])
        tokens = tokens[cut:]
    yield Sentence(doc, tokens)


def _pause_before(doc: Doc, index: int) -> int:
    previous = doc[index - 1]
    pause = 6 if "\n" in previous.text or STOP.fullmatch(previous.text) else _PAUSES.get(previous.text, 0)
    inside_word = not previous.whitespace_ and not previous.is_space
    return pause + _CONJUNCTIONS.get(doc[index].lower_, 0) - inside_word
