"""The data that the page carries, compressed. assets/scripts/data.js reads it, and describes its fields."""

import base64
import gzip
import json
from collections import defaultdict

from ...tables.values import whole_characters
from .ledger import Ledger, day_number
from .outline import Outline
from .penalties import Fit
from .variants import INVARIANT

FORMAT = 2


def pack(outline: Outline, ledger: Ledger, fits: list[Fit]) -> str:
    spellings = defaultdict(list)
    for spelling, _ in outline.census.spellings.most_common():
        if (name := outline.terms[spelling]) != spelling:
            spellings["term", name].append(spelling)
    data = {
        "format": FORMAT,
        "columns": outline.columns._asdict(),
        "groups": outline.groups.names,
        "unnamedGroups": outline.groups.unnamed,
        "span": outline.span and list(map(day_number, outline.span)),
        "topics": [(*topic, spellings.get(topic, [])) for topic in ledger.topics],
        "reasons": list(ledger.reasons),
        "reviews": ledger.reviews,
        "remarks": ledger.remarks,
        "fits": fits,
        "invariant": sorted(INVARIANT),
    }
    text = whole_characters(json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=list))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
