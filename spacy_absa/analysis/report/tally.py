"""The second pass over the results: exact counts of reviews, and a fair sample of quotes.

A cell is one group in one period. Each review lies in one cell, so the page can sum cells under any filter.
Remarks go to a temporary database, which keeps memory flat however many reviews there are.
"""

import random
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from ...tables.values import as_text, whole_characters
from ..results.records import Result, Results
from .outline import Outline
from .quotes import cut_quote
from .remarks import Stance, read_remarks

MAX_REASONS = 8
MAX_SPELLINGS = 12

Series = list[int]  # cell, count, cell, count, ...

_TABLES = """
CREATE TABLE reviews (row INTEGER PRIMARY KEY, text TEXT);
CREATE TABLE remarks (topic, stance, row, cell, grp, period, start, end, reason, opinion, lot);
CREATE TABLE reasons (topic, stance, reason, position, PRIMARY KEY (topic, stance, reason));
"""
# Words that mostly go the other way are no reason: "great" in a complaint has lost its "not".
_CHOOSE_REASONS = """
INSERT INTO reasons SELECT * FROM (
    SELECT topic, stance, reason,
        ROW_NUMBER() OVER (PARTITION BY topic, stance ORDER BY uses DESC, reason) - 1 AS position
    FROM (
        SELECT topic, stance, reason, COUNT(*) AS uses,
            SUM(COUNT(*)) OVER (PARTITION BY topic, reason) AS all_uses
        FROM remarks WHERE reason IS NOT NULL AND stance != :neutral GROUP BY topic, stance, reason
    ) WHERE 3 * uses >= all_uses
) WHERE position < :limit
"""
_COUNT_REASONS = """
SELECT topic, stance, reason, cell, COUNT(*) FROM remarks JOIN reasons USING (topic, stance, reason)
GROUP BY topic, stance, position, cell ORDER BY topic, stance, position, cell
"""
# A quote's turn is its best place in any figure that it belongs to, so each figure gets a first quote
# before any gets many. Topics that come earlier get more.
_ORDER_QUOTES = """
SELECT topic, stance, cell, position, row, start, end, opinion FROM (
    SELECT *, MIN(
        (ROW_NUMBER() OVER (PARTITION BY topic, stance ORDER BY lot) - 1) / 8.0,
        ROW_NUMBER() OVER (PARTITION BY topic, stance, grp ORDER BY lot),
        ROW_NUMBER() OVER (PARTITION BY topic, stance, period ORDER BY lot),
        ROW_NUMBER() OVER (PARTITION BY topic, stance, position ORDER BY lot) / 2.0
    ) AS turn
    FROM remarks LEFT JOIN reasons USING (topic, stance, reason) WHERE topic < :topics
) ORDER BY turn * (topic + 20) * (CASE stance WHEN :neutral THEN 4 ELSE 1 END), lot
"""


class Tally:
    def __init__(self, database: sqlite3.Connection, outline: Outline, min_score: float) -> None:
        self._database = database
        self._outline = outline
        self._min_score = min_score
        self._positions = {topic: at for at, topic in enumerate(outline.topics)}
        self._lots = random.Random(0)
        # By topic and stance. A topic of None is any topic, and a stance of None any stance.
        self._counts: defaultdict[tuple[int | None, Stance | None], Counter[int]] = defaultdict(Counter)
        self.reviews: Counter[int] = Counter()
        self.blank = self.failed = self.undated = self.remarks = 0

    def add(self, result: Result, text: str) -> None:
        if result.findings["error"]:
            self.failed += 1
            return
        if not text.strip():
            self.blank += 1
            return
        outline = self._outline
        group, period = outline.locate(result.values)
        cell = group * (len(outline.periods.labels) + 1) + period
        self.reviews[cell] += 1
        self.undated += period == len(outline.periods.labels)
        number = result.row
        counted: set[tuple[int | None, Stance | None]] = set()
        rows: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        for topic, stance, start, end, reason, opinion in read_remarks(
            result.findings, outline.terms, self._min_score
        ):
            at = self._positions.get(topic)
            counted |= {(None, stance), (None, None), (at, stance), (at, None)}
            if at is not None:
                row = (at, int(stance), number, cell, group, period, start, end, reason, opinion)
                rows.setdefault((at, stance, reason), (*row, self._lots.random()))
        for key in counted:
            self._counts[key][cell] += 1
        if rows:
            self.remarks += len(rows)
            self._database.execute("REPLACE INTO reviews VALUES (?, ?)", (number, whole_characters(text)))
            self._database.executemany(f"INSERT INTO remarks VALUES ({', '.join('?' * 11)})", rows.values())

    def figures(self, topic: int | None) -> dict[str, Any]:
        return {
            "mentioned": flatten(self._counts[topic, None]),
            "counts": [flatten(self._counts[topic, stance]) for stance in Stance],
        }

    def topics(self) -> Iterator[dict[str, Any]]:
        self._database.execute(_CHOOSE_REASONS, {"neutral": int(Stance.NEUTRAL), "limit": MAX_REASONS})
        reasons: defaultdict[tuple[int, int], dict[str, Series]] = defaultdict(dict)
        for at, stance, reason, cell, count in self._database.execute(_COUNT_REASONS):
            reasons[at, stance].setdefault(reason, []).extend((cell, count))
        for at, (kind, name) in enumerate(self._outline.topics):
            spellings = self._outline.spellings[name] if kind == "term" else []
            yield {
                "kind": kind,
                "name": name,
                "spellings": [each for each in spellings if each != name][:MAX_SPELLINGS],
                **self.figures(at),
                "reasons": [list(reasons[at, stance].items()) for stance in Stance],
            }

    def quotes(self, topics: int) -> Iterator[list[Any]]:
        """The quotes of the first topics, in the order in which they deserve room. Call `topics` first."""
        chosen = self._database.execute(_ORDER_QUOTES, {"topics": topics, "neutral": int(Stance.NEUTRAL)})
        for topic, stance, cell, reason, row, start, end, opinion in chosen:
            (text,) = self._database.execute("SELECT text FROM reviews WHERE row = ?", (row,)).fetchone()
            yield [topic, stance, cell, reason, row, *cut_quote(text, start, end, opinion)]


def flatten(counts: Counter[int]) -> Series:
    return [number for pair in sorted(counts.items()) for number in pair]


@contextmanager
def tally_results(results: Results, outline: Outline, min_score: float) -> Iterator[Tally]:
    try:
        with closing(sqlite3.connect("")) as database:  # on disk, and gone however the process ends
            database.executescript(_TABLES)
            tally = Tally(database, outline, min_score)
            for result in results.rows():
                tally.add(result, as_text(result.values.get(results.text_column)))
            yield tally
    except sqlite3.OperationalError as error:
        raise OSError(f"The report's temporary file cannot be written: {error}") from error
