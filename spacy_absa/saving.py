"""The one way to save a pipeline: whole or not at all, and never in place of other files."""

import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.language import Language
from spacy.strings import StringStore

from .errors import AbsaError


def check_pipeline_target(output: Path, *, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a place where the pipeline cannot or must not be saved."""
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        _check_replaceable(output, overwrite, inputs)
    nearest = next(folder for folder in output.resolve().parents if folder.exists())
    try:
        TemporaryDirectory(dir=nearest).cleanup()
    except OSError as error:
        raise AbsaError(f"{output} cannot be written: {error.strerror} ({nearest}).") from error


def _check_replaceable(output: Path, overwrite: bool, inputs: Iterable[Path]) -> None:
    if not all((output / name).is_file() for name in ("config.cfg", "meta.json")):
        raise AbsaError(f"{output} holds other files than a pipeline. Name a new or empty folder.")
    if not overwrite:
        raise AbsaError(f"{output} holds a pipeline. Choose another name, or replace it with --overwrite.")
    for path in inputs:
        if path.exists() and path.resolve().is_relative_to(output.resolve()):
            raise AbsaError(f"{output} holds {path}, which would be lost. Name another folder.")


def name_after(source: str | Path, kind: str = "") -> str:
    """A pipeline's name, which `spacy package` can make a module of: "tuned_hotels" for the folder Hotels."""
    given = source.resolve().name if isinstance(source, Path) else source
    words = re.findall(r"[^\W_]+", given.lower())
    if name := "_".join(words if kind in words or not kind else [kind, *words]):
        return name
    raise AbsaError(f"The name {given!r} needs a letter or a digit.")


def save_pipeline(
    nlp: Language, output: Path, *, strings: Iterable[str] = (), name: str | None = None
) -> None:
    """Replace the folder. Of the vocabulary, only the components' labels and `strings` are saved.

    The rest is every word that the pipeline has read, with the names and addresses in users' texts.
    """
    if name is not None:
        nlp.meta["name"] = name
    labels = [label for own in nlp.pipe_labels.values() for label in own]
    output = output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as staging:
        draft = Path(staging) / "draft"
        nlp.to_disk(draft)
        StringStore([*strings, *labels]).to_disk(draft / "vocab" / "strings.json")
        if output.exists():
            output.rename(Path(staging) / "replaced")
        draft.rename(output)
