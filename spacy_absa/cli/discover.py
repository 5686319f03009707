"""`spacy absa discover`: from reviews to a seed file."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from . import options
from ._app import app, reporting, tell


@app.command("discover")
def discover(
    source: options.Source,
    output: Annotated[Path, Option("--output", "-o", help="The seed file to write, such as seeds.yml.")],
    text_column: options.TextColumn = None,
    model: options.Model = "absa_bisyn",
    max_length: options.MaxLength = 50_000,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    input_format: options.InputFormat = None,
    delimiter: options.Delimiter = None,
    header_row: options.HeaderRow = None,
    no_header: options.NoHeader = False,
    all_languages: options.AllLanguages = False,
    gpu_id: options.GpuId = -1,
    overwrite: options.Overwrite = False,
    quiet: options.Quiet = False,
) -> None:
    """Propose categories for your reviews, in a seed file that you can edit and pass as --seeds."""
    from ..analysis.recipe import Recipe
    from ..analysis.results.findings import Limits
    from ..analysis.topics.seed_file import write_seed_file
    from ..tables.formats import ReadOptions

    with reporting():
        discovery = write_seed_file(
            source,
            output,
            recipe=Recipe(model, gpu_id=gpu_id),
            reading=ReadOptions(text_column, encoding, sheet, input_format, delimiter, header_row, no_header),
            limits=Limits(0.0, max_length, all_languages),
            overwrite=overwrite,
            progress=not quiet,
            tell=tell,
        )
    for topic in discovery.topics:
        typer.echo(f"{topic.reviews:6,}  {topic.name}: {', '.join(topic.seeds)}")
    typer.echo(f"Seeds: {output} ({len(discovery.topics)} categories in {discovery.reviews:,} reviews)")
