"""Results as one DocBin, written in flat memory. `DocBin.merge` needs some 300 bytes for each character."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import srsly

from ...errors import AbsaError
from .records import META, Results, record_json

MAX_CHARACTERS = 100_000_000  # a DocBin's tokens are one block of at most 4 GB

# msgpack's first byte for a map, for a list and for bytes, each before a length of four bytes.
_MAP, _LIST, _BYTES = b"\xdf", b"\xdd", b"\xc6"
_SHARED = ("version", "attrs")


def check_docbin_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise AbsaError(
            f"A .spacy file takes at most {MAX_CHARACTERS:,} characters of reviews. "
            "Write another format, or split the input."
        )


def write_docbin(path: Path, results: Results, parts: Iterable[bytes]) -> None:
    """A Doc for each row, which carries the row's record. `parts` are DocBins as bytes.

    A DocBin is a compressed msgpack map, whose lists and byte strings each have a piece for every Doc.
    """
    shared: dict[str, Any] = {}
    strings: set[str] = set()
    spools: dict[tuple[str, bytes], IO[bytes]] = {}
    lengths: Counter[str] = Counter()
    with ExitStack() as stack:
        for fields in _with_records(parts, results):
            shared = {name: fields.pop(name) for name in _SHARED}
            strings.update(fields.pop("strings"))
            for name, value in fields.items():
                key = (name, _BYTES if isinstance(value, bytes) else _LIST)
                if key not in spools:
                    spools[key] = stack.enter_context(TemporaryFile(dir=path.parent))
                spools[key].writelines([value] if key[1] == _BYTES else map(srsly.msgpack_dumps, value))
                lengths[name] += len(value)
        shared["strings"] = sorted(strings)
        with path.open("wb") as file:
            compressor = zlib.compressobj()
            file.writelines(map(compressor.compress, _packed(shared, spools, lengths)))
            file.write(compressor.flush())


def _with_records(parts: Iterable[bytes], results: Results) -> Iterator[dict[str, Any]]:
    # Not through Docs: unpacking and packing their span groups again costs about as much as the pipeline.
    records = (srsly.msgpack_dumps({META: record_json(each, results)}) for each in results.rows())
    for part in parts:
        fields = srsly.msgpack_loads(zlib.decompress(part))
        yield fields | {"user_data": list(islice(records, len(fields["flags"])))}
    next(records, None)  # lets the rows' reader finish, and make its last checks


def _packed(
    whole: dict[str, Any], spools: dict[tuple[str, bytes], IO[bytes]], lengths: Counter[str]
) -> Iterator[bytes]:
    yield _MAP + (len(whole) + len(spools)).to_bytes(4)
    for name, value in whole.items():
        yield srsly.msgpack_dumps(name) + srsly.msgpack_dumps(value)
    for (name, kind), spool in spools.items():
        yield srsly.msgpack_dumps(name) + kind + lengths[name].to_bytes(4)
        spool.seek(0)
        yield from iter(partial(spool.read, 1 << 20), b"")
