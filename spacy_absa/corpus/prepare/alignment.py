"""Copying ASTE's opinion words onto the SemEval-14 sentences that it was made from."""

from collections import Counter

from ..items import AspectItem, Offsets
from ..splits import Split, text_key


def add_opinions(split: Split[AspectItem], aste: Split[AspectItem]) -> None:
    sources = {text_key(item.text): item for item in aste.items}
    for item in split.items:
        if source := sources.get(text_key(item.text)):
            _copy_opinions(source, item, split.mended)
    split.mended["ASTE sentences with no match"] += len(sources.keys() - split.keys())


def _copy_opinions(source: AspectItem, item: AspectItem, mended: Counter[str]) -> None:
    # The texts differ in spacing and punctuation, but their nth letters or digits are the same.
    places = list(zip(_alphanumerics(source.text), _alphanumerics(item.text), strict=False))
    opinions = set()
    for source_term, source_words in source.opinions or ():
        moved, words = _move(source_term, places), _move(source_words, places)
        overlaps = {term: _overlap(term, moved) for term in item.terms} if moved else {}
        if words and max(overlaps.values(), default=0) > 0:
            opinions.add((max(overlaps, key=overlaps.__getitem__), words))
        else:
            mended["unaligned opinions left out"] += 1
    item.opinions = opinions or None


def _alphanumerics(text: str) -> list[int]:
    return [i for i, character in enumerate(text) if character.isalnum()]


def _move(offsets: Offsets, places: list[tuple[int, int]]) -> Offsets | None:
    inside = [new for old, new in places if offsets[0] <= old < offsets[1]]
    return (inside[0], inside[-1] + 1) if inside else None


def _overlap(a: Offsets, b: Offsets) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))
