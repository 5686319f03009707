"""`spacy absa corpora`: turn the downloaded corpora into spaCy's training format."""

from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ._app import app


@app.command("corpora")
def corpora(
    assets_dir: Annotated[Path, typer.Argument(help="Laid out as assets/README.md says.", file_okay=False)],
    corpus_dir: Annotated[Path, typer.Argument(help="Gets a folder for each corpus.", file_okay=False)],
    limit: Annotated[int | None, typer.Option(help="Keep at most this many items of each split.", min=1)] = None,
    verify: Annotated[bool, typer.Option(help="Check the assets against their checksums.")] = True,
) -> None:
    """Convert the public corpora to DocBins, with fixed splits and no dev or test text in training."""
    from ..corpus.convert import convert
    from ..corpus.counts import format_counts
    from ..corpus.files import CorpusError

    try:
        counts = convert(assets_dir, corpus_dir, limit=limit, verify=verify)
    except (CorpusError, OSError) as error:
        msg.fail("The corpora could not be converted")
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    typer.echo(format_counts(counts))
    msg.good(f"Wrote the corpora to {corpus_dir}")
