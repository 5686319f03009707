"""The XML of SemEval-2014 Task 4, which MAMS uses too."""

from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from ...annotations import CONFLICT, Convention, Coverage
from ..files import reading
from ..items import AspectItem, check_polarity
from ..splits import Split
from .offsets import locate, trim


def read_semeval14(
    path: Path, *, convention: Convention = "semeval", coverage: Coverage = "all"
) -> Split[AspectItem]:
    split: Split[AspectItem] = Split()
    for name, sentence in sentence_elements(path):
        with reading(path, name):
            item = AspectItem(text=sentence.findtext("text", ""), convention=convention, coverage=coverage)
            _annotate(item, sentence, split.mended)
        split.items.append(item)
    return split


def sentence_elements(path: Path) -> list[tuple[str, ElementTree.Element]]:
    """Each <sentence>, with what to call it in an error."""
    with reading(path):
        sentences = list(ElementTree.parse(path).iter("sentence"))
        if not sentences:
            raise ValueError("there is no <sentence>")
    return [(f"sentence {each.get('id', number)}", each) for number, each in enumerate(sentences, start=1)]


def _annotate(item: AspectItem, sentence: ElementTree.Element, mended: Counter[str]) -> None:
    if not item.text.strip():
        raise ValueError("there is no text")
    for element in sentence.iter("aspectTerm"):
        term = element.attrib
        offsets = locate(item.text, term["term"], int(term["from"]), int(term["to"]), mended)
        if offsets in item.terms:
            mended["repeated terms merged"] += 1
        item.add_term(offsets, term["polarity"])
    polarities = {check_polarity(each.attrib["polarity"]) for each in sentence.iter("aspectCategory")}
    if not item.terms and len(polarities) == 1 and CONFLICT not in polarities:
        item.implicit = {trim(item.text, 0, len(item.text)): polarities.pop()}
