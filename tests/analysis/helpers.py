import csv
import json
from pathlib import Path

import pytest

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


def complaints(path, kind="term"):
    topics = report_data(path)["topics"]
    return {each["name"]: sum(each["counts"][0][1::2]) for each in topics if each["kind"] == kind}


def report_data(path):
    page = path.read_text("utf-8")
    return json.loads(
        page.partition('<script id="data" type="application/json">')[2].partition("</script>")[0]
    )
