"""What the figures leave out or may misread, in words for the page and the terminal."""

from collections.abc import Iterable

from .ledger import Ledger
from .outline import Outline
from .penalties import MIN_COMPLAINTS, MIN_RATED, Fit
from .stances import Stances

_NAMED = 8


def describe_rows(outline: Outline, ledger: Ledger) -> list[str]:
    census, span = outline.census, outline.span
    days = {text: outline.dates.get(text) for text in census.dates} if outline.columns.date else {}
    languages = [code for code, _ in census.languages.most_common(_NAMED) if code]
    language = f"another language ({', '.join(languages)})" if languages else "another language"
    counts = {
        "blank, not counted": census.blank,
        "could not be analysed": census.failed,
        f"in {language}, not counted": census.languages.total(),
        "with no usable date": sum(census.dates[text] for text, day in days.items() if not day),
        "dated far from the rest, not in the trend": sum(
            census.dates[text]
            for text, day in days.items()
            if day and span and not span.first <= day <= span.last
        ),
        "with no rating": ledger.reviews["rating"].count(None) if outline.columns.rating else 0,
    }
    return [f"{count:,} {words}" for words, count in counts.items() if count]


def find_warnings(outline: Outline, stances: Stances, fits: list[Fit]) -> list[str]:
    census, column = outline.census, outline.columns.rating
    found = []
    if unmapped := sorted(label for label in census.labels if label and stances.of(label) is None):
        count = sum(census.labels[label] for label in unmapped)
        found.append(
            f"{count:,} of {census.labels.total():,} mentions count as neutral, since the report does not "
            f"know their labels: {_some(unmapped)}. Say what each means with "
            "--polarity-map LABEL=positive,LABEL=negative,LABEL=neutral."
        )
    if unread := [text for text, _ in census.ratings.most_common() if text and text not in outline.ratings]:
        found.append(
            f"{sum(census.ratings[text] for text in unread):,} of {census.reviews:,} values in the column "
            f"{column!r} are not read as ratings, which are numbers on one scale: {_some(unread)}."
        )
    if column and not fits:
        found.append(
            f"The column {column!r} cannot show what complaints cost. That takes {MIN_RATED} rated reviews "
            f"whose ratings differ, and a complaint that {MIN_COMPLAINTS} of them make "
            f"and {MIN_COMPLAINTS} do not."
        )
    return found


def _some(names: Iterable[str]) -> str:
    quoted = [repr(name[:40]) for name in names]
    return ", ".join(quoted[:_NAMED]) + (
        f" and {len(quoted) - _NAMED:,} more" if len(quoted) > _NAMED else ""
    )
