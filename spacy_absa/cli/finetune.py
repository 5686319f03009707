"""`spacy absa convert` and `spacy absa finetune`: from the user's own labels to a pipeline."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo
from wasabi import msg, table

from ._app import app, reporting

if TYPE_CHECKING:
    from ..tuning.labels import Labelled


class Coverage(StrEnum):
    all = "all"
    opinionated = "opinionated"
    some = "some"


Labels = Annotated[
    Path, Argument(metavar="LABELS", help="A table, or an export of Prodigy, Label Studio or doccano.")
]
Marked = Annotated[Coverage, Option(help="Which of the terms in a text are labelled.")]
TextColumn = Annotated[str | None, Option(help="The column of texts, if it is not found.")]
Encoding = Annotated[str, Option(help="The encoding of a text file, such as cp1252.")]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")]

_SCORE_NAMES = {
    "aspect_acc": "accuracy on given terms",
    "aspect_macro_f": "macro-F1 on given terms",
    "term_f": "term F1",
    "joint_f": "term and label F1",
}


@app.command("convert")
def convert(
    source: Labels,
    output: Annotated[Path, Option("--output", "-o", help="The .spacy file to write.")],
    coverage: Marked = Coverage.all,
    text_column: TextColumn = None,
    encoding: Encoding = "utf-8",
    sheet: Sheet = None,
    overwrite: Overwrite = False,
) -> None:
    """Check your own labels, and write them as a DocBin for `spacy train` and `spacy evaluate`."""
    import spacy
    from spacy.tokens import DocBin

    from ..files import check_target, replacing
    from ..tables.formats import ReadOptions
    from ..tuning.labels import read_labels

    with reporting():
        if output.suffix != ".spacy":
            raise ValueError(f"The output is {output.name}, and must end in .spacy.")
        check_target(output, inputs=[source], overwrite=overwrite)
        options = ReadOptions(text_column, encoding, sheet)
        labelled = read_labels(spacy.blank("en"), source, options, coverage.value)
        with replacing(output) as draft:
            DocBin(docs=labelled.docs).to_disk(draft)
    _describe(labelled)
    msg.good(f"Wrote {output}")


@app.command("finetune")
def finetune(
    source: Labels,
    output: Annotated[Path, Option("--output", "-o", help="The folder for the new pipeline.")],
    model: Annotated[str, Option(help="The package or folder to start from, or `accurate`.")] = "absa_bisyn",
    held_out: Annotated[float, Option(help="The share of texts to score on.")] = 0.2,
    epochs: Annotated[int, Option(min=1)] = 8,
    learn_rate: Annotated[float, Option(help="That of the heads; the encoder's is lower.")] = 5e-4,
    seed: int = 0,
    coverage: Marked = Coverage.all,
    text_column: TextColumn = None,
    encoding: Encoding = "utf-8",
    sheet: Sheet = None,
    gpu_id: Annotated[int, Option("--gpu-id", "-g", min=-1, help="The GPU to use, or -1 for the CPU.")] = -1,
    overwrite: Overwrite = False,
) -> None:
    """Train a pipeline further on your own labels, or on what `convert` wrote, and score it."""
    from ..loading import load_pipeline
    from ..saving import check_pipeline_target, save_pipeline
    from ..tables.formats import ReadOptions
    from ..tuning.finetune import finetune, hold_out
    from ..tuning.labels import read_labels

    with reporting():
        check_pipeline_target(output, overwrite=overwrite, inputs=[source])
        nlp = load_pipeline(model, gpu_id)
        strings = list(nlp.vocab.strings)
        labelled = read_labels(nlp, source, ReadOptions(text_column, encoding, sheet), coverage.value)
        _describe(labelled)
        train, held = hold_out(labelled.docs, held_out, seed)
        scores = finetune(nlp, train, held, epochs=epochs, learn_rate=learn_rate, seed=seed, progress=True)
        save_pipeline(nlp, output, strings=strings)
    rows = [(name, *(_points(each[key]) for each in scores)) for key, name in _SCORE_NAMES.items()]
    echo(table(rows, header=(f"{len(held)} held-out texts", "before", "after"), divider=True))
    msg.good(f"Saved the pipeline to {output}")


def _describe(labelled: "Labelled") -> None:
    counts = ", ".join(f"{count} {label}" for label, count in labelled.counts.most_common())
    echo(f"{len(labelled.docs)} texts, with these terms: {counts}.")
    if labelled.set_aside:
        echo(f"Left out, as rejected or skipped: {labelled.set_aside}.")


def _points(score: float | None) -> str:
    return "-" if score is None else f"{100 * score:.1f}"
