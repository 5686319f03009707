"""`ask` over a file, which is streamed: only the mentions are held."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ...errors import AbsaError
from ...files import check_target, check_writable, replacing
from ...loading import DEFAULT_MODEL
from ...tables.formats import ReadOptions
from ...tables.table import Table
from ..job.survey import survey_table
from ..job.workers import Task, run_chunks
from ..recipe import Recipe
from ..results.findings import CategoryMention, Findings, Limits, chunked, language_warning, nothing
from ..results.records import Result, Results
from ..results.writers import DOCBIN, check_output, write_table
from ..reviews import open_reviews, tell_of_reading
from .asking import is_raised, topic_seeds


@dataclass(frozen=True, kw_only=True)
class Inquiry:
    """What `ask` is to look for, and where."""

    source: Path
    topic: str
    output: Path | None = None
    model: str = DEFAULT_MODEL
    gpu_id: int = -1
    reading: ReadOptions = field(default_factory=ReadOptions)
    limits: Limits = field(default_factory=Limits)
    workers: int = 1
    overwrite: bool = False
    progress: bool = False


class Hit(NamedTuple):
    row: int
    mention: CategoryMention


@dataclass
class Answer:
    """The mentions that `ask` found."""

    topic: str
    reviews: int = 0  # that were read
    hits: list[Hit] = field(default_factory=list)  # most relevant first
    failures: list[tuple[int, str]] = field(default_factory=list)


def run_inquiry(job: Inquiry, tell: Callable[[str], None]) -> Answer:
    seeds, output = topic_seeds(job.topic), job.output
    if output is not None:
        if output.suffix.lower() == DOCBIN:
            raise AbsaError("Mentions are a table. Write them to .csv, .tsv, .xlsx, .parquet or .jsonl.")
        check_output(output)
    with open_reviews(job.source, job.reading, outputs=[output] if output else []) as table:
        survey = survey_table(table)
        if not survey.has_text:
            raise AbsaError(f"{table.files[0].name} holds no text in the column {table.text_column!r}.")
        if output is not None:
            check_writable(output)
            check_target(output, inputs=table.files, overwrite=job.overwrite)
            check_output(output, survey.columns)
        tell_of_reading(table, survey.rows, tell)

        answer, skipped, found = Answer(next(iter(seeds))), Counter[str](), []
        task = Task(Recipe.of(job.model, seeds, job.gpu_id), job.limits, keep_docs=False)
        rows = zip(table, _findings(table, task, job.workers), strict=True)
        for number, (row, findings) in enumerate(tqdm(rows, total=survey.rows, disable=not job.progress), 1):
            if error := row.problem or findings["error"]:
                answer.failures.append((number, error))
            elif findings["skipped"]:
                skipped[str(findings["language"])] += 1
            elif table.text(row).strip():
                answer.reviews += 1
            for mention in (each for each in findings["categories"] if each["category"] == answer.topic):
                alone = nothing() | {"categories": [mention], "language": findings["language"]}
                found.append(Result(number, row.values, alone))
    if skipped:
        tell(f"Warning: {language_warning(skipped, '--all-languages', 'left out')}")
    found.sort(key=_relevance, reverse=True)
    texts = ((each.findings["categories"][0]["text"], _relevance(each)) for each in found)
    if not is_raised(seeds, texts, survey.rows):
        found = []
    answer.hits = [Hit(each.row, each.findings["categories"][0]) for each in found]
    if output is not None:
        results = Results(lambda: iter(found), list(survey.columns), table.text_column)
        with replacing(output) as draft:
            write_table(draft, output.suffix, results, survey.columns)
    return answer


def _findings(table: Table, task: Task, workers: int) -> Iterator[Findings]:
    texts = ("" if row.problem else table.text(row) for row in table)
    with closing(run_chunks(task, chunked(texts), workers)) as chunks:
        for chunk in chunks:
            if chunk.no_memory:
                raise MemoryError("Use fewer --workers, or leave out long rows with --max-length.")
            yield from chunk.findings


def _relevance(result: Result) -> float:
    return result.findings["categories"][0]["relevance"] or 0.0
