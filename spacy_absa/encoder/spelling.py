"""The pieces of a text as it was typed, which are those that the encoder was pretrained on."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from ..structure.neighbours import SentenceInContext, Words
from ..structure.sentences import Sentence
from .pieces import LONGEST_WORD, REMEMBERED_WORDS, PairedSentence, Pieces, PieceSplitter, Range

_FIRST_PICTURE = "\u2600"  # earlier symbols, such as ° and ®, are in every vocabulary
_EMOJI_JOINTS = dict.fromkeys([0x200D, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])  # and skin tones


class TextSplitter(PieceSplitter):
    """Splits "won't" whole, and gives its pieces to "wo" and "n't". Emoji are read by their names."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._runs: dict[Words, tuple[list[int], list[Range]]] = {}

    def __call__(self, sentence: Sentence) -> Pieces:
        if isinstance(sentence, PairedSentence):
            return super().__call__(sentence)
        heading, following = (
            (sentence.before, sentence.after) if isinstance(sentence, SentenceInContext) else ((), ())
        )
        own, ranges = self._split_words(sentence.spaced_words if heading else _opening(sentence.spaced_words))
        if len(own) > self._room:
            return super().__call__(sentence)  # which shortens the longest words
        before, after = (self._split_words(words)[0] for words in (_opening(heading), following))
        spare = self._room - len(own)
        opening = [*self._template["start"], *before[:spare]]
        ids = [*opening, *own, *after[: max(spare - len(before), 0)], *self._template["end"]]
        return Pieces(
            ids, [0] * len(ids), [(len(opening) + start, len(opening) + end) for start, end in ranges]
        )

    def _split_words(self, words: Words) -> tuple[list[int], list[Range]]:
        ids: list[int] = []
        ranges: list[Range] = []
        for run in _unspaced_runs(words):
            if run not in self._runs:
                if len(self._runs) >= REMEMBERED_WORDS:
                    self._runs = {}
                self._runs[run] = self._split_run(run)
            pieces, own = self._runs[run]
            ranges += [(len(ids) + start, len(ids) + end) for start, end in own]
            ids += pieces
        return ids, ranges

    def _split_run(self, run: Words) -> tuple[list[int], list[Range]]:
        words = [name_emoji(word[:LONGEST_WORD]) for word in run]
        encoding = self._encode("".join(words))
        ranges, end = [], 0
        for word in words:
            start, end = end, end + len(word)
            own = [at for at, (low, high) in enumerate(encoding.offsets) if low < end and start < high]
            if not own:  # the tokenizer drops characters such as U+200B, and every word needs a piece
                return _side_by_side([self._split(each) for each in words])
            ranges.append((own[0], own[-1] + 1))
        return encoding.ids, ranges


def _opening(words: Words) -> Words:
    """No text that RoBERTa learnt from starts with a space. It is blind to a first word that has one."""
    return tuple(word if index else word.removeprefix(" ") for index, word in enumerate(words))


def name_emoji(word: str) -> str:
    """ "👎" as " thumbs down sign ". Small vocabularies have no emoji, and large ones only their bytes."""
    if word.isascii():
        return word
    named = "".join(
        f" {unicodedata.name(char, char).lower()} " if _is_picture(char) else char
        for char in word.translate(_EMOJI_JOINTS)
    )
    return named.replace("  ", " ").rstrip() or word


def _is_picture(char: str) -> bool:
    return char >= _FIRST_PICTURE and unicodedata.category(char) == "So"


def _unspaced_runs(words: Words) -> Iterator[Words]:
    start = 0
    for index in range(1, len(words) + 1):
        if index == len(words) or words[index].startswith(" ") or _is_picture(words[index - 1][-1]):
            yield words[start:index]
            start = index


def _side_by_side(words: Sequence[list[int]]) -> tuple[list[int], list[Range]]:
    ids: list[int] = []
    ranges = []
    for pieces in words:
        ranges.append((len(ids), len(ids) + len(pieces)))
        ids += pieces
    return ids, ranges
