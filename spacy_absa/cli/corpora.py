"""`spacy absa fetch` and `spacy absa corpora`: get the public corpora and convert them for training."""

from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ._app import app, reporting


@app.command("fetch")
def fetch(
    assets_dir: Annotated[Path, typer.Argument(help="Gets the corpora.", file_okay=False)],
    mirror: Annotated[str, typer.Option(help="Copy from this folder instead of downloading.")] = "",
    translations: Annotated[
        bool, typer.Option("--translations", help="Get M-ABSA's ten languages instead.")
    ] = False,
) -> None:
    """Get the corpora that the current folder's project.yml lists."""
    from ..corpus.prepare.fetch import fetch

    with reporting():
        # project.yml passes an empty string when there is no mirror.
        source = Path(mirror).expanduser() if mirror else None
        fetch(Path.cwd(), assets_dir, mirror=source, translations=translations)
    msg.good(f"The corpora are in {assets_dir}")


@app.command("corpora")
def corpora(
    assets_dir: Annotated[Path, typer.Argument(help="Laid out as assets/README.md says.", file_okay=False)],
    corpus_dir: Annotated[Path, typer.Argument(help="Gets a folder for each corpus.", file_okay=False)],
    limit: Annotated[
        int | None, typer.Option(help="Keep at most this many items of each split.", min=1)
    ] = None,
    verify: Annotated[bool, typer.Option(help="Check the assets against their checksums.")] = True,
    feedback: Annotated[
        Path | None, typer.Option(help="The folder of our own corpus, if it is not among the assets.")
    ] = None,
) -> None:
    """Convert the public corpora to DocBins, with fixed splits and no dev or test text in training."""
    from ..corpus.prepare.convert import convert
    from ..corpus.prepare.counts import format_counts

    with reporting():
        counts = convert(assets_dir, corpus_dir, limit=limit, verify=verify, feedback=feedback)
    typer.echo(format_counts(counts))
    msg.good(f"Wrote the corpora to {corpus_dir}")
