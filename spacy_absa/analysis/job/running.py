"""A whole job: check the input, analyse the rows that are not done yet, then write the outputs.

Only findings are saved on the way. They meet the input's own values again when the output is written,
so every format resumes alike and keeps the input's types.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, islice, zip_longest
from pathlib import Path

from tqdm import tqdm

from ...errors import AbsaError
from ...files import check_target, check_writable, digest, replacing
from ...loading import loader_name, pipeline_files
from ...tables.columns import find_column
from ...tables.dates import read_dates
from ...tables.formats import ReadOptions, Row
from ...tables.table import Table
from ..recipe import Recipe
from ..report import ReportOptions, check_report_path, write_report
from ..results.docbins import write_docbin
from ..results.findings import Limits, chunked, language_warning, nothing
from ..results.records import Result, Results
from ..results.writers import DOCBIN, check_output, write_table
from ..reviews import NAMED, open_reviews, some, tell_of_reading
from ..topics.seed_file import as_yaml, discover_in_table
from .journal import Journal, journal_path, open_journal, text_mark
from .survey import Survey, survey_table
from .workers import Task, run_chunks

_CHANGED = (
    "The input changed while it was analysed. Undo the change and run the same command again, "
    "or begin again with --restart."
)


@dataclass(frozen=True)
class Job:
    """What `analyze` is asked to read and write, and how."""

    source: Path
    output: Path
    report: Path | None = None
    recipe: Recipe = Recipe()
    reading: ReadOptions = ReadOptions()
    limits: Limits = Limits()
    reporting: ReportOptions = ReportOptions()
    workers: int = 1
    overwrite: bool = False
    restart: bool = False
    progress: bool = False
    discovers: bool = False  # the seeds are found in the input, and saved beside the output

    @property
    def seed_file(self) -> Path:
        return self.output.with_suffix(".seeds.yml")

    @property
    def targets(self) -> list[Path]:
        return [self.output, *filter(None, [self.report]), *[self.seed_file] * self.discovers]

    @property
    def keeps_docs(self) -> bool:
        return self.output.suffix.lower() == DOCBIN


@dataclass
class Summary:
    """What a finished job tells the user."""

    rows: int
    resumed: int  # rows that an earlier run had done
    aspects: int = 0
    failed: int = 0
    first_failures: list[tuple[int, str]] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # by language


def run_job(job: Job, tell: Callable[[str], None] = lambda message: None) -> Summary:
    _check_flags(job)
    model = digest(pipeline_files(job.recipe.model))
    reading = replace(job.reading, dotted=any("." in name for name in job.reporting.columns.values()))
    with open_reviews(job.source, reading, outputs=job.targets) as table:
        for path in job.targets:
            check_writable(path)
        job.output.parent.mkdir(parents=True, exist_ok=True)
        with open_journal(journal_path(job.output), restart=job.restart) as journal:
            _check_targets(job, table, journal)
            contents = digest(table.files)
            journal.claim(_identity(job, table, contents, model))
            survey = _survey(job, table, tell)
            journal.forget_stale(_mark(job, table, row) for row in table)
            summary = Summary(survey.rows, journal.rows)
            if journal.rows:
                tell(f"Going on after row {journal.rows:,} of {survey.rows:,}.")
            if job.discovers:
                job = replace(job, recipe=_discover(job, table, journal))
            if journal.rows < survey.rows:
                _analyze(job, table, journal, survey.rows)
            if digest(table.files) != contents:
                raise AbsaError(_CHANGED)
            _check_targets(job, table, journal)
            _write(job, table, journal, survey, summary, tell)
            journal.finished = True
    if summary.skipped:
        tell(f"Warning: {language_warning(summary.skipped, '--all-languages')}")
    return summary


def _check_flags(job: Job) -> None:
    check_output(job.output)
    if job.report is not None:
        check_report_path(job.report)


def _check_targets(job: Job, table: Table, journal: Journal) -> None:
    for path in job.targets:
        check_target(path, inputs=table.files, overwrite=job.overwrite, ours=journal.published())


def _identity(job: Job, table: Table, contents: str, model: str) -> dict[str, str]:
    return {
        "the input": contents,
        "the text column": ascii(table.text_column),
        "the way to read the input": ascii(replace(job.reading, text_column=None)),
        "the model": model + loader_name(job.recipe.model).partition(":")[2],
        "the seeds": "auto" if job.discovers else job.recipe.seeds or "",
        "--min-score": str(float(job.limits.min_score)),
        "--all-languages": str(job.limits.all_languages),
    }


def _survey(job: Job, table: Table, tell: Callable[[str], None]) -> Survey:
    options = job.reporting
    # In JSON, a key may first occur in any row.
    known = table.columns
    if any(name not in known for name in options.columns.values()):
        known = list(dict.fromkeys(chain(known, (name for row in table for name in row.values))))
    found = {flag: find_column(known, name, flag) for flag, name in options.columns.items()}
    dates = found.get("--date-column")
    survey = survey_table(table, date_column=dates, words=job.recipe.seed_words(), for_docbin=job.keeps_docs)
    if not survey.rows:
        raise AbsaError(f"{table.files[0].name} has no rows.")
    if dates:
        read_dates(survey.dates, dates, options.date_format)
    check_output(job.output, survey.columns)
    tell_of_reading(table, survey.rows, tell)
    if not survey.has_text:
        tell("Warning: that column is blank in every row. Choose another with --text-column.")
    if job.report is None and options.columns:
        tell(
            f"Warning: {' and '.join(options.columns)} only shape the report, and no --report was asked for."
        )
    if survey.absent_words:
        tell(f"Warning: these seeds never occur in the reviews: {some(survey.absent_words)}.")
    return survey


def _discover(job: Job, table: Table, journal: Journal) -> Recipe:
    """A job that goes on keeps the seeds that it began with."""
    path = job.seed_file
    if not (journal.rows and path.is_file() and digest([path]) in journal.published()):
        discovery = discover_in_table(table, job.recipe, job.limits, progress=job.progress)
        with _publishing(path, journal) as draft:
            draft.write_text(as_yaml(discovery), encoding="utf-8")
    return Recipe.of(job.recipe.model, path, job.recipe.gpu_id)


def _text(table: Table, row: Row) -> str:
    return "" if row.problem else table.text(row)


def _mark(job: Job, table: Table, row: Row) -> str:
    return text_mark(_text(table, row), job.limits.max_length)


def _analyze(job: Job, table: Table, journal: Journal, total: int) -> None:
    texts = (_text(table, row) for row in islice(table, journal.rows, None))
    task = Task(job.recipe, job.limits, job.keeps_docs)
    bar = tqdm(
        total=total,
        initial=journal.rows,
        unit=" rows",
        disable=not job.progress,
        mininterval=0.1 if sys.stderr.isatty() else 30,  # a log file keeps every update
        smoothing=0.05,
    )
    with bar, closing(run_chunks(task, chunked(texts), job.workers)) as chunks:
        for chunk in chunks:
            if chunk.findings:
                journal.add(chunk)
                bar.update(len(chunk.findings))
            if chunk.no_memory:
                raise MemoryError(_memory_advice(table, journal.rows, chunk.no_memory))


def _memory_advice(table: Table, done: int, reason: str) -> str:
    """One failure can leave torch unable to run the shorter rows of its batch, so the longest is named."""
    batch = next(chunked(_text(table, row) for row in islice(table, done, None)), [""])
    longest = max(batch, key=len)
    return (
        f"The job stopped at row {done + 1:,} ({reason}). Give it more memory or fewer --workers, "
        f"or leave out long rows with --max-length: row {done + 1 + batch.index(longest):,} has "
        f"{len(longest):,} characters."
    )


def _write(
    job: Job, table: Table, journal: Journal, survey: Survey, summary: Summary, tell: Callable[[str], None]
) -> None:
    def rows() -> Iterator[Result]:
        summary.aspects, summary.failed, summary.first_failures = 0, 0, []
        summary.skipped.clear()
        for number, (row, saved) in enumerate(zip_longest(table, journal.findings()), 1):
            # An edit that was undone in time leaves the file's digest as it was.
            if row is None or saved is None or saved[0] != _mark(job, table, row):
                raise AbsaError(_CHANGED)
            findings = saved[1]
            if findings["skipped"]:
                summary.skipped[str(findings["language"])] += 1
            result = Result(number, row.values, nothing(row.problem) if row.problem else findings)
            summary.aspects += len(findings["aspects"])
            if error := result.findings["error"]:
                summary.failed += 1
                if summary.failed <= NAMED:
                    summary.first_failures.append((number, error))
            yield result

    results = Results(rows, list(survey.columns), table.text_column)
    with _publishing(job.output, journal) as draft:
        if job.keeps_docs:
            write_docbin(draft, results, journal.docbins())
        else:
            write_table(draft, job.output.suffix, results, survey.columns)
    if job.report is not None:
        with _publishing(job.report, journal) as draft:
            write_report(draft, results, job.reporting, tell)


@contextmanager
def _publishing(path: Path, journal: Journal) -> Iterator[Path]:
    """Note each file before it takes its place, so that the next run knows it from a user's file."""
    with replacing(path) as draft:
        yield draft
        journal.publish(digest([draft]))
