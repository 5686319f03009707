"""What MEMD and OATS have in common: tokenised sentences whose opinions may lack a term, words, or both."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...annotations import CONFLICT
from ..items import AspectItem, Offsets, check_polarity
from .detokenize import detokenize

Tokens = tuple[int, int]  # the end is exclusive

_PRONOUN = re.compile(r"it|its|they|them|their|this|that|these|those|he|she|him|her|his|one|ones|you", re.I)
_INTENSIFIERS = re.compile(
    r"(?:(?:very|really|so|super|extremely|absolutely|quite|pretty|incredibly|totally|truly|highly) )+(?=\w)",
    re.I,
)


class Judgement(NamedTuple):
    term: Tokens | None
    words: Tokens | None
    polarity: str


def without_intensifier(text: str, words: Offsets) -> Offsets:
    """ASTE marks "clean" in "very clean", and corpora that are trained on together must agree."""
    found = _INTENSIFIERS.match(text, *words)
    return (found.end(), words[1]) if found else words


def judged_item(tokens: Sequence[str], judgements: Sequence[Judgement], mended: Counter[str]) -> AspectItem:
    text, places = detokenize(tokens)

    def offsets(span: Tokens) -> Offsets:
        if not 0 <= span[0] < span[1] <= len(places):
            raise ValueError(f"{list(span)} is not a range of the text's {len(places)} tokens")
        return places[span[0]][0], places[span[1] - 1][1]

    item = AspectItem(text=text, coverage="opinionated")
    item.opinions = set()
    implicit: dict[Offsets, set[str]] = {}
    for judgement in judgements:
        term = judgement.term and offsets(judgement.term)
        words = judgement.words and without_intensifier(text, offsets(judgement.words))
        if term and _PRONOUN.fullmatch(text, *term):
            mended["pronouns made implicit aspects"] += 1
            term = None
        if term is None:
            implicit.setdefault(words or (0, len(text)), set()).add(check_polarity(judgement.polarity))
            continue
        item.add_term(term, judgement.polarity)
        if words:
            item.opinions.add((term, words))
    item.implicit = {
        words: min(labels)
        for words, labels in implicit.items()
        if len(labels) == 1 and CONFLICT not in labels
    }
    mended["implicit aspects of mixed polarity left out"] += len(implicit) - len(item.implicit)
    return item
