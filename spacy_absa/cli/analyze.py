"""`spacy absa analyze`: from a file of reviews to results and a report."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ._app import SOME_ROWS_FAILED, app, reporting, stop, tell
from .options import (
    AllLanguages,
    Delimiter,
    Encoding,
    GpuId,
    HeaderRow,
    InputFormat,
    Model,
    NoHeader,
    Overwrite,
    Quiet,
    Sheet,
    Source,
    TextColumn,
)
from .report import DateColumn, DateFormat, GroupColumn, IdColumn, MinScore, PolarityMap, RatingColumn, Title


@app.command("analyze")
def analyze(
    source: Source,
    output: Annotated[
        Path, Option("--output", "-o", help="A .jsonl, .csv, .tsv, .xlsx, .parquet or .spacy file.")
    ],
    text_column: TextColumn = None,
    report: Annotated[Path | None, Option(help="Also write a report to this .html file.")] = None,
    model: Model = "absa_bisyn",
    seeds: Annotated[
        str | None, Option(help="Your own categories: a seed file, a shipped set, or auto to discover them.")
    ] = None,
    date_column: DateColumn = None,
    date_format: DateFormat = None,
    group_column: GroupColumn = None,
    rating_column: RatingColumn = None,
    id_column: IdColumn = None,
    polarity_map: PolarityMap = None,
    title: Title = None,
    min_score: MinScore = 0.0,
    max_length: Annotated[
        int, Option(min=1, help="A row with more characters is recorded as failed.")
    ] = 50_000,
    encoding: Encoding = "utf-8",
    sheet: Sheet = None,
    input_format: InputFormat = None,
    delimiter: Delimiter = None,
    header_row: HeaderRow = None,
    no_header: NoHeader = False,
    all_languages: AllLanguages = False,
    workers: Annotated[int, Option(min=1, help="Processes to share the cores between.")] = 1,
    gpu_id: GpuId = -1,
    overwrite: Overwrite = False,
    restart: Annotated[bool, Option("--restart", help="Discard an unfinished job's progress.")] = False,
    quiet: Quiet = False,
) -> None:
    """Find the aspects, categories and polarities in a file of reviews.

    A job that was stopped goes on when it is run again. The exit status is 3 if some rows failed.
    """
    from ..analysis.job.journal import journal_path
    from ..analysis.job.running import Job, run_job
    from ..analysis.recipe import Recipe, is_auto
    from ..analysis.report import ReportOptions
    from ..analysis.results.findings import Limits
    from ..tables.formats import ReadOptions

    def saved() -> str:
        kept = output.name and journal_path(output).exists()
        return "The rows done so far are saved: run the same command again to go on." if kept else ""

    discovers = is_auto(seeds)
    with reporting(saved):
        job = Job(
            source=source,
            output=output,
            report=report,
            recipe=Recipe.of(model, None if discovers else seeds, gpu_id),
            discovers=discovers,
            reading=ReadOptions(text_column, encoding, sheet, input_format, delimiter, header_row, no_header),
            limits=Limits(min_score, max_length, all_languages),
            reporting=ReportOptions(
                title,
                date_column,
                date_format,
                group_column,
                min_score,
                rating_column,
                id_column,
                polarity_map,
            ),
            workers=workers,
            overwrite=overwrite,
            restart=restart,
            progress=not quiet,
        )
        summary = run_job(job, tell)
    typer.echo(f"Results: {output} ({summary.rows:,} rows, {summary.aspects:,} aspects)")
    if discovers:
        typer.echo(f"Seeds: {job.seed_file}")
    if report is not None:
        typer.echo(f"Report: {report}")
    if summary.failed:
        reasons = "".join(f"\n  row {row}: {reason}" for row, reason in summary.first_failures)
        count = f"{summary.failed:,} of {summary.rows:,} rows"
        stop(f"{count} could not be analysed; `error` in the results says why.{reasons}", SOME_ROWS_FAILED)
