"""Putting the figures, the quotes and the code that shows them into one file of bounded size."""

import base64
import hashlib
import json
from collections.abc import Iterable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ..results.records import Results
from .options import ReportOptions
from .outline import find_outline
from .tally import flatten, tally_results

FORMAT = 1
MAX_BYTES = 9_500_000

_SCRIPTS = ("dom.js", "figures.js", "quotes.js", "rankings.js", "charts.js", "tables.js", "main.js")
_FRAME_BYTES = 200_000  # the markup, the styles and what is not a topic or a quote
_FIGURES_SHARE = 0.4
_MAX_TITLE = 200

_to_json = partial(htmlsafe_json_dumps, dumps=json.dumps, separators=(",", ":"))


def write_report(path: Path, results: Results, options: ReportOptions) -> None:
    from plotly.offline import get_plotlyjs

    assets = files(__package__) / "assets"
    scripts = [get_plotlyjs(), "\n".join((assets / name).read_text("utf-8") for name in _SCRIPTS)]
    room = MAX_BYTES - _FRAME_BYTES - sum(len(script.encode()) for script in scripts)
    outline = find_outline(results, options)
    with tally_results(results, outline, options.min_score) as tally:
        topics, used = _take(tally.topics(), int(room * _FIGURES_SHARE))
        quotes, _ = _take(tally.quotes(len(topics)), room - used)
    data = {
        "format": FORMAT,
        "groups": outline.groups,
        "periods": outline.periods.labels,
        "unit": outline.periods.unit,
        "reviews": flatten(tally.reviews),
        "anything": tally.figures(None),
        "topics": topics,
        "quotes": quotes,
        "allQuotes": len(quotes) == tally.remarks,
    }
    templates = Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    page = templates.get_template("report.html").render(
        title=(options.title or "What the reviews say")[:_MAX_TITLE],
        options=options,
        outline=outline,
        tally=tally,
        data=data,
        leaders=partial(_leaders, topics),
        data_json=_to_json(data),
        scripts=list(map(Markup, scripts)),
        script_hashes=[base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts],
    )
    path.write_bytes(page.encode("utf-8", "replace"))


def _take(items: Iterable[Any], room: int) -> tuple[list[Any], int]:
    """The first items that fit in this many bytes of JSON, and their size."""
    taken, used = [], 0
    for item in items:
        size = len(_to_json(item)) + 1
        if used + size > room:
            break
        taken.append(item)
        used += size
    return taken, used


def _leaders(topics: list[dict[str, Any]], kind: str, stance: int) -> list[tuple[int, str, list[str]]]:
    """The top of a ranking, for the mail previews that run no scripts."""
    rows = [
        (
            sum(each["counts"][stance][1::2]),
            each["name"],
            [reason for reason, _ in each["reasons"][stance][:3]],
        )
        for each in topics
        if each["kind"] == kind and each["counts"][stance]
    ]
    return sorted(rows, key=lambda row: -row[0])[:10]
