"""Output files that appear whole or not at all, and never in place of something else unasked."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import AbsaError


def digest(paths: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def check_target(path: Path, *, inputs: Iterable[Path], overwrite: bool, ours: Collection[str] = ()) -> None:
    """`ours` are the digests of files that an interrupted run of the same job had already put in place."""
    if not path.exists():
        return
    if not path.is_file():
        raise AbsaError(f"{path} is not a file. Name the file to write.")
    if any(each.exists() and path.samefile(each) for each in inputs):
        raise AbsaError(f"{path} is also the input. Write to another file.")
    if not overwrite and not (ours and digest([path]) in ours):
        raise AbsaError(f"{path} exists. Choose another name, or replace it with --overwrite.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft beside the file, which takes its place if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.partial")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
