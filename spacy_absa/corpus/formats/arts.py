"""ARTS: a JSON object of SemEval-14 test items and their adversarial variants."""

import json
from pathlib import Path

from ..files import read_text, reading
from ..items import AspectItem
from ..splits import Split
from .offsets import locate


def read_arts(path: Path) -> Split[AspectItem]:
    split: Split[AspectItem] = Split()
    with reading(path):
        records = json.loads(read_text(path))
        if not isinstance(records, dict):
            raise ValueError("expected a JSON object of items")
    for name, record in records.items():
        with reading(path, f"item {name}"):
            if not all(isinstance(record[key], str) for key in ("sentence", "term", "id")):
                raise ValueError("sentence, term and id must be strings")
            item = AspectItem(text=record["sentence"], coverage="some", variant_of=record["id"])
            offsets = locate(item.text, record["term"], record["from"], record["to"], split.mended)
            item.add_term(offsets, record["polarity"])
        split.items.append(item)
    return split
