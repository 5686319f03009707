"""The words and terms of clauses that could be seeds, with the forms of each counted as one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...categories.matching import stem
from ...structure.scripts import ANY_LANGUAGE
from .remarks import Remark

_LONGEST_TERM = 2  # words; of a longer one, its last
_SALIENT = 0.5  # the least weight of a word that is no term, as a share of its clause's highest


class Keywords(NamedTuple):
    spellings: list[str]
    term_shares: np.ndarray  # (keywords,): how often each is a term, which tells nouns from other words
    vectors: np.ndarray  # (keywords, width): the sums of their occurrences
    of_remarks: list[list[int]]


def find_keywords(
    remarks: Sequence[Remark], saliences: Sequence[np.ndarray], stop_words: Collection[str], language: str
) -> Keywords:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    as_term: dict[str, Counter[str]] = defaultdict(Counter)
    vectors: dict[str, np.ndarray] = {}
    found = []
    for remark, salience in zip(remarks, saliences, strict=True):
        words = [word.lower() for word in remark.words]
        idle = {word for word in words if word in stop_words}
        if language == ANY_LANGUAGE:  # one language's function word is another's "room" or "door"
            idle -= {words[end - 1] for _, end in remark.terms}
        keys = {}
        for (start, end), is_term in _ranges(words, remark.terms, salience, idle).items():
            # "leg room" is "legroom", and "wi-fi" is "wifi".
            key = stem("".join(words[start:end]).replace("-", ""), language)
            keys[key] = spelling = " ".join(words[start:end]).replace(" - ", "-")
            spellings[key][spelling] += 1
            vectors[key] = vectors.get(key, 0) + remark.vectors[start:end].mean(0, dtype=np.float32)
            if is_term:
                as_term[key][spelling] += 1
        found.append(keys)
    numbers = {key: number for number, key in enumerate(spellings)}
    return Keywords(
        [(as_term[key] or own).most_common(1)[0][0] for key, own in spellings.items()],
        np.array([as_term[key].total() / own.total() for key, own in spellings.items()]),
        np.array(list(vectors.values())),
        [[numbers[key] for key in keys] for keys in found],
    )


def _ranges(
    words: list[str], terms: Sequence[tuple[int, int]], salience: np.ndarray, stop_words: Collection[str]
) -> dict[tuple[int, int], bool]:
    """A clause's keywords, and whether each is a term."""
    is_content = [word.isalpha() and len(word) > 1 and word not in stop_words for word in words]
    ranges = {(at, at + 1): False for at in np.flatnonzero(salience >= _SALIENT * salience.max()).tolist()}
    for start, end in terms:
        ranges = {each: kind for each, kind in ranges.items() if not start <= each[0] < end}
        ranges[start if end - start <= _LONGEST_TERM and all(is_content[start:end]) else end - 1, end] = True
    whole: dict[tuple[int, int], bool] = {}
    for (start, end), is_term in sorted(ranges.items()):
        while start > 1 and words[start - 1] == "-" and words[start - 2].isalpha():
            start -= 2
        while end + 1 < len(words) and words[end] == "-" and words[end + 1].isalpha():
            end += 2
        if any(is_content[start:end]) and all(each == "-" or each.isalpha() for each in words[start:end]):
            whole[start, end] = is_term or whole.get((start, end), False)
    return whole
