"""`spacy absa adapt`: train the categories on unlabelled texts."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from . import options
from ._app import app, reporting, tell


@app.command("adapt")
def adapt(
    seeds: Annotated[str, Option(help="Your categories: a JSON or YAML seed file, or a shipped set.")],
    texts: Annotated[Path, Option(help="A text on each line, or any other input that analyze reads.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to save the pipeline in.")],
    model: Annotated[str, Option(help="The pipeline to start from, as for `analyze`.")] = "absa_bisyn",
    general: Annotated[str | None, Option(help="The category for text about nothing in particular.")] = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    input_format: options.InputFormat = None,
    max_length: options.MaxLength = 50_000,
    steps: Annotated[int | None, Option(min=1, help="Training steps, if not the usual number.")] = None,
    random_seed: Annotated[int, Option(help="Decides which clauses are learnt from, in which order.")] = 0,
    gpu_id: options.GpuId = -1,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a pipeline that exists.")] = False,
    quiet: options.Quiet = False,
    delimiter: options.Delimiter = None,
    header_row: options.HeaderRow = None,
    no_header: options.NoHeader = False,
    all_languages: options.AllLanguages = False,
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
        reading=ReadOptions(text_column, encoding, sheet, input_format, delimiter, header_row, no_header),
        schedule=Schedule(steps=steps or Schedule.steps, seed=random_seed),
        max_length=max_length,
        all_languages=all_languages,
        overwrite=overwrite,
        progress=not quiet,
    )
    with reporting():
        outcome = adapt(job, lambda message: tell(f"Warning: {message}"))
    typer.echo(f"Pipeline: {output} ({outcome.texts:,} texts, {outcome.clauses:,} clauses)")
    typer.echo("Suggested seeds:")
    for name, words in outcome.suggestions.items():
        typer.echo(f"  {name}: {', '.join(words) or '(none)'}")
