"""The XML of SemEval-2016 Task 5, read for its targets or for its categories."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ...annotations import CONFLICT
from ..files import reading
from ..items import AspectItem, CategoryItem, check_polarity
from ..splits import ItemT, Split
from .offsets import locate, trim
from .semeval14 import sentence_elements

# In the order of the lines of the restaurant seed files, which do not name them.
CATEGORIES = (
    "RESTAURANT#GENERAL",
    "FOOD#QUALITY",
    "SERVICE#GENERAL",
    "AMBIENCE#GENERAL",
    "FOOD#STYLE_OPTIONS",
    "FOOD#PRICES",
    "RESTAURANT#MISCELLANEOUS",
    "RESTAURANT#PRICES",
    "DRINKS#QUALITY",
    "DRINKS#STYLE_OPTIONS",
    "LOCATION#GENERAL",
    "DRINKS#PRICES",
)

Opinions = list[dict[str, str]]


def read_targets(path: Path) -> Split[AspectItem]:
    return _read(path, _aspect_item)


def read_categories(path: Path) -> Split[CategoryItem]:
    return _read(path, _category_item)


def _read(path: Path, make_item: Callable[[str, Opinions, Counter[str]], ItemT]) -> Split[ItemT]:
    split: Split[ItemT] = Split()
    for name, sentence in sentence_elements(path):
        text = sentence.findtext("text", "")
        if not text.strip():
            split.dropped["no text"] += 1
        elif sentence.get("OutOfScope") == "TRUE":
            # Nobody labelled these, so they are no evidence that a sentence lacks opinions.
            split.dropped["marked out of scope"] += 1
        else:
            with reading(path, name):
                opinions = [each.attrib for each in sentence.iter("Opinion")]
                split.items.append(make_item(text, opinions, split.mended))
    return split


def _aspect_item(text: str, opinions: Opinions, mended: Counter[str]) -> AspectItem:
    item = AspectItem(text=text, coverage="opinionated", implicit={})
    named = [opinion for opinion in opinions if opinion["target"] not in {"NULL", ""}]
    for opinion in named:
        offsets = locate(text, opinion["target"], int(opinion["from"]), int(opinion["to"]), mended)
        if offsets in item.terms:
            mended["repeated terms merged"] += 1
        item.add_term(offsets, opinion["polarity"])
    if len(named) < len(opinions):
        polarities = {check_polarity(opinion["polarity"]) for opinion in opinions}
        if len(polarities) == 1 and CONFLICT not in polarities:
            item.implicit = {trim(text, 0, len(text)): polarities.pop()}
        else:
            mended["implicit aspects of mixed polarity left out"] += 1
    return item


def _category_item(text: str, opinions: Opinions, mended: Counter[str]) -> CategoryItem:
    found = [opinion["category"] for opinion in opinions]
    mended["unknown categories left out"] += sum(category not in CATEGORIES for category in found)
    return CategoryItem(text=text, cats={category: float(category in found) for category in CATEGORIES})
