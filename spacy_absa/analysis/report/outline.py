"""The first pass over the results, which decides the report's topics, groups and periods."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from ...tables.columns import find_column, name_key
from ...tables.dates import date_text, read_dates
from ...tables.values import as_text
from ..results.records import Results
from .options import ReportOptions
from .periods import Periods, find_periods
from .remarks import Stance, Topic, read_remarks
from .variants import MAX_NAME, merge_variants

MAX_GROUPS = 30
MAX_RANK = 150  # a topic is kept if it is this high among the complaints or the praise of its kind


@dataclass(frozen=True)
class Outline:
    topics: list[Topic]  # the most important first
    all_topics: int
    terms: dict[str, str]
    spellings: dict[str, list[str]]  # of each term, the commonest first
    group_column: str | None
    groups: list[str]
    group_positions: dict[str, int]  # a group that is not here is the last one
    date_column: str | None
    periods: Periods
    period_positions: dict[str, int]  # a date that is not here comes after the last period

    def locate(self, values: Mapping[str, Any]) -> tuple[int, int]:
        """A review's group and period."""
        group = _group_key(_group_text(values.get(self.group_column))) if self.group_column else ""
        day = date_text(values.get(self.date_column)) if self.date_column else ""
        return (
            self.group_positions.get(group, len(self.groups) - 1),
            self.period_positions.get(day, len(self.periods.labels)),
        )


def find_outline(results: Results, options: ReportOptions) -> Outline:
    date_column = _column(results, options.date_column, "--date-column")
    group_column = _column(results, options.group_column, "--group-column")
    written: Counter[tuple[Topic, Stance]] = Counter()
    groups: Counter[str] = Counter()
    days: Counter[str] = Counter()
    for _, values, findings in results.rows():
        written.update(
            {(each.topic, each.stance): 1 for each in read_remarks(findings, {}, options.min_score)}
        )
        groups[_group_text(values.get(group_column)) if group_column else ""] += 1
        days[date_text(values.get(date_column)) if date_column else ""] += 1

    term_counts: Counter[str] = Counter()
    for (topic, _), count in written.items():
        if topic.kind == "term":
            term_counts[topic.name] += count
    terms = merge_variants(term_counts)
    spellings = defaultdict(list)
    for spelling, _ in term_counts.most_common():
        spellings[terms[spelling]].append(spelling)
    merged: Counter[tuple[Topic, Stance]] = Counter()
    for (topic, stance), count in written.items():
        merged[Topic("term", terms[topic.name]) if topic.kind == "term" else topic, stance] += count

    dates = read_dates(days, date_column, options.date_format) if date_column else {}
    day_counts: Counter[date] = Counter()
    for text, day in dates.items():
        day_counts[day] += days[text]
    periods = find_periods(day_counts)
    names, positions = _choose_groups(groups)
    return Outline(
        topics=_rank_topics(merged),
        all_topics=len({topic for topic, _ in merged}),
        terms=terms,
        spellings=dict(spellings),
        group_column=group_column,
        groups=names,
        group_positions=positions,
        date_column=date_column,
        periods=periods,
        period_positions={
            text: periods.positions[day] for text, day in dates.items() if day in periods.positions
        },
    )


def _column(results: Results, wanted: str | None, option: str) -> str | None:
    if wanted is None:
        return None
    # Saved results rename a column that is called like one of ours.
    keys = set(map(name_key, results.columns))
    if name_key(wanted) not in keys and name_key(f"input_{wanted}") in keys:
        wanted = f"input_{wanted}"
    return find_column(results.columns, wanted, option)


def _group_text(value: Any) -> str:
    return " ".join(as_text(value).split())


def _group_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def _choose_groups(written: Counter[str]) -> tuple[list[str], dict[str, int]]:
    totals: Counter[str] = Counter()
    names: dict[str, str] = {}
    for name, count in written.most_common():
        totals[_group_key(name)] += count
        names.setdefault(_group_key(name), _shorten(name) or "(blank)")
    kept = [key for key, _ in totals.most_common(MAX_GROUPS if len(totals) <= MAX_GROUPS else MAX_GROUPS - 1)]
    others = [f"({len(totals) - len(kept):,} others)"] if len(kept) < len(totals) else []
    return [*(names[key] for key in kept), *others], {key: at for at, key in enumerate(kept)}


def _shorten(name: str) -> str:
    """Product names often differ only at their ends."""
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 25]}…{name[-24:]}"


def _rank_topics(counts: Counter[tuple[Topic, Stance]]) -> list[Topic]:
    ranks: dict[Topic, float] = {}
    seen: Counter[tuple[str, Stance]] = Counter()
    for (topic, stance), _ in counts.most_common():
        seen[topic.kind, stance] += 1
        rank = seen[topic.kind, stance] * (3 if stance == Stance.NEUTRAL else 1)
        ranks[topic] = min(rank, ranks.get(topic, rank))
    return [topic for topic in sorted(ranks, key=ranks.__getitem__) if ranks[topic] <= MAX_RANK]
