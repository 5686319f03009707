"""Pipeline folders that appear whole or not at all, and never in place of other files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def check_pipeline_target(output: Path, *, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    if not output.exists() or (output.is_dir() and not any(output.iterdir())):
        return
    if not all((output / name).is_file() for name in ("config.cfg", "meta.json")):
        raise ValueError(f"{output} holds other files than a pipeline. Name a new or empty folder.")
    if not overwrite:
        raise ValueError(f"{output} holds a pipeline. Choose another name, or replace it with --overwrite.")
    for path in inputs:
        if path.exists() and path.resolve().is_relative_to(output.resolve()):
            raise ValueError(f"{output} holds {path}, which would be lost. Name another folder.")


@contextmanager
def replacing_folder(output: Path) -> Iterator[Path]:
    """A path beside the folder, which takes its place if the block ends well."""
    output = output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as staging:
        draft = Path(staging) / "draft"
        yield draft
        if output.exists():
            output.rename(Path(staging) / "replaced")
        draft.rename(output)
