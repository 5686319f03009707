"""Results that earlier releases saved, and the record of a single Doc."""

import json
from pathlib import Path

import pytest
from analysis.helpers import read_jsonl, write_csv, write_jsonl

from spacy_absa.analysis import AnalysisError, to_record
from spacy_absa.analysis.results.saved import read_results

# Written by absa-bisyn 0.2.0 with the toy pipeline, from the rows below.
FORMAT_1 = Path(__file__).with_name("format_1")
COLUMNS = ["language", "review", "skipped", "request", "relevance"]
ROWS = [
    ["English", "The lid is flimsy. Awful!", "true", "refund", "high"],
    ["Deutsch", "Der Deckel klemmt.", "no", "none", "low"],
    ["English", "EXPLODE", "no", "none", "low"],
]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".tsv", ".xlsx", ".parquet", ".spacy"])
def test_format_1_opens_whole(suffix):
    saved = read_results(FORMAT_1 / f"results{suffix}")
    assert (saved.columns, saved.text_column) == (COLUMNS, "review")
    assert [list(result.values.values()) for result in saved.rows()] == ROWS
    judged = {"polarity": "negative", "score": 0.9, "category": "build"}
    clause = {**judged, "general": False, "request": None, "relevance": None}
    blank = {"aspects": [], "categories": [], "error": None, "language": None, "skipped": False}
    assert [result.findings for result in saved.rows()] == [
        {
            **blank,
            "aspects": [{"text": "lid", "start": 4, "end": 7, **judged, "opinions": ["flimsy"]}],
            "categories": [
                {"text": "The lid is flimsy", "start": 0, "end": 17, **clause},
                {"text": "Awful!", "start": 19, "end": 25, **clause, "category": "general", "general": True},
            ],
        },
        blank,
        {**blank, "error": "RuntimeError: it exploded"},
    ]


def test_a_later_format_is_refused(tmp_path):
    record = read_jsonl(FORMAT_1 / "results.jsonl")[0]
    record["absa"]["format"] = 3
    with pytest.raises(AnalysisError, match="format '3'.* up to format 2"):
        read_results(write_jsonl(tmp_path / "results.jsonl", [record]))


def test_a_users_language_column_is_kept_and_found_by_its_name(tmp_path, analyze, absa):
    output = tmp_path / "out.csv"
    analyze(write_csv(tmp_path / "in.csv", [COLUMNS, ROWS[0]]), output)
    (result,) = read_results(output).rows()
    assert (result.values["input_language"], result.findings["skipped"]) == ("English", False)
    absa("report", output, "-o", tmp_path / "out.html", "--group-column", "language")


def test_a_record_knows_the_general_category_by_any_name(nlp):
    with nlp.get_pipe("absa_categories").trying({"food": ["pizza"], "General": ["great"]}):
        [mention] = to_record(nlp("Great!"))["categories"]
    assert (mention["category"], mention["general"]) == ("General", True)


def test_a_docs_record_is_its_line_of_jsonl(tmp_path, analyze, toy_nlp):
    texts = ["Please add a handle, the lid is bad. Awful!", "", "El envío llegó tarde y la tapa está rota."]
    analyze(write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in texts]), tmp_path / "out.jsonl")
    records = [to_record(doc, row=row) for row, doc in enumerate(toy_nlp.pipe(texts), 1)]
    assert json.loads(json.dumps(records)) == records == read_jsonl(tmp_path / "out.jsonl")
    assert [each["general"] for each in records[0]["categories"]] == [False, False, True]
    with pytest.raises(TypeError, match="nlp.text"):
        to_record(texts[0])
