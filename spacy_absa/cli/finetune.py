"""`spacy absa convert` and `spacy absa finetune`: from the user's own labels to a pipeline."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo
from wasabi import msg, table

from . import options
from ._app import app, reporting
from .labels import Categories, ExactLabels, Labels, Marked, Seeds, list_errors, with_interval

if TYPE_CHECKING:
    from ..tuning.finetune import Outcome

_LISTED = 5


@app.command("convert")
def convert(
    source: Labels,
    output: Annotated[Path, Option("--output", "-o", help="The .spacy file to write.")],
    coverage: Marked = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    overwrite: options.Overwrite = False,
    delimiter: options.Delimiter = None,
    header_row: options.HeaderRow = None,
    no_header: options.NoHeader = False,
) -> None:
    """Check your own labels, and write them as a DocBin for `spacy train` and `spacy evaluate`."""
    import spacy
    from spacy.tokens import DocBin

    from ..errors import AbsaError
    from ..files import check_target, replacing
    from ..tables.formats import ReadOptions
    from ..tuning.labels import read_labels

    with reporting():
        if output.suffix != ".spacy":
            raise AbsaError(f"The output is {output.name}, and must end in .spacy.")
        check_target(output, inputs=[source], overwrite=overwrite)
        reading = ReadOptions(text_column, encoding, sheet, None, delimiter, header_row, no_header)
        labelled = read_labels(spacy.blank("en"), source, reading, coverage.value if coverage else None)
        with replacing(output) as draft:
            DocBin(docs=labelled.docs).to_disk(draft)
    echo("\n".join(labelled.describe()))
    msg.good(f"Wrote {output}")


@app.command("finetune")
def finetune(
    source: Labels,
    output: Annotated[Path, Option("--output", "-o", help="The folder for the new pipeline.")],
    model: options.Model = "absa_bisyn",
    held_out: Annotated[float, Option(help="The share of texts to score a trial on; 0 for no trial.")] = 0.2,
    epochs: Annotated[int, Option(min=1, help="Passes over the texts, for terms and polarity.")] = 8,
    learn_rate: Annotated[float, Option(help="That of terms and polarity; the encoder's is lower.")] = 5e-4,
    seed: Annotated[int, Option(help="Decides which texts are held out, and their order.")] = 0,
    coverage: Marked = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    gpu_id: options.GpuId = -1,
    overwrite: options.Overwrite = False,
    seeds: Seeds = None,
    categories: Categories = True,
    replace_labels: Annotated[
        bool, Option("--replace-labels", help="Remove the polarity labels that the file lacks.")
    ] = False,
    exact_labels: ExactLabels = False,
    train_encoder: Annotated[
        bool | None, Option(help="Train every weight. By default, from 1,000 labelled texts up.")
    ] = None,
    name: Annotated[
        str | None, Option(help="The pipeline's name, if not one made from its folder's.")
    ] = None,
    delimiter: options.Delimiter = None,
    header_row: options.HeaderRow = None,
    no_header: options.NoHeader = False,
    quiet: options.Quiet = False,
) -> None:
    """Train a pipeline further on corrected results or your own labels, and score it."""
    from ..analysis.recipe import Recipe
    from ..tables.formats import ReadOptions
    from ..tuning.descent import Schedule
    from ..tuning.evaluate import LabelFile
    from ..tuning.finetune import Tuning, tune

    with reporting():
        job = Tuning(
            labels=LabelFile(
                path=source,
                reading=ReadOptions(text_column, encoding, sheet, None, delimiter, header_row, no_header),
                coverage=coverage.value if coverage else None,
                categories=categories,
                exact=exact_labels,
            ),
            output=output,
            recipe=Recipe.of(model, seeds, gpu_id),
            schedule=Schedule(
                epochs=epochs,
                learn_rate=learn_rate,
                seed=seed,
                train_encoder=train_encoder,
                progress=not quiet,
            ),
            held_out=held_out,
            replace_labels=replace_labels,
            name=name,
            overwrite=overwrite,
        )
        outcome = tune(job, echo)
    print_trial(outcome)
    _print_learnt(outcome)
    msg.good(f"Saved the pipeline to {output}")


def print_trial(outcome: "Outcome") -> None:
    if not outcome.changes:
        echo("No text was held out, so there are no scores.")
        return
    rows = [
        (name, *(cell for rate in each[:2] for cell in (with_interval(rate), rate.total)), *each[2:])
        for name, each in outcome.changes.items()
    ]
    header = (f"{outcome.held_out:,} held-out texts", "before", "of", "after", "of", "mended", "broken")
    echo(table(rows, header=header, divider=True, aligns=("l", "l", "r", "l", "r", "r", "r")))
    echo("These are per cent right, with 95% intervals, of a trial that did not see those texts.")
    for name, change in outcome.changes.items():
        if change.is_worse:
            chance = "So few may be chance." if change.may_be_chance else "That is more than chance."
            echo(f"Warning: It got worse at {name}: {change.mended} mended, {change.broken} broken. {chance}")


def _print_learnt(outcome: "Outcome") -> None:
    if not outcome.missed_before:
        echo("The pipeline already gave every label of the file.")
        return
    missed, learnt = outcome.missed_before, outcome.missed_before - len(outcome.still_missed)
    echo(f"Trained on all the texts, it now gives {learnt:,} of the {missed:,} labels that it missed.")
    list_errors(outcome.still_missed, _LISTED)
