"""The `spacy absa` commands' application, and the one way in which a command fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

FAILED = 1
SOME_ROWS_FAILED = 3
INTERRUPTED = 130

app = typer.Typer(
    name="absa", help="Aspect-based sentiment analysis.", no_args_is_help=True, add_completion=False
)


def tell(message: str) -> None:
    """Progress and warnings go to standard error, which leaves standard output to the results."""
    typer.echo(message, err=True)


def stop(message: str, status: int = FAILED) -> NoReturn:
    tell(message)
    raise typer.Exit(status) from None


@contextmanager
def reporting(kept: Callable[[], str] = lambda: "Nothing was saved.") -> Iterator[None]:
    """End the command with the message of a fault that the user can mend, and no traceback.

    `kept` says what is left of the work after an interruption or a failure of the system.
    """
    try:
        yield
    except ValueError as error:  # spaCy's faults of configuration are these too, and not only AbsaError
        stop(str(error))
    except OSError as error:
        stop(f"{str(error).rstrip('.')}. {kept()}".strip())
    except MemoryError as error:
        stop(f"Memory ran out. {str(error).strip()} {kept()}".replace("  ", " ").strip())
    except KeyboardInterrupt:
        stop(f"Interrupted. {kept()}".strip(), INTERRUPTED)
