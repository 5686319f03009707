"""The second pass over the results: every review and every remark, as the columns that the page counts."""

import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from ...tables.dates import date_text
from ...tables.values import as_text
from ..results.records import Result, Results
from .outline import Outline, cell_text, is_counted
from .places import Place, find_places
from .remarks import RemarkReader, Topic
from .stances import Stance

MAX_HELD = 20_000
MAX_HELD_CHARACTERS = 60_000_000
NO_REASON = -1

_REVIEW_COLUMNS = ("row", "day", "group", "language", "rating", "id", "text")
_REMARK_COLUMNS = ("review", "topic", "stance", "reason", *Place._fields)


class Ledger:
    """All reviews are counted. Only those that are `held` bring their text, which bounds memory."""

    def __init__(self, outline: Outline, reader: RemarkReader) -> None:
        self._outline = outline
        self._reader = reader
        self.held = _choose_held(outline.census.reviews, outline.census.characters)
        self.topics: dict[Topic, int] = {}
        self.reasons: dict[str, int] = {}
        self.reviews: dict[str, list[Any]] = {name: [] for name in _REVIEW_COLUMNS}
        self.remarks = {name: array("i") for name in _REMARK_COLUMNS}
        # Numbers of reviews, by topic and stance.
        self.counts: Counter[tuple[int, int]] = Counter()
        self.reason_counts: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)

    def add(self, result: Result) -> None:
        outline, columns, values = self._outline, self._outline.columns, result.values
        review = len(self.reviews["row"])
        text = as_text(values.get(columns.text)) if review in self.held else None
        day = outline.dates.get(date_text(cell_text(values, columns.date)))
        cells = (
            result.row,
            day and day_number(day),
            outline.groups.positions[cell_text(values, columns.group)],
            outline.languages.index(result.findings.get("language")),
            outline.ratings.get(cell_text(values, columns.rating)),
            cell_text(values, columns.id) if text else "",
            text,
        )
        for column, cell in zip(self.reviews.values(), cells, strict=True):
            column.append(cell)
        said = set()
        for topic, stance, reason, place in self._read(result, text):
            said.add((topic, stance, reason))
            for numbers, number in zip(
                self.remarks.values(), (review, topic, stance, reason, *place), strict=True
            ):
                numbers.append(number)
        self.counts.update({(topic, stance) for topic, stance, _ in said})
        for topic, stance, reason in said:
            if reason != NO_REASON:
                self.reason_counts[topic, stance][reason] += 1

    def _read(self, result: Result, text: str | None) -> Iterator[tuple[int, int, int, Place]]:
        remarks = list(self._reader.read(result.findings))
        places = find_places(text, remarks) if text else [Place()] * len(remarks)
        for remark, place in zip(remarks, places, strict=True):
            topic = self.topics.setdefault(remark.topic, len(self.topics))
            reason = self.reasons.setdefault(remark.reason, len(self.reasons)) if remark.reason else NO_REASON
            yield topic, remark.stance, reason, place

    def drop_contrary_reasons(self) -> None:
        """Words that mostly go the other way are no reason: "great" in a complaint has lost its "not"."""
        contrary = set()
        for topic in self.topics.values():
            sides = {
                stance: self.reason_counts[topic, stance] for stance in (Stance.COMPLAINT, Stance.PRAISE)
            }
            both = sides[Stance.COMPLAINT] + sides[Stance.PRAISE]
            for stance, uses in sides.items():
                for reason in [each for each in uses if 3 * uses[each] < both[each]]:
                    contrary.add((topic, stance, reason))
                    del uses[reason]
        remarks = self.remarks
        for at, said in enumerate(zip(remarks["topic"], remarks["stance"], remarks["reason"], strict=True)):
            if said in contrary:
                remarks["reason"][at] = NO_REASON

    def leaders(self, kind: str, stance: Stance, limit: int) -> list[tuple[str, int, list[str]]]:
        """The top of a ranking: each topic's name, number of reviews and commonest reasons."""
        reasons = list(self.reasons)
        counts = Counter(
            {topic: self.counts[at, stance] for topic, at in self.topics.items() if topic.kind == kind}
        )
        return [
            (
                topic.name,
                count,
                [reasons[at] for at, _ in self.reason_counts[self.topics[topic], stance].most_common(3)],
            )
            for topic, count in (+counts).most_common(limit)
        ]


def fill_ledger(results: Results, outline: Outline, reader: RemarkReader) -> Ledger:
    ledger = Ledger(outline, reader)
    for result in results.rows():
        if is_counted(result, outline.columns):
            ledger.add(result)
    ledger.drop_contrary_reasons()
    return ledger


def day_number(day: date) -> int:
    """Counted from 1970, as a browser does."""
    return (day - date(1970, 1, 1)).days


def _choose_held(reviews: int, characters: int) -> set[int]:
    """A plain random sample, so that a search of it gives fair shares."""
    size = min(reviews, MAX_HELD, reviews * MAX_HELD_CHARACTERS // max(characters, 1))
    return set(random.Random(0).sample(range(reviews), size))
