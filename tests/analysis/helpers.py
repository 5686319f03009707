import base64
import csv
import gzip
import json
from collections import Counter
from pathlib import Path

import pytest

from spacy_absa.analysis.report.stances import Stance

EXAMPLES = Path(__file__).parents[2] / "examples"


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def write_reviews(path, texts):
    return write_csv(path, [("id", "review"), *((f"{at:03}", text) for at, text in enumerate(texts, 1))])


def write_jsonl(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def findings_of(record):
    found = {key: record[key] for key in ("aspects", "categories", "error")}
    return found | {key: record["absa"][key] for key in ("language", "skipped")}


def assert_same_findings(records, expected):
    """A network's scores move a little with the other texts of their batch."""
    assert any(each["aspects"] for each in expected)
    for record, other in zip(records, expected, strict=True):
        assert (record["review"], record["error"]) == (other["review"], None)
        for key in ("aspects", "categories"):
            assert record[key] == [_roughly(each) for each in other[key]]


def _roughly(mention):
    return {
        key: pytest.approx(value, abs=0.02) if key in {"score", "relevance"} else value
        for key, value in mention.items()
    }


def complaints(path, kind="term", stance=Stance.COMPLAINT):
    """The number of reviews that take this stance on each topic of a report."""
    data = report_data(path)
    said = set(zip(*(data["remarks"][name] for name in ("review", "topic", "stance")), strict=True))
    counts = Counter(topic for _, topic, each in said if each == stance)
    return {name: counts[at] for at, (each, name, _) in enumerate(data["topics"]) if each == kind}


def report_data(path):
    packed = path.read_text("utf-8").partition('type="application/gzip">')[2].partition("</script>")[0]
    return json.loads(gzip.decompress(base64.b64decode(packed)))
