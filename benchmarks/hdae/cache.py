"""The frozen encoders' output, kept on disk from one command to the next."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from spacy_absa.categories.encoders import remembered
from spacy_absa.files import replacing

FORMAT = 1


@contextmanager
def cached(encoder: str, folder: Path) -> Iterator[None]:
    """A local encoder's files may change, so only one from the hub is kept."""
    path = folder / f"{encoder.replace('/', '--')}.v{FORMAT}.npz"
    known = remembered(encoder)
    if path.is_file():
        with np.load(path) as stored:
            keys = [tuple(words) for words in json.loads(stored["words"].tobytes())]
            ends = np.cumsum([len(words) + 1 for words in keys])
            known.update(zip(keys, np.split(stored["vectors"], ends[:-1]), strict=True))
    before = len(known)
    yield
    if len(known) > before and not Path(encoder).exists():
        words = np.frombuffer(json.dumps(list(known)).encode(), dtype=np.uint8)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, words=words, vectors=np.concatenate(list(known.values())))
