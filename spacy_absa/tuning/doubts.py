"""The reviews of a file of results that are most worth checking."""

import heapq
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from ..analysis.results.findings import Findings
from ..analysis.results.records import Result, Results
from ..analysis.results.saved import read_results
from ..analysis.results.writers import check_output, write_table
from ..corpus.splits import text_key
from ..errors import AbsaError
from ..files import check_target, replacing
from ..tables.column_types import Column, type_of
from ..tables.spreadsheets import cell_parts
from ..tables.values import as_text

_EDITABLE = (".xlsx", ".csv", ".tsv", ".jsonl")


def doubt(findings: Findings) -> float:
    """How likely a line of this review is to be wrong, by the pipeline's own scores."""
    sure = [_or_sure(each["score"]) for each in findings["aspects"]]
    sure += [_or_sure(each["score"]) * _or_sure(each["relevance"]) for each in findings["categories"]]
    return 1 - fmean(sure) if sure else 0.0


def write_doubts(source: Path, output: Path, count: int, *, overwrite: bool = False) -> int:
    """Write the `count` most doubtful reviews, each once and the worst first. Returns how many there were."""
    if output.suffix.lower() not in _EDITABLE:
        raise AbsaError(f"The output {output.name!r} must end in one of {', '.join(_EDITABLE)}.")
    check_target(output, inputs=[source], overwrite=overwrite)
    results = read_results(source)
    chosen = heapq.nlargest(count, _distinct(results), key=lambda result: doubt(result.findings))
    if not chosen:
        raise AbsaError(f"{source.name} holds no mention to check.")
    columns = {name: _column([each.values.get(name) for each in chosen]) for name in results.columns}
    check_output(output, columns)
    with replacing(output) as draft:
        write_table(
            draft, output.suffix, Results(chosen.__iter__, results.columns, results.text_column), columns
        )
    return len(chosen)


def _distinct(results: Results) -> Iterator[Result]:
    seen = set()
    for result in results.rows():
        key = hash(text_key(as_text(result.values.get(results.text_column))))
        if key not in seen and (result.findings["aspects"] or result.findings["categories"]):
            seen.add(key)
            yield result


def _column(values: list) -> Column:
    types = {type_of(value) for value in values if value is not None}
    return Column(types, max(len(cell_parts(as_text(value))) for value in values))


def _or_sure(score: float | None) -> float:
    return 1.0 if score is None else score
