"""Output files that appear whole or not at all, and never in place of something else unasked."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import AbsaError


def digest(paths: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def check_writable(path: Path) -> None:
    """Try it in a scratch folder, where the name is tested too and no folder is left behind."""
    try:
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        if not nearest.is_dir():
            raise AbsaError(f"{path} cannot be written: {nearest} is a file, not a folder.")
        with TemporaryDirectory(prefix=".", dir=nearest) as scratch:
            # As long as the longest name that is made from it.
            (Path(scratch) / f"{path.name}.job-journal").write_bytes(b"\0")
    except OSError as error:
        raise AbsaError(f"{path} cannot be written: {error.strerror}.") from None


def check_target(path: Path, *, inputs: Iterable[Path], overwrite: bool, ours: Collection[str] = ()) -> None:
    """`ours` are the digests of files that an interrupted run of the same job had already put in place."""
    check_writable(path)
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
    except OSError as error:
        if error.filename is not None and str(error.filename) != str(draft):
            raise
        raise OSError(
            f"{path} cannot be written: {os.strerror(error.errno) if error.errno else error}"
        ) from error
    finally:
        draft.unlink(missing_ok=True)
