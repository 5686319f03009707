"""Words into the pieces that a transformer reads, and sentences into packed rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Encoding, Tokenizer

from ..structure.sentences import Sentence

LONGEST_WORD = 100  # characters that are read of one token
REMEMBERED_WORDS = 200_000
_ROW_PIECES = 64  # attention is quadratic in the row, so rows are only about this long unless a sentence is
_SMALL_BATCH = 800  # pieces; in so few rows, the gaps depend much on the width
_ATTENTION_PIECES = 800  # in a row this long, attention costs as much as the rest of a layer

Range = tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class PairedSentence(Sentence):
    """A sentence that is read with a second segment after it. Only the first gets vectors."""

    second: Sentence


class Pieces(NamedTuple):
    """A sentence as the transformer reads it."""

    ids: list[int]
    types: list[int]
    words: list[Range]  # each word's pieces; two words may share one


class PieceBatch(NamedTuple):
    """Sentences packed into rows of pieces."""

    ids: np.ndarray  # (rows, pieces)
    types: np.ndarray  # (rows, pieces)
    positions: np.ndarray  # (rows, pieces), from 0 in each sentence
    owners: np.ndarray  # (rows, pieces): the sentence; -1 for padding
    members: np.ndarray  # flat indices of the pieces that each output row averages, run together
    offsets: np.ndarray  # (output rows,): where each one's members start
    is_summary: np.ndarray  # (output rows,)


class PieceSplitter:
    """Splits word by word, so every word has a piece and none is lost to a length limit."""

    def __init__(self, *, tokenizer: str, template: dict[str, Any], max_pieces: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._template = template
        self._room = max_pieces - sum(len(template[part]) for part in ("start", "middle", "end"))
        self._known: dict[str, list[int]] = {}

    def __call__(self, sentence: Sentence) -> Pieces:
        template = self._template
        second = sentence.second.spaced_words if isinstance(sentence, PairedSentence) else ()
        words = [self._split(word) for word in (*sentence.spaced_words, *second)]
        limit = max(map(len, words))
        while sum(map(len, words)) > self._room and limit > 1:
            limit -= 1
            words = [word[:limit] for word in words]
        first = words[: len(sentence)]
        ids = [*template["start"], *chain(*first), *template["middle" if second else "end"]]
        types = [0] * len(ids)
        if second:
            ids += [*chain(*words[len(sentence) :]), *template["end"]]
            types += [template["second_type"]] * (len(ids) - len(types))
        return Pieces(ids, types, list(pairwise(accumulate([len(template["start"]), *map(len, first)]))))

    def _split(self, word: str) -> list[int]:
        word = word[:LONGEST_WORD]
        pieces = self._known.get(word)
        if pieces is None:
            if len(self._known) >= REMEMBERED_WORDS:
                self._known = {}
            pieces = self._encode(word).ids or [self._template["unknown"]]
            self._known[word] = pieces
        return pieces

    def _encode(self, text: str) -> Encoding:
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a review is text; pickling resets this
        return self._tokenizer.encode(text, add_special_tokens=False)


def read_template(tokenizer: Any) -> dict[str, Any]:
    """The special pieces that a Hugging Face tokenizer puts around one segment and between two."""
    pair = tokenizer.backend_tokenizer.encode("a", "b")
    segments = pair.sequence_ids
    first_start, second_start = segments.index(0), segments.index(1)
    first_end, second_end = first_start + segments.count(0), second_start + segments.count(1)
    return {
        "start": pair.ids[:first_start],
        "middle": pair.ids[first_end:second_start],
        "end": pair.ids[second_end:],
        "second_type": pair.type_ids[second_start],
        "unknown": tokenizer.unk_token_id,
    }


def group_mixed_lengths(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Indices in groups of about `budget` pieces. Short sentences then fill the gaps that long ones leave."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    count = min(-(-sum(lengths) // budget), len(lengths))
    return [order[first::count] for first in range(count)]


class _Layout(NamedTuple):
    rows: int
    width: int
    starts: list[int]  # flat, for each sentence


def _row_widths(lengths: Sequence[int]) -> Sequence[int]:
    longest, total = max(lengths), sum(lengths)
    if total > _SMALL_BATCH:
        return [max(longest, _ROW_PIECES)]
    return range(longest, min(total, longest + _ROW_PIECES) + 1, 2)


def _fill_rows(lengths: Sequence[int], width: int) -> _Layout:
    """Each sentence, the longest first, goes into the first row that has room."""
    used: list[int] = []
    starts = [0] * len(lengths)
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        row = next((row for row, count in enumerate(used) if count + lengths[index] <= width), len(used))
        if row == len(used):
            used.append(0)
        starts[index] = row * width + used[row]
        used[row] += lengths[index]
    return _Layout(len(used), width, starts)


def _cost(layout: _Layout) -> float:
    return layout.rows * layout.width * (1 + layout.width / _ATTENTION_PIECES)


def pack(sentences: Sequence[Pieces], *, share_rows: bool) -> PieceBatch:
    """Lay sentences out in rows; with `share_rows`, several to a row, which leaves almost no padding."""
    lengths = [len(each.ids) for each in sentences]
    if share_rows:
        return _place(sentences, min((_fill_rows(lengths, each) for each in _row_widths(lengths)), key=_cost))
    rows, width = len(lengths), max(lengths)
    return _place(sentences, _Layout(rows, width, list(range(0, rows * width, width))))


def line_up(sentences: Sequence[Pieces]) -> PieceBatch:
    """Lay sentences out end to end, in one row."""
    *starts, width = accumulate((len(each.ids) for each in sentences), initial=0)
    return _place(sentences, _Layout(1, width, starts))


def _place(sentences: Sequence[Pieces], layout: _Layout) -> PieceBatch:
    rows, width, starts = layout
    lengths = [len(each.ids) for each in sentences]
    ids, types, positions, owners = np.zeros((4, rows * width), dtype=np.int64)
    owners -= 1
    members: list[int] = []
    offsets: list[int] = []
    summaries = []
    for index, (pieces, start, length) in enumerate(zip(sentences, starts, lengths, strict=True)):
        place = slice(start, start + length)
        ids[place], types[place], positions[place], owners[place] = (
            pieces.ids,
            pieces.types,
            range(length),
            index,
        )
        summaries.append(len(offsets))
        for first, end in ((0, length), *pieces.words):
            offsets.append(len(members))
            members += range(start + first, start + end)
    is_summary = np.zeros(len(offsets), dtype=bool)
    is_summary[summaries] = True
    ids, types, positions, owners = (each.reshape(-1, width) for each in (ids, types, positions, owners))
    return PieceBatch(ids, types, positions, owners, np.array(members), np.array(offsets), is_summary)
