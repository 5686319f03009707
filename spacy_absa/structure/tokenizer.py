"""spaCy's tokenizer, made to see through markup, missing spaces and long runs of marks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from .gaps import find_gaps
from .markup import find_entities, find_markup
from .scripts import ANY_LANGUAGE, find_elisions, find_word_edges, special_cases

# spaCy strips one mark at a time from a word, and searches the whole word again for the next.
_LONG_RUN = re.compile(r"(?:[^\w\s]|_){25,}")
_SPLIT_MARKS = 12  # of a long run, so many are tokenized as usual
_MARKS_TO_A_TOKEN = 200
_LONG_WORD = re.compile(r"(?<!\S)\S{501,}")
_LONGEST_WORD = 500


class _Edit(NamedTuple):
    """What spaCy is shown in place of some characters."""

    start: int
    end: int
    shown: str
    is_token: bool = False


class ReviewTokenizer(Tokenizer):
    """Its rules, settings and saved file are those of spaCy's own, and so are its tokens on plain prose.

    A tag or a Markdown mark becomes one token. The Doc's text is always the text that was given.
    """

    def __call__(self, string: str) -> Doc:
        shown, origins, edges = string, range(len(string) + 1), {0, len(string)}
        for find_edits in self._editors():
            if edits := sorted(find_edits(shown)):
                edges.update(origins[edge] for each in edits if each.is_token for edge in each[:2])
                shown, offsets = _apply(shown, edits)
                origins = [origins[offset] for offset in offsets]  # type: ignore[assignment]
        doc = super().__call__(shown)
        if shown == string:
            return doc
        norms = {}
        for token in doc:
            if not token.is_space:
                start, end = origins[token.idx], origins[token.idx + len(token)]
                edges.update((start, end))
                norms[start] = token.norm_
        doc = Doc(self.vocab, *_cut(string, sorted(edges)))
        for token in doc:
            token.norm_ = norms.get(token.idx, token.norm_)
        return doc

    def _editors(self) -> Sequence[Callable[[str], Iterator[_Edit]]]:
        return _markup_edits, _spacing_edits, _length_edits


class MultilingualTokenizer(ReviewTokenizer):
    """For a pipeline of no one language. It also parts elided words, and Chinese and Japanese."""

    def _editors(self) -> Sequence[Callable[[str], Iterator[_Edit]]]:
        return _markup_edits, _spacing_edits, _script_edits, _length_edits


def use_review_tokenizer(nlp: Language) -> Language:
    """Put ours in the place of spaCy's tokenizer, with the same rules. Any other tokenizer stays."""
    stock: Any = nlp.tokenizer
    if type(stock) is Tokenizer:
        arguments: Any = stock.__reduce__()[1]
        faster = stock.faster_heuristics  # type: ignore[attr-defined]
        if nlp.lang == ANY_LANGUAGE:
            vocab, rules, *others = arguments
            nlp.tokenizer = MultilingualTokenizer(
                vocab, special_cases() | rules, *others, faster_heuristics=faster
            )
        else:
            nlp.tokenizer = ReviewTokenizer(*arguments, faster_heuristics=faster)
    return nlp


def _markup_edits(text: str) -> Iterator[_Edit]:
    markup = [each for each in find_markup(text) if each.start < each.end]
    yield from (_Edit(each.start, each.end, " " * each.is_space, is_token=True) for each in markup)
    if "&" in text:
        hidden = {offset for each in markup for offset in range(each.start, each.end)}
        yield from (_Edit(*entity) for entity in find_entities(text) if entity[0] not in hidden)


def _spacing_edits(text: str) -> Iterator[_Edit]:
    return (_Edit(gap, gap, " ") for gap in find_gaps(text))


def _script_edits(text: str) -> Iterator[_Edit]:
    yield from (_Edit(edge, edge, " ") for edge in find_word_edges(text))
    yield from (_Edit(*elided, " ", is_token=True) for elided in find_elisions(text))


def _length_edits(text: str) -> Iterator[_Edit]:
    in_runs: set[int] = set()
    for run in _LONG_RUN.finditer(text):
        in_runs.update(range(*run.span()))
        for start in range(run.start() + _SPLIT_MARKS, run.end(), _MARKS_TO_A_TOKEN):
            yield _Edit(start, min(start + _MARKS_TO_A_TOKEN, run.end()), " ", is_token=True)
    for word in _LONG_WORD.finditer(text):
        gaps = range(word.start() + _LONGEST_WORD, word.end(), _LONGEST_WORD)
        yield from (_Edit(gap, gap, " ") for gap in gaps if gap not in in_runs)


def _apply(text: str, edits: Iterable[_Edit]) -> tuple[str, list[int]]:
    """The edited text, and for each of its offsets the one in `text`."""
    parts, origins, position = [], [], 0
    for start, end, shown, _ in edits:
        parts += [text[position:start], shown]
        origins += [*range(position, start), *[start] * len(shown)]
        position = end
    return "".join([*parts, text[position:]]), [*origins, *range(position, len(text) + 1)]


def _cut(text: str, edges: Iterable[int]) -> tuple[list[str], list[bool]]:
    """Words and spaces as a Doc takes them: one space belongs to the word before it."""
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(edges):
        piece = text[start:end]
        if words and piece[0] == " ":
            spaces[-1], piece = True, piece[1:]
        if piece:
            words.append(piece)
            spaces.append(False)
    return words, spaces
