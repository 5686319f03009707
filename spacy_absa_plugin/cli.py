"""`spacy absa`, which hands its arguments to the real commands."""

from spacy.cli import app
from typer import Context

_UNPARSED = {"allow_extra_args": True, "ignore_unknown_options": True, "allow_interspersed_args": False}


@app.command("absa", context_settings=_UNPARSED, add_help_option=False)
def absa(context: Context) -> None:
    """Aspect-based sentiment analysis."""
    from spacy_absa.cli import app as commands

    commands(context.args, prog_name=context.command_path)
