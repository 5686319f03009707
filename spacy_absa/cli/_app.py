"""The `spacy absa` group, on which each command module registers itself."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer
from spacy.cli import app as spacy_app

app = typer.Typer(name="absa", help="Aspect-based sentiment analysis.", no_args_is_help=True)
spacy_app.add_typer(app)


@contextmanager
def reporting(failure: str, expected: type[Exception] = ValueError) -> Iterator[None]:
    """End the command with the message of a fault that the user can mend, and no traceback."""
    try:
        yield
    except (expected, OSError) as error:
        typer.echo(f"{failure}.\n{error}", err=True)
        raise typer.Exit(1) from None
