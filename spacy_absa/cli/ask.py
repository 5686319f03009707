"""`spacy absa ask`: how people feel about one topic."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from . import options
from ._app import SOME_ROWS_FAILED, app, reporting, stop, tell
from .report import MinScore

if TYPE_CHECKING:
    from ..analysis.topics.inquiry import Answer, Hit

_NAMED_ROWS = 10


@app.command("ask")
def ask(
    source: options.Source,
    topic: Annotated[str, Argument(help='In your own words, such as "legroom" or "wifi, signal".')],
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write the mentions to a table, such as a .csv file.")
    ] = None,
    quotes: Annotated[int, Option(min=0, help="How many quotes to print for each polarity.")] = 5,
    text_column: options.TextColumn = None,
    model: options.Model = "absa_bisyn",
    min_score: MinScore = 0.0,
    max_length: options.MaxLength = 50_000,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    input_format: options.InputFormat = None,
    delimiter: options.Delimiter = None,
    header_row: options.HeaderRow = None,
    no_header: options.NoHeader = False,
    all_languages: options.AllLanguages = False,
    workers: Annotated[int, Option(min=1, help="Processes to share the cores between.")] = 1,
    gpu_id: options.GpuId = -1,
    overwrite: options.Overwrite = False,
    quiet: options.Quiet = False,
) -> None:
    """Count the reviews that raise a topic, and quote them. The exit status is 3 if some rows failed."""
    from ..analysis.results.findings import Limits
    from ..analysis.topics.inquiry import Inquiry, run_inquiry
    from ..tables.formats import ReadOptions

    with reporting():
        job = Inquiry(
            source=source,
            topic=topic,
            output=output,
            model=model,
            gpu_id=gpu_id,
            reading=ReadOptions(text_column, encoding, sheet, input_format, delimiter, header_row, no_header),
            limits=Limits(min_score, max_length, all_languages),
            workers=workers,
            overwrite=overwrite,
            progress=not quiet,
        )
        answer = run_inquiry(job, tell)
    typer.echo("\n".join(_lines(answer, quotes)))
    if output is not None:
        typer.echo(f"\nMentions: {output}")
    if answer.failures:
        reasons = "".join(f"\n  row {row}: {reason}" for row, reason in answer.failures[:_NAMED_ROWS])
        stop(f"Rows that could not be analysed: {len(answer.failures):,}.{reasons}", SOME_ROWS_FAILED)


def _lines(answer: "Answer", quotes: int) -> Iterator[str]:
    from ..analysis.reviews import one_line

    topic = one_line(answer.topic)
    if not answer.hits:
        yield f"{topic}: no mentions in {answer.reviews:,} reviews."
        return
    raised = len({hit.row for hit in answer.hits})
    yield f"{topic}: raised in {raised:,} of {answer.reviews:,} reviews ({raised / answer.reviews:.0%})."
    groups: dict[str, list[Hit]] = {}
    for hit in answer.hits:
        kind = "request" if hit.mention["request"] else hit.mention["polarity"] or "mentioned"
        groups.setdefault(kind, []).append(hit)
    counts = {kind: len({hit.row for hit in hits}) for kind, hits in groups.items()}
    for kind in sorted(groups, key=lambda kind: -counts[kind]):
        yield f"\n{kind}: {counts[kind]:,} {'review' if counts[kind] == 1 else 'reviews'}"
        first: dict[str, Hit] = {}
        for hit in groups[kind]:
            first.setdefault(hit.mention["text"].casefold(), hit)
        for row, mention in list(first.values())[:quotes]:
            yield f"  {mention['relevance']:.2f}  row {row}: {one_line(mention['text'])}"
