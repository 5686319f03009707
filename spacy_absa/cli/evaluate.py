"""`spacy absa evaluate` and `spacy absa doubts`: where a pipeline is wrong, and where it may be."""

from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo
from wasabi import table

from . import options
from ._app import app, reporting, tell
from .labels import Categories, ExactLabels, Labels, Marked, Seeds, list_errors, points, with_interval

if TYPE_CHECKING:
    from ..tuning.verdicts import Verdict


@app.command("evaluate")
def evaluate(
    source: Labels,
    model: options.Model = "absa_bisyn",
    seeds: Seeds = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write every error to this .csv file.")
    ] = None,
    show: Annotated[int, Option(min=0, help="How many errors to print.")] = 20,
    coverage: Marked = None,
    categories: Categories = True,
    exact_labels: ExactLabels = False,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    delimiter: options.Delimiter = None,
    header_row: options.HeaderRow = None,
    no_header: options.NoHeader = False,
    gpu_id: options.GpuId = -1,
    overwrite: options.Overwrite = False,
    quiet: options.Quiet = False,
) -> None:
    """Score a pipeline on your own labels or corrected results, and list its errors."""
    from ..analysis.recipe import Recipe
    from ..errors import AbsaError
    from ..files import check_target
    from ..tables.formats import ReadOptions
    from ..tuning.evaluate import LabelFile, evaluate, surest_errors, write_errors

    reading = ReadOptions(text_column, encoding, sheet, None, delimiter, header_row, no_header)
    file = LabelFile(
        path=source,
        reading=reading,
        coverage=coverage.value if coverage else None,
        categories=categories,
        exact=exact_labels,
    )
    with reporting(lambda: ""):
        if output is not None:
            if output.suffix.lower() != ".csv":
                raise AbsaError(f"The output is {output.name}, and must end in .csv.")
            check_target(output, inputs=[source], overwrite=overwrite)
        verdicts = evaluate(Recipe.of(model, seeds, gpu_id).load(), file, tell, progress=not quiet)
        errors = surest_errors(verdicts)
        _print_scores(verdicts)
        echo(f"Errors: {len(errors):,}{', the surest first' if errors and show else ''}.")
        list_errors(errors, show)
        if output is not None:
            write_errors(output, errors)
            echo(f"All the errors: {output}")


def _print_scores(verdicts: list["Verdict"]) -> None:
    from ..tuning.rates import by_label, rates
    from ..tuning.verdicts import Measure

    scores = rates(verdicts)
    rows = [(name, rate.right, rate.total, with_interval(rate)) for name, rate in scores.items()]
    echo(
        table(rows, header=("", "right", "of", "% (95% interval)"), divider=True, aligns=("l", "r", "r", "l"))
    )
    for measure in (each for each in scores if each not in (Measure.RECALL, Measure.PRECISION)):
        labels = by_label(verdicts, measure)
        cells = [
            (name, str(each.tp + each.fn), *map(points, (each.precision, each.recall, each.fscore)))
            for name, each in labels.items()
        ]
        cells.append(("macro mean", "", "", "", points(fmean(each.fscore for each in labels.values()))))
        header = (measure, "yours", "precision", "recall", "F1")
        echo(table(cells, header=header, divider=True, aligns=("l", "r", "r", "r", "r")))


@app.command("doubts")
def doubts(
    source: Annotated[Path, Argument(metavar="RESULTS", help="What `spacy absa analyze` wrote.")],
    output: Annotated[
        Path, Option("--output", "-o", help="The .xlsx, .csv, .tsv or .jsonl file to correct.")
    ],
    count: Annotated[int, Option("--count", "-n", min=1, help="How many reviews to take.")] = 200,
    overwrite: options.Overwrite = False,
) -> None:
    """Copy the reviews that are most worth checking from a file of results, the most doubtful first."""
    from ..tuning.doubts import write_doubts

    with reporting():
        written = write_doubts(source, output, count, overwrite=overwrite)
    echo(f"To check: {output} ({written:,} reviews). Correct it, and give it to `spacy absa finetune`.")
