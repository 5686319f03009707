import csv
import json
from pathlib import Path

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


def report_data(path):
    page = path.read_text("utf-8")
    return json.loads(
        page.partition('<script id="data" type="application/json">')[2].partition("</script>")[0]
    )
