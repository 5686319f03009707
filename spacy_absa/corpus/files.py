"""Opening corpus files, and saying where one is malformed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import AbsaError

MISSING_HELP = "`spacy project run fetch` gets the corpora, from a mirror too: see assets/README.md."


class CorpusError(AbsaError):
    """A corpus file is missing, altered or malformed."""


@contextmanager
def reading(path: Path, item: str | None = None) -> Iterator[None]:
    """Name the file and the item in any error that parsing them raises."""
    place = f"{path}, {item}" if item else str(path)
    try:
        yield
    except CorpusError:
        raise
    except FileNotFoundError as error:
        raise CorpusError(f"{path} is missing. {MISSING_HELP}") from error
    except KeyError as error:
        raise CorpusError(f"{place}: {error} is missing") from error
    except (ValueError, TypeError, SyntaxError) as error:
        raise CorpusError(f"{place}: {error}") from error


def read_text(path: Path) -> str:
    with reading(path):
        text = path.read_text(encoding="utf-8-sig")
        if not text.strip():
            raise ValueError("the file is empty")
    return text


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    # Not splitlines(), which also breaks at control characters that occur inside reviews.
    lines = enumerate(read_text(path).split("\n"), start=1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def corpus_files(folder: Path, pattern: str) -> list[Path]:
    """The matching files in order of name, without the `wsj_*` ones that MASC's repository has too."""
    paths = (path for path in folder.glob(pattern) if path.is_file() and not path.name.startswith("wsj_"))
    return sorted(paths, key=lambda path: path.name)


def list_files(folder: Path, pattern: str) -> list[Path]:
    paths = corpus_files(folder, pattern)
    if not paths:
        raise CorpusError(f"{folder} has no {pattern} files. {MISSING_HELP}")
    return paths
