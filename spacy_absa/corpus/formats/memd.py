"""MEMD-ABSA: a JSON list of tokenised sentences, with term, category, opinion words and polarity."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..files import read_text, reading
from ..items import AspectItem, CategoryItem
from ..splits import Split
from .detokenize import detokenize
from .judgements import Judgement, Tokens, judged_item

_POLARITIES = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}


def read_memd(path: Path) -> Split[AspectItem]:
    with reading(path):
        records = json.loads(read_text(path))
    split: Split[AspectItem] = Split()
    for number, record in enumerate(records, start=1):
        with reading(path, f"sentence {number}"):
            judgements = [_judgement(each) for each in record["quadruples"]]
            split.items.append(judged_item(record["raw_words"].split(), judgements, split.mended))
    return split


def read_memd_categories(path: Path) -> Split[CategoryItem]:
    """Each sentence with the categories of its opinions, such as HOTEL#PRICES."""
    with reading(path):
        records = json.loads(read_text(path))
    split: Split[CategoryItem] = Split()
    for number, record in enumerate(records, start=1):
        with reading(path, f"sentence {number}"):
            cats = {each["category"].upper(): 1.0 for each in record["quadruples"]}
            split.items.append(CategoryItem(text=detokenize(record["raw_words"].split())[0], cats=cats))
    return split


def _judgement(quadruple: Mapping[str, Any]) -> Judgement:
    polarity = _POLARITIES.get(quadruple["sentiment"], quadruple["sentiment"])
    return Judgement(_tokens(quadruple["aspect"]), _tokens(quadruple["opinion"]), polarity)


def _tokens(span: Mapping[str, Any]) -> Tokens | None:
    return None if span["from"] == -1 else (span["from"], span["to"])
