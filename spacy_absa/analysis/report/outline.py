"""The first pass over the results, which reads the user's columns and merges the terms."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from ...tables.columns import find_column, name_key
from ...tables.dates import date_text, read_dates
from ...tables.values import as_text
from ..results.languages import ENGLISH
from ..results.records import Result, Results
from .foreign_variants import merge_foreign_variants
from .groups import Groups, find_groups
from .options import ReportOptions
from .periods import PLACEHOLDERS, Span, find_span
from .ratings import read_ratings
from .remarks import sure_mentions
from .variants import merge_variants, tidy


class Columns(NamedTuple):
    text: str
    date: str | None
    group: str | None
    rating: str | None
    id: str | None


@dataclass
class Census:
    """How often each value occurs, in the rows that the report counts, and how many rows it does not."""

    reviews: int = 0
    characters: int = 0
    blank: int = 0
    failed: int = 0
    languages: Counter[str | None] = field(default_factory=Counter)  # of the skipped rows
    knows_requests: bool = False
    labels: Counter[str | None] = field(default_factory=Counter)
    counted_languages: Counter[str | None] = field(default_factory=Counter)
    spellings: Counter[tuple[str | None, str]] = field(default_factory=Counter)  # with the row's language
    groups: Counter[str] = field(default_factory=Counter)
    dates: Counter[str] = field(default_factory=Counter)
    ratings: Counter[str] = field(default_factory=Counter)

    def add(self, result: Result, columns: Columns, min_score: float) -> None:
        _, values, findings = result
        if not is_counted(result, columns):
            if findings["error"]:
                self.failed += 1
            elif findings.get("skipped"):
                self.languages[findings.get("language")] += 1
            else:
                self.blank += 1
            return
        aspects, clauses = sure_mentions(findings, min_score)
        self.reviews += 1
        self.characters += len(as_text(values.get(columns.text)))
        self.knows_requests |= any(each.get("request") is not None for each in findings["categories"])
        self.labels.update(each["polarity"] for each in (*aspects, *clauses))
        language = findings.get("language")
        self.counted_languages[language] += 1
        self.spellings.update(dict.fromkeys(((language, tidy(each["text"])) for each in aspects), 1))
        self.groups[cell_text(values, columns.group)] += 1
        self.dates[date_text(cell_text(values, columns.date))] += 1
        self.ratings[cell_text(values, columns.rating)] += 1


@dataclass(frozen=True)
class Outline:
    columns: Columns
    census: Census
    terms: dict[tuple[str | None, str], str]  # the merged name of each of the census's spellings
    languages: list[str | None]  # the commonest first, and None last
    groups: Groups
    dates: dict[str, date]
    span: Span | None
    ratings: dict[str, float]


def find_outline(results: Results, options: ReportOptions) -> Outline:
    columns = Columns(
        results.text_column,
        _column(results, options.date_column, "--date-column"),
        _column(results, options.group_column, "--group-column"),
        _column(results, options.rating_column, "--rating-column"),
        _column(results, options.id_column, "--id-column"),
    )
    census = Census()
    for result in results.rows():
        census.add(result, columns, options.min_score)
    dated = census.reviews and columns.date
    dates = read_dates(census.dates, dated, options.date_format) if dated else {}
    dates = {text: day for text, day in dates.items() if day not in PLACEHOLDERS}
    days: Counter[date] = Counter()
    for text, day in dates.items():
        days[day] += census.dates[text]
    languages = [*(code for code, _ in census.counted_languages.most_common() if code), None]
    return Outline(
        columns=columns,
        census=census,
        terms=_merge_terms(census.spellings, languages[0] or ENGLISH),
        languages=languages,
        groups=find_groups(census.groups),
        dates=dates,
        span=find_span(days),
        ratings=read_ratings(census.ratings),
    )


def is_counted(result: Result, columns: Columns) -> bool:
    left_out = result.findings["error"] or result.findings.get("skipped")
    return not left_out and bool(as_text(result.values.get(columns.text)).strip())


def cell_text(values: Mapping[str, Any], column: str | None) -> str:
    return "" if column is None else " ".join(as_text(values.get(column)).split())


def _merge_terms(
    spellings: Mapping[tuple[str | None, str], int], commonest: str
) -> dict[tuple[str | None, str], str]:
    """Each by the rules of its row's language, which for a row too short to tell is the `commonest`."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (language, spelling), count in spellings.items():
        counts[language or commonest][spelling] += count
    names = {
        language: merge_variants(own) if language == ENGLISH else merge_foreign_variants(own, language)
        for language, own in counts.items()
    }
    return {(language, spelling): names[language or commonest][spelling] for language, spelling in spellings}


def _column(results: Results, wanted: str | None, option: str) -> str | None:
    if wanted is None:
        return None
    # Saved results rename a column that is called like one of ours.
    keys = set(map(name_key, results.columns))
    if name_key(wanted) not in keys and name_key(f"input_{wanted}") in keys:
        wanted = f"input_{wanted}"
    return find_column(results.columns, wanted, option)
