"""The one way to load a pipeline by its name: a package, a folder, a shipped one, or `module:function`."""

import gc
import pkgutil
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import spacy
from spacy.language import Language

from .devices import use_gpu
from .errors import AbsaError, is_out_of_memory

DEFAULT_MODEL = "absa_bisyn"

_SHIPPED = {
    name: f"{DEFAULT_MODEL}:load_{name}"
    for name in ("accurate", "large", "multilingual", "multilingual_small")
}
_DAMAGED = "Its files may be damaged or incomplete: install, copy or save it again."
_FUNCTION = re.compile(r"(?!blank:)[\w.]{2,}:\w+")


def load_pipeline(name: str | Path, gpu_id: int = -1) -> Language:
    """The pipeline as it was saved, whatever its components. A `Path` is always a folder."""
    try:
        use_gpu(gpu_id)
    except (OSError, ValueError, ImportError) as error:
        raise AbsaError(f"The model {str(name)!r} cannot be loaded. {error}") from error
    try:
        function = isinstance(name, str) and loader_name(name)
        with _without_collecting():
            return pkgutil.resolve_name(function)() if function else spacy.load(name)
    except Exception as error:  # each library that reads a part of it has errors of its own
        if is_out_of_memory(error):
            raise MemoryError(f"The model {str(name)!r} cannot be loaded: {error}") from error
        is_plain = isinstance(error, OSError | ImportError | AbsaError) or str(error).lstrip().startswith(
            "[E"
        )
        cause = (
            str(error) if is_plain else f"{type(error).__name__}: {str(error)[:500].rstrip('.')}. {_DAMAGED}"
        )
        raise AbsaError(f"The model {str(name)!r} cannot be loaded. {cause}") from error


def loader_name(name: str) -> str:
    """The `module:function` that loads this model, or "" if `spacy.load` does."""
    if _is_saved(name):  # a user's folder comes before any other reading of a name such as `tuned:v2`
        return ""
    return _SHIPPED.get(name) or (name if _FUNCTION.fullmatch(name) else "")


def pipeline_files(name: str) -> list[Path]:
    """The files whose change would change the results, found without loading the model."""
    root = _root(name)
    files = [root] if root.is_file() else sorted(root.rglob("*"))
    return [path for path in files if path.is_file() and "__pycache__" not in path.parts]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Loading imports many modules, and searching those for garbage would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _is_saved(name: str) -> bool:
    return (Path(name) / "config.cfg").is_file()


def _root(name: str) -> Path:
    # In the order of spacy.load: an installed package hides a folder of the same name.
    function = loader_name(name)
    if function or (name.isidentifier() and spacy.util.is_package(name)):
        with suppress(ImportError):
            spec = find_spec((function or name).partition(":")[0])
            if spec is not None and spec.origin:
                return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    elif _is_saved(name):
        return Path(name)
    raise AbsaError(f"The model {name!r} is neither an installed package nor the folder of a saved pipeline.")
