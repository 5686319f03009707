"""Our own corpus: a file for each domain, with a line for each clause. Its GUIDELINE.md has the format."""

import re
from collections.abc import Collection
from pathlib import Path

from ..files import read_lines, reading
from ..items import AspectItem, Clause, Offsets
from ..splits import Split
from .judgements import without_intensifier

GENERAL = "general"

_POLARITIES = {"+": "positive", "-": "negative", "0": "neutral", "~": "conflict"}
_LINE = re.compile(r"(?P<polarity>[-+0])(?P<request>\??) (?P<category>\w+) \| (?P<body>\S.*)")
_MARK = re.compile(
    r"\[(?P<term>[^][{}|]+)\|(?P<polarity>[-+0~])(?:\|(?P<term_tie>[a-z]))?\]"
    r"|\{(?P<words>[^][{}|]+)(?:\|(?P<words_tie>[a-z]))?\}"
)
_STRAY = re.compile(r"[][{}|]")
_LINE_BREAK = r"\n"
_UNSPACED = ("ja", "zh")


def read_seeds(path: Path) -> dict[str, list[str]]:
    """The domain's categories, each with its seed words."""
    number, line = read_lines(path)[0]
    with reading(path, f"line {number}"):
        if not line.startswith("categories:"):
            raise ValueError("expected `categories: name = seed, seed; ...`")
        entries = (entry.partition("=") for entry in line.removeprefix("categories:").split(";"))
        return {name.strip(): [each.strip() for each in seeds.split(",")] for name, _, seeds in entries}


def read_feedback(path: Path, language: str = "en") -> Split[AspectItem]:
    categories = {*read_seeds(path), GENERAL}
    reviews: list[_Review] = []
    for number, line in read_lines(path)[1:]:
        with reading(path, f"line {number}"):
            if line.startswith("@"):
                reviews.append(_Review(number, line[1:].split(), "" if language in _UNSPACED else " "))
            elif reviews:
                reviews[-1].add(line, categories)
            else:
                raise ValueError("expected `@` and the review's kinds")
    split: Split[AspectItem] = Split()
    for review in reviews:
        with reading(path, f"line {review.first_line}"):
            split.items.append(review.finish())
    return split


class _Review:
    def __init__(self, first_line: int, kinds: list[str], space: str) -> None:
        self.first_line = first_line
        self._space = space
        self._item = AspectItem(text="", coverage="all", kinds=kinds)
        self._clauses: list[Clause] = []
        # Terms and opinion words meet under a tie: their letter, or the number of their line.
        self._terms: dict[str | int, list[Offsets]] = {}
        self._words: list[tuple[str | int, Offsets, str]] = []

    def add(self, line: str, categories: Collection[str]) -> None:
        parts = _LINE.fullmatch(line)
        if parts is None:
            raise ValueError("expected a polarity, a category, `|` and the clause")
        if parts["category"] not in categories:
            raise ValueError(f"the category {parts['category']!r} is not in the first line")
        body = parts["body"].removesuffix(_LINE_BREAK).rstrip()
        polarity, item, start = _POLARITIES[parts["polarity"]], self._item, len(self._item.text)
        position = 0
        for mark in _MARK.finditer(body):
            item.text += body[position : mark.start()]
            self._add_mark(mark, polarity)
            position = mark.end()
        item.text += body[position:]
        if _STRAY.search(item.text, start):
            raise ValueError("a mark is malformed")
        self._clauses.append(
            Clause((start, len(item.text)), polarity, parts["category"], bool(parts["request"]))
        )
        item.text += "\n" if line.endswith(_LINE_BREAK) else self._space

    def _add_mark(self, mark: re.Match[str], clause_polarity: str) -> None:
        item, line = self._item, len(self._clauses)
        start = len(item.text)
        item.text += mark["term"] or mark["words"]
        offsets = start, len(item.text)
        if mark["words"]:
            self._words.append((mark["words_tie"] or line, offsets, clause_polarity))
            return
        item.add_term(offsets, _POLARITIES[mark["polarity"]])
        for tie in (line, *(mark["term_tie"] or "")):
            self._terms.setdefault(tie, []).append(offsets)

    def finish(self) -> AspectItem:
        item = self._item
        if not self._clauses:
            raise ValueError("the review has no clause")
        item.text = item.text[: self._clauses[-1].offsets[1]]
        item.clauses, item.opinions, item.implicit = self._clauses, set(), {}
        for tie, offsets, polarity in self._words:
            if isinstance(tie, str) and tie not in self._terms:
                raise ValueError(f"no term has the letter {tie}")
            words, terms = without_intensifier(item.text, offsets), self._terms.get(tie, [])
            # A thing that is only mentioned beside an opinion does not share it.
            owners = [each for each in terms if item.terms[each] != "neutral" or polarity == "neutral"]
            item.opinions |= {(term, words) for term in owners}
            if not owners:
                item.implicit[words] = polarity
        return item
