"""The data that the page carries, compressed. assets/scripts/data.js reads it, and describes its fields."""

import base64
import gzip
import io
import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...tables.values import whole_characters
from .ledger import Ledger, day_number
from .outline import Outline
from .penalties import Fit
from .variants import INVARIANT

FORMAT = 2


def pack(outline: Outline, ledger: Ledger, fits: list[Fit]) -> str:
    spellings: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for (language, spelling), _ in outline.census.spellings.most_common():
        name = outline.terms[language, spelling]
        if name != spelling and spelling not in spellings["term", name]:
            spellings["term", name].append(spelling)
    data = {
        "format": FORMAT,
        "columns": outline.columns._asdict(),
        "groups": outline.groups.names,
        "unnamedGroups": outline.groups.unnamed,
        "languages": outline.languages,
        "span": outline.span and list(map(day_number, outline.span)),
        "topics": [(*topic, spellings.get(topic, [])) for topic in ledger.topics],
        "reasons": list(ledger.reasons),
        "reviews": ledger.reviews,
        "remarks": ledger.remarks,
        "fits": fits,
        "invariant": sorted(INVARIANT),
    }
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        for piece in _json_pieces(data):
            file.write(whole_characters(piece).encode())
    return base64.b64encode(packed.getbuffer()).decode()


def _json_pieces(value: Any) -> Iterator[str]:
    """A column at a time: the whole takes several times the memory, and `iterencode` the time."""
    if not (isinstance(value, dict) and value):
        yield json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=list)
        return
    for at, (key, each) in enumerate(value.items()):
        yield f"{',' if at else '{'}{json.dumps(key)}:"
        yield from _json_pieces(each)
    yield "}"
