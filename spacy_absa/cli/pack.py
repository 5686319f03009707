"""`spacy absa pack`: make a trained pipeline ready to ship."""

from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ._app import app


@app.command("pack")
def pack(
    trained: Annotated[Path, typer.Argument(help="What `spacy train` saved.", exists=True, file_okay=False)],
    output: Annotated[Path, typer.Argument(help="A pipeline here is replaced.", file_okay=False)],
) -> None:
    """Store a pipeline's weights as int8, and add the general-purpose categories."""
    from ..packing import pack

    try:
        pack(trained, output)
    except (ValueError, OSError) as error:
        typer.echo(f"The pipeline could not be packed.\n{error}", err=True)
        raise typer.Exit(1) from None
    msg.good(f"Packed the pipeline into {output}")
