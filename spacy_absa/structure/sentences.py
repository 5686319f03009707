"""Sentences of bounded length: the unit that every stage reads."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from spacy.attrs import IS_SPACE, SENT_START
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

# The chart decoders are cubic in this, so the bound is what keeps whole texts linear.
MAX_WORDS = 100

_STOP = re.compile(r"[.!?…。！？]+$")
_ELLIPSIS = re.compile(r"\.{2,}|…+")
_CLOSER = re.compile(r"[)\]}”’»]+|''")
_BULLETS = frozenset("-*•+–—·")
# These may or may not end a sentence. The tokenizer splits the full stop from most of them.
_ABBREVIATION = re.compile(r"(?:etc|[ap]\.m|approx|esp|incl|oz|lbs?|ft|mins?|hrs?)\.", re.IGNORECASE)
_UNFINISHED = frozenset({",", "a", "an", "and", "but", "for", "from", "in", "my", "of", "or", "the", "to"})
_CONJUNCTIONS = {"but": 3, "however": 3, "although": 2, "because": 2, "so": 1, "and": 1, "then": 1}
_PAUSES = {";": 5, "...": 5, "…": 5, ":": 3, "--": 3, "—": 3, ",": 2}


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """The words of one sentence. `tokens` are their indices in the Doc: whitespace is left out."""

    doc: Doc
    tokens: np.ndarray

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
        return [self.doc[index].text for index in self.tokens.tolist()]

    @property
    def spaced_words(self) -> tuple[str, ...]:
        """The words, each with a space before it unless it touches the word before."""
        words, end = [], -1
        for index in self.tokens.tolist():
            token = self.doc[index]
            text = token.text
            words.append(text if token.idx == end else " " + text)
            end = token.idx + len(text)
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
    flags = doc.to_array([IS_SPACE, SENT_START]).astype(np.int64)
    tokens = np.flatnonzero(flags[:, 0] == 0)
    if not len(tokens):
        return []
    # A boundary that was set on whitespace belongs to the next word.
    boundaries = (flags[:, 1] == 1).cumsum()[tokens]
    starts = np.ones(len(tokens), dtype=bool)
    starts[1:] = boundaries[1:] > boundaries[:-1]
    undecided = flags[tokens, 1] == 0
    if undecided.any():
        starts |= undecided & _starts_by_rule(Sentence(doc, tokens))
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


def _starts_by_rule(text: Sentence) -> np.ndarray:
    words, tokens, doc = text.words, text.tokens.tolist(), text.doc
    starts = np.zeros(len(words), dtype=bool)
    stop = ""
    has_content = False
    for position, word in enumerate(words):
        if has_content:
            previous = tokens[position - 1]
            spaced = tokens[position] > previous + 1 or bool(doc[previous].whitespace_)
            if stop and (_STOP.fullmatch(word) or _CLOSER.fullmatch(word) or (word in "\"'" and not spaced)):
                continue
            starts[position] = _follows_stop(stop, word) or (
                tokens[position] > previous + 1
                and "\n" in doc[previous + 1 : tokens[position]].text
                and _opens_line(words, position)
            )
        has_content = (has_content and not starts[position]) or any(map(str.isalpha, word))
        stop = _stop_at(words, position)
    return starts


def _stop_at(words: list[str], position: int) -> str:
    """The mark or abbreviation with which a sentence could end here, if any."""
    word = words[position]
    if word == "." and position and _ABBREVIATION.fullmatch(words[position - 1] + word):
        return words[position - 1] + word
    return word if _STOP.fullmatch(word) or _ABBREVIATION.fullmatch(word) else ""


def _follows_stop(stop: str, word: str) -> bool:
    if not stop or word in {",", ";", ":"}:
        return False
    if _ELLIPSIS.fullmatch(stop):
        return word.istitle() and word != "I"
    return word[0].isupper() or not _ABBREVIATION.fullmatch(stop)


def _opens_line(words: list[str], position: int) -> bool:
    """Tell a list or a new paragraph from a line break inside a sentence."""
    word = words[position]
    if word[0] in _BULLETS or words[position + 1 : position + 2] == [":"]:
        return True
    return not word[0].islower() and words[position - 1].lower() not in _UNFINISHED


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
    pause = 6 if "\n" in previous.text or _STOP.fullmatch(previous.text) else _PAUSES.get(previous.text, 0)
    inside_word = not previous.whitespace_ and not previous.is_space
    return pause + _CONJUNCTIONS.get(doc[index].lower_, 0) - inside_word
