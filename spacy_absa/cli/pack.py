"""`spacy absa pack`: make a trained pipeline ready to ship."""

from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ._app import app, reporting


@app.command("pack")
def pack(
    trained: Annotated[Path, typer.Argument(help="What `spacy train` saved.", exists=True, file_okay=False)],
    output: Annotated[Path, typer.Argument(help="A pipeline here is replaced.", file_okay=False)],
    calibrate: Annotated[
        list[Path] | None, typer.Option(help="A dev DocBin to calibrate the scores on.", exists=True)
    ] = None,
    categories: Annotated[bool, typer.Option(help="Add the general-purpose categories.")] = True,
    trees: Annotated[bool, typer.Option(help="Keep the parser. `load_large` borrows one.")] = True,
    name: Annotated[
        str | None, typer.Option(help="Its name in meta.json, if not one from its folder's.")
    ] = None,
    description: Annotated[str | None, typer.Option(help="Its description there.")] = None,
) -> None:
    """Store a pipeline's weights as int8, and add the general-purpose categories."""
    from ..tuning.pack import pack

    with reporting():
        pack(
            trained,
            output,
            calibrate or (),
            categories=categories,
            trees=trees,
            name=name,
            description=description,
        )
    msg.good(f"Packed the pipeline into {output}")
