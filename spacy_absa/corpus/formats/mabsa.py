"""M-ABSA's `text####labels` lines. The English ones are of OATS and MEMD, and the others translate them."""

import re
from collections import Counter
from pathlib import Path

from ...annotations import CONFLICT
from ...structure.scripts import UNSPACED
from ..files import read_lines, reading
from ..items import AspectItem, Item, Offsets, check_polarity
from ..splits import Split
from .detokenize import detokenize

# Not `literal_eval`: apostrophes in terms are not escaped, and a few quotes are missing.
_LABEL = re.compile(r"""\[(?!\[)['"]?(.*?)['"]? ?, '[^']*', '(\w+)'\]""")
# The translator left spaces around the terms, from which a model would learn where they are.
_STRAY_SPACE = re.compile(
    rf"(?<=[{UNSPACED}，。、！？）」]) +| +(?=[{UNSPACED}，。、！？（「,.)])|(?<=\b\w') +|(?<=\() +|(?<= ) +"
)
_SPLIT_CLITIC = re.compile(r" ' (?=(?:s|t|m|d|re|ve|ll)\b)")
_LETTER = re.compile(rf"[^\W{UNSPACED}]")


def read_mabsa_texts(path: Path) -> Split[Item]:
    return Split([Item(text=line.partition("####")[0]) for _, line in read_lines(path)])


def read_mabsa(path: Path, language: str, name: str) -> Split[AspectItem]:
    """Each item's `line` is `name` and its number, which are the same in every language."""
    split: Split[AspectItem] = Split()
    for number, line in read_lines(path):
        with reading(path, f"line {number}"):
            text, separator, labels = line.rpartition("####")
            found = _LABEL.findall(labels)
            if not separator or (not found and labels != "[]"):
                raise ValueError("it is not text####[[term, category, polarity], ...]")
            if not text.strip():
                split.dropped["no text"] += 1
                continue
            pairs = [(_as_typed(term, language), check_polarity(polarity)) for term, polarity in found]
            split.items.append(_item(_as_typed(text, language), pairs, split.mended))
            split.items[-1].line = f"{name}:{number}"
    return split


def find_term(text: str, term: str) -> list[Offsets]:
    """Its occurrences as whole words or, failing those, the words that hold it, as with a Turkish ending."""
    found = [match.span() for match in re.finditer(re.escape(term), text, re.IGNORECASE)] if term else []
    words = [_whole_words(text, *each) for each in found]
    return [each for each in found if each in words] or list(dict.fromkeys(words))


def _whole_words(text: str, start: int, end: int) -> Offsets:
    while start and _LETTER.match(text, start - 1) and _LETTER.match(text, start):
        start -= 1
    while _LETTER.match(text, end - 1) and _LETTER.match(text, end):
        end += 1
    return start, end


def _as_typed(text: str, language: str) -> str:
    if language == "en":
        return detokenize(_SPLIT_CLITIC.sub("'", text).split())[0]
    return _STRAY_SPACE.sub("", text).strip()


def _item(text: str, labels: list[tuple[str, str]], mended: Counter[str]) -> AspectItem:
    item = AspectItem(text=text, coverage="opinionated", implicit={})
    for term, polarity in labels:
        if term == "NULL":
            continue
        places = find_term(text, term)
        if places:
            item.add_term(places[0], polarity)
        if len(places) != 1:
            mended["terms that occur twice, taken as the first" if places else "absent terms left out"] += 1
            item.coverage = "some"
        if not places:
            item.implicit = None  # so that the clause without its term is not taken for a neutral one
    if any(term == "NULL" for term, _ in labels):
        polarities = {polarity for _, polarity in labels}
        if len(polarities) == 1 and CONFLICT not in polarities:
            item.implicit = {(0, len(text)): polarities.pop()}
        else:
            mended["implicit aspects of mixed polarity left out"] += 1
            item.implicit = None
    return item
