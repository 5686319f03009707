"""The `spacy absa` group, on which each command module registers itself."""

import typer
from spacy.cli import app as spacy_app

app = typer.Typer(name="absa", help="Aspect-based sentiment analysis.", no_args_is_help=True)
spacy_app.add_typer(app)
