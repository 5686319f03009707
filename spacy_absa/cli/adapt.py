"""`spacy absa adapt`: train the categories on unlabelled texts."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ._app import app, reporting, tell


@app.command("adapt")
def adapt(
    seeds: Annotated[str, Option(help="Your categories: a JSON or YAML seed file, or a shipped set.")],
    texts: Annotated[Path, Option(help="A text on each line, or any other input that analyze reads.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to save the pipeline in.")],
    model: Annotated[str, Option(help="The package or folder to start from, or `accurate`.")] = "absa_bisyn",
    general: Annotated[str | None, Option(help="The category for text about nothing in particular.")] = None,
    text_column: Annotated[str | None, Option(help="The column of reviews, if it is not found.")] = None,
    encoding: Annotated[str, Option(help="The encoding of text files, such as cp1252.")] = "utf-8",
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
    input_format: Annotated[str | None, Option(help="csv, tsv, xlsx, parquet, jsonl or txt.")] = None,
    max_length: Annotated[int, Option(min=1, help="A row with more characters is left out.")] = 50_000,
    steps: Annotated[int | None, Option(min=1, help="Training steps, if not the usual number.")] = None,
    random_seed: Annotated[int, Option(help="Decides which clauses are learnt from, in which order.")] = 0,
    gpu_id: Annotated[int, Option("--gpu-id", "-g", min=-1, help="The GPU to use, or -1 for the CPU.")] = -1,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a pipeline that exists.")] = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Show no progress bar.")] = False,
) -> None:
    """Train your categories on your own texts, which need no labels. Terms and polarity stay as they are."""
    from ..analysis.recipe import Recipe
    from ..categories.adaptation import Schedule
    from ..tables.formats import ReadOptions
    from ..tuning.adapt import Adaptation, adapt

    job = Adaptation(
        texts=texts,
        seeds=seeds,
        output=output,
        recipe=Recipe(model, gpu_id=gpu_id),
        general=general,
        reading=ReadOptions(text_column, encoding, sheet, input_format),
        schedule=Schedule(steps=steps or Schedule.steps, seed=random_seed),
        max_length=max_length,
        overwrite=overwrite,
        progress=not quiet,
    )
    with reporting():
        outcome = adapt(job, lambda message: tell(f"Warning: {message}"))
    typer.echo(f"Pipeline: {output} ({outcome.texts:,} texts, {outcome.clauses:,} clauses)")
    typer.echo("Suggested seeds:")
    for name, words in outcome.suggestions.items():
        typer.echo(f"  {name}: {', '.join(words) or '(none)'}")
