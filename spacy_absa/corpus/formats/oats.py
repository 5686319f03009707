"""OATS: XML like SemEval-16's, of whole tokenised reviews, with opinion words and no split."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from xml.etree import ElementTree

from ..files import reading
from ..items import AspectItem, CategoryItem
from ..splits import ItemT, Split
from .detokenize import detokenize
from .judgements import Judgement, Tokens, judged_item


def read_oats(path: Path) -> dict[str, Split[AspectItem]]:
    """The sentences of each review, under its id, so that a review can stay within one split."""
    return _read(path, _add)


def read_oats_categories(path: Path) -> dict[str, Split[CategoryItem]]:
    """Likewise, the sentences that have an opinion, with its category, such as HOTEL#PRICES."""
    return _read(path, _add_categories)


def _read(path: Path, add: Callable[[Split[ItemT], ElementTree.Element], None]) -> dict[str, Split[ItemT]]:
    with reading(path):
        elements = list(ElementTree.parse(path).iter("Review"))
        if not elements:
            raise ValueError("there is no <Review>")
    reviews: dict[str, Split[ItemT]] = {}
    for review in elements:
        for sentence in review.iter("sentence"):
            with reading(path, f"sentence {sentence.get('sid')}"):
                add(reviews.setdefault(review.attrib["rid"], Split()), sentence)
    return reviews


def _add(split: Split[AspectItem], sentence: ElementTree.Element) -> None:
    text = sentence.findtext("text", "")
    judgements = []
    for opinion in (each.attrib for each in sentence.iter("Opinion")):
        term, words = (_find(text, opinion, key, split.mended) for key in ("target", "opinion_phrase"))
        if term is None and opinion["target"] != "NULL":
            # Kept, it would teach that the term, wherever it is, is none.
            split.dropped["a term that is not in the text"] += 1
            return
        judgements.append(Judgement(term, words, opinion["polarity"].lower()))
    if text.strip():
        split.items.append(judged_item(text.split(), judgements, split.mended))
    else:
        split.dropped["no text"] += 1


def _add_categories(split: Split[CategoryItem], sentence: ElementTree.Element) -> None:
    tokens = sentence.findtext("text", "").split()
    names = [opinion.attrib["category"].upper() for opinion in sentence.iter("Opinion")]
    cats = {name: 1.0 for name in names if not name.startswith("POLARITY#")}  # the labellers' slips
    if tokens and cats:
        split.items.append(CategoryItem(text=detokenize(tokens)[0], cats=cats))
    else:
        split.dropped["no category"] += 1


def _find(text: str, opinion: Mapping[str, str], key: str, mended: Counter[str]) -> Tokens | None:
    """The whole tokens of the occurrence nearest to the given start. The given end is mostly wrong."""
    phrase, given = opinion[key].strip(), int(opinion[f"{key}_from"])
    starts = [match.start() for match in re.finditer(re.escape(phrase), text)]
    if phrase in {"NULL", ""} or not starts:
        return None
    start = min(starts, key=lambda each: abs(each - given))
    mended["wrong offsets"] += start != given
    return len(text[: start + 1].split()) - 1, len(text[: start + len(phrase)].split())
