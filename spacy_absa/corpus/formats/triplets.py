"""The `text####triplets` lines of DMASTE and ASTE: aspect, opinion words and polarity, by token index."""

import ast
from collections import Counter
from pathlib import Path

from ..files import read_lines, reading
from ..items import AspectItem, Offsets
from ..splits import Split
from .detokenize import detokenize

_POLARITIES = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}
_IMPLICIT = [-1]


def read_triplets(path: Path) -> Split[AspectItem]:
    split: Split[AspectItem] = Split()
    for number, line in read_lines(path):
        with reading(path, f"line {number}"):
            split.items.append(_item(line, split.mended))
    return split


def _item(line: str, mended: Counter[str]) -> AspectItem:
    tokenized, separator, rest = line.rpartition("####[")
    if not separator or not tokenized.strip():
        raise ValueError("expected text####[triplets]")
    text, tokens = detokenize(tokenized.split())
    item = AspectItem(text=text, coverage="opinionated")
    item.opinions = set()
    implicit: dict[Offsets, set[str]] = {}
    for aspect, opinion, label in ast.literal_eval("[" + rest.partition("####")[0]):
        if label not in _POLARITIES:
            raise ValueError(f"the polarity {label!r} is not one of {', '.join(_POLARITIES)}")
        words = _offsets(opinion, tokens)
        if aspect == _IMPLICIT:
            implicit.setdefault(words, set()).add(_POLARITIES[label])
        else:
            term = _offsets(aspect, tokens)
            item.add_term(term, _POLARITIES[label])
            item.opinions.add((term, words))
    item.implicit = {words: min(labels) for words, labels in implicit.items() if len(labels) == 1}
    mended["implicit aspects of mixed polarity left out"] += len(implicit) - len(item.implicit)
    return item


def _offsets(indices: list[int], tokens: list[Offsets]) -> Offsets:
    """DMASTE lists the first and last token, and ASTE every token."""
    if not indices or not 0 <= indices[0] <= indices[-1] < len(tokens):
        raise ValueError(f"{indices} is not a range of the text's {len(tokens)} tokens")
    return tokens[indices[0]][0], tokens[indices[-1]][1]
