"""The words and terms of clauses that could be seeds, with the forms of each counted as one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...categories.matching import stem
from .remarks import Remark

_LONGEST_TERM = 2  # words; of a longer one, its last
_SALIENT = 0.5  # the least weight of a word that is no term, as a share of its clause's highest


class Keywords(NamedTuple):
    spellings: list[str]
    term_shares: np.ndarray  # (keywords,): how often each is a term, which tells nouns from other words
    of_remarks: list[list[int]]


def find_keywords(
    remarks: Sequence[Remark], saliences: Sequence[np.ndarray], stop_words: Collection[str], language: str
) -> Keywords:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    as_term: dict[str, Counter[str]] = defaultdict(Counter)
    found = []
    for remark, salience in zip(remarks, saliences, strict=True):
        words = [word.lower() for word in remark.words]
        is_content = [word.isalpha() and len(word) > 1 and word not in stop_words for word in words]
        terms = {
            (start if end - start <= _LONGEST_TERM and all(is_content[start:end]) else end - 1, end)
            for start, end in remark.terms
            if is_content[end - 1]
        }
        inside = {at for start, end in terms for at in range(start, end)}
        salient = np.flatnonzero((salience >= _SALIENT * salience.max()) & is_content)
        keys = {}
        for start, end in sorted(terms | {(at, at + 1) for at in salient if at not in inside}):
            key = stem("".join(words[start:end]), language)  # "leg room" is "legroom"
            keys[key] = spelling = " ".join(words[start:end])
            spellings[key][spelling] += 1
            if (start, end) in terms:
                as_term[key][spelling] += 1
        found.append(keys)
    numbers = {key: number for number, key in enumerate(spellings)}
    return Keywords(
        [(as_term[key] or own).most_common(1)[0][0] for key, own in spellings.items()],
        np.array([as_term[key].total() / own.total() for key, own in spellings.items()]),
        [[numbers[key] for key in keys] for keys in found],
    )
