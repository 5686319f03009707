"""What the commands that read the user's labels share: their options, and how scores are printed."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

if TYPE_CHECKING:
    from ..tuning.rates import Rate
    from ..tuning.verdicts import Verdict

_AROUND = 30  # characters that are quoted on each side of a mention
_LONGEST_MENTION = 80


class Coverage(StrEnum):
    all = "all"
    opinionated = "opinionated"
    some = "some"


Labels = Annotated[
    Path,
    Argument(
        metavar="LABELS", help="Corrected results, a table, or an export of Prodigy, Label Studio or doccano."
    ),
]
Marked = Annotated[Coverage | None, Option(help="Which of the terms in a text are labelled, if not all.")]
Seeds = Annotated[
    str | None, Option(help="Your categories, as given to analyze: a seed file or a shipped set.")
]
Categories = Annotated[bool, Option(help="Read the file's categories.")]
ExactLabels = Annotated[
    bool, Option("--exact-labels", help="A label that is nearly another one is meant so.")
]


def points(share: float) -> str:
    return f"{100 * share:.1f}"


def with_interval(rate: "Rate") -> str:
    low, high = rate.interval
    return f"{points(rate.share)} ({points(low)} to {points(high)})"


def list_errors(errors: Sequence["Verdict"], limit: int) -> None:
    for each in errors[:limit]:
        score = "" if each.score is None else f" ({each.score:.2f})"
        echo(f"  {each.measure}: {_plain(each.found)}{score}, and yours is {_plain(each.wanted)}")
        before, mention, after = (
            each.text[: each.start],
            each.text[each.start : each.end],
            each.text[each.end :],
        )
        before = before if len(before) <= _AROUND else f"…{before[-_AROUND:]}"
        echo(f"    {_plain(f'{before}[{_cut(mention, _LONGEST_MENTION)}]{_cut(after, _AROUND)}')}")
    if len(errors) > limit > 0:
        echo(f"  and {len(errors) - limit:,} more")


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def _plain(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in text)
