"""Putting the reviews and the code that counts and shows them into one file."""

import base64
import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..results.records import Results
from .ledger import fill_ledger
from .notes import describe_rows, find_warnings
from .options import ReportOptions
from .outline import find_outline
from .payload import pack
from .penalties import fit_penalties
from .remarks import RemarkReader
from .script import join_modules
from .stances import Stance, Stances

_MAX_TITLE = 200


def write_report(
    path: Path, results: Results, options: ReportOptions, tell: Callable[[str], None] = warnings.warn
) -> None:
    """`tell` hears of labels and ratings that cannot be read, which the page shows too."""
    stances = Stances(options.polarity_map)
    outline = find_outline(results, options)
    ledger = fill_ledger(results, outline, RemarkReader(outline.terms, stances, options.min_score))
    fits = fit_penalties(ledger)
    cautions = find_warnings(outline, stances, fits)
    script = join_modules()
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
        ledger=ledger,
        Stance=Stance,
        kinds=sorted({topic.kind for topic in ledger.topics} - {"general"}) or ["term"],
        cost_kinds=sorted({fit["kind"] for fit in fits}),
        row_notes=describe_rows(outline, ledger),
        cautions=cautions,
        payload=pack(outline, ledger, fits),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.write_bytes(page.encode("utf-8", "replace"))
    for caution in cautions:
        tell(f"Warning: {caution}")
