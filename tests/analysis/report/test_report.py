import random
from collections import Counter

import openpyxl
import pytest
from analysis.helpers import (
    EXAMPLES,
    complaints,
    read_jsonl,
    report_data,
    write_csv,
    write_jsonl,
    write_reviews,
)

from spacy_absa.analysis.report import ReportOptions, page, write_report
from spacy_absa.analysis.report.quotes import cut_quote
from spacy_absa.analysis.report.variants import merge_variants
from spacy_absa.analysis.results.records import Result, Results

FLAGS = ["--date-column", "date", "--group-column", "product"]


@pytest.mark.parametrize(
    "spellings",
    [
        ["battery", "batteries", "batery", "the battery", "battery's", "battrey"],
        ["color", "colour", "colours"],
        ["wi-fi", "wifi", "wi fi", "wi - fi"],
        ["ear pads", "earpad", "ear-pads"],
        ["knife", "knives"],
        ["box", "boxes"],
        ["lens", "lenses"],
        ["entrée", "entrees"],
        ["fibre", "fiber"],
    ],
)
def test_variants_merge_under_the_commonest_spelling(spellings):
    counts = {spelling: 9 - at for at, spelling in enumerate(spellings)}
    assert set(merge_variants(counts).values()) == {spellings[0]}


@pytest.mark.parametrize(
    "pair",
    [
        ("battery", "batter"),
        ("water", "waiter"),
        ("glass", "glasses"),
        ("seat", "seating"),
        ("usb 2", "usb 3"),
    ],
)
def test_different_terms_stay_apart(pair):
    assert tuple(merge_variants({pair[0]: 500, pair[1]: 1}).values()) == pair


def test_a_quote_marks_its_mention_and_the_nearest_opinion():
    text = "bad " + "word " * 100 + "a badge, a 👍 lid so bad. " + "word " * 100
    start = text.index("lid")
    marks, pieces = cut_quote(text, start, start + 3, "bad")
    assert marks == "0010200"
    assert (pieces[0], pieces[2:5], pieces[-1]) == ("…", ["lid", " so ", "bad"], "…")
    assert pieces[1].startswith("word ") and "".join(pieces[1:-1]) in text


def test_reviews_are_counted_and_not_mentions(tmp_path, analyze):
    texts = ["A bad lid."] * 3 + ["", "Bad battery, weak batteries, bad BATERY.", "Poor battery.", "EXPLODE"]
    report = tmp_path / "out.html"
    analyze(write_reviews(tmp_path / "in.csv", texts), tmp_path / "out.jsonl", "--report", report, status=3)
    assert complaints(report) == {"lid": 3, "battery": 2}
    assert complaints(report, "category") == {"build": 3, "power": 2}
    battery = next(each for each in report_data(report)["topics"] if each["name"] == "battery")
    assert battery["reasons"][0] == [["bad", [0, 1]], ["poor", [0, 1]], ["weak", [0, 1]]]
    assert "1 blank" in report.read_text("utf-8") and "1 could not be analysed" in report.read_text("utf-8")


def test_reasons_leave_out_bare_negations_and_words_of_the_other_side(tmp_path):
    said = [("negative", each) for each in ["n’t tight", "not tight", "not", "great"]] + [
        ("positive", "great")
    ] * 3
    lid = {"text": "lid", "start": 0, "end": 3, "score": 1.0, "category": None}
    aspects = [lid | {"polarity": polarity, "opinions": [words]} for polarity, words in said]
    rows = [
        Result(row, {"text": "lid"}, {"aspects": [aspect], "categories": [], "error": None})
        for row, aspect in enumerate(aspects, 1)
    ]
    write_report(tmp_path / "out.html", Results(lambda: iter(rows), ["text"], "text"), ReportOptions())
    (topic,) = report_data(tmp_path / "out.html")["topics"]
    assert topic["reasons"] == [[["not tight", [0, 2]]], [["great", [0, 3]]], []]
    assert topic["counts"][0] == [0, 4]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet", ".spacy"])
def test_saved_results_rebuild_the_same_report(tmp_path, analyze, absa, suffix):
    first, second, output = tmp_path / "first.html", tmp_path / "second.html", tmp_path / f"out{suffix}"
    analyze(EXAMPLES / "reviews.csv", output, "--report", first, *FLAGS)
    absa("report", output, "-o", second, *FLAGS)
    assert report_data(first) == report_data(second)
    assert complaints(second)["delivery"] == 13
    assert "--overwrite" in absa("report", output, "-o", second, status=1)


def test_a_rebuilt_report_takes_new_options(tmp_path, analyze, absa):
    rows = [["category", "review"], ["Mugs", "An okay lid."], ["mugs ", "A bad zip."], ["", "A bad zip."]]
    analyze(write_csv(tmp_path / "in.csv", rows), tmp_path / "out.csv")
    report = tmp_path / "out.html"
    absa("report", tmp_path / "out.csv", "-o", report, "--group-column", "category", "--min-score", 0.6)
    assert report_data(report)["groups"] == ["Mugs", "(blank)"]
    assert complaints(report) == {"zip": 2}


def test_results_that_a_spreadsheet_saved_again_are_read(tmp_path, analyze, absa):
    analyze(write_reviews(tmp_path / "in.csv", ["A bad lid.", "A good zip."]), tmp_path / "out.csv")
    european = (tmp_path / "out.csv").read_text("utf-8-sig").replace(",", ";").replace("0.9", "0,9")
    (tmp_path / "again.csv").write_text(f"Our results\n\n{european}", "utf-8")
    absa("report", tmp_path / "again.csv", "-o", tmp_path / "out.html", "--min-score", 0.8)
    assert complaints(tmp_path / "out.html") == {"lid": 1, "zip": 0}


def test_a_workbook_of_results_may_gain_sheets_but_must_keep_its_reviews(tmp_path, analyze, absa):
    output = tmp_path / "out.xlsx"
    analyze(write_reviews(tmp_path / "in.csv", ["A bad lid."]), output)
    book = openpyxl.load_workbook(output)
    book["Results"].insert_rows(1, 2)
    book.create_sheet("Pivot", 0).append(["row", "count"])
    book.save(output)
    absa("report", output, "-o", tmp_path / "out.html")
    assert complaints(tmp_path / "out.html") == {"lid": 1}
    book["Results"].delete_cols(3)
    book.save(output)
    assert "No column of these results" in absa("report", output, "-o", tmp_path / "other.html", status=1)


def test_what_is_not_results_is_refused(tmp_path, analyze, absa):
    def refusal(path):
        return absa("report", path, "-o", tmp_path / "out.html", status=1)

    assert "is not as `spacy absa analyze` writes" in refusal(EXAMPLES / "reviews.csv")
    analyze(EXAMPLES / "reviews.csv", tmp_path / "out.jsonl")
    records = read_jsonl(tmp_path / "out.jsonl")
    records[-1]["absa"]["format"] = 2
    assert "have format '2'" in refusal(write_jsonl(tmp_path / "newer.jsonl", records))
    analyze(EXAMPLES / "reviews.csv", tmp_path / "out.csv")
    header, *lines = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    (tmp_path / "sorted.csv").write_text("\n".join([header, *reversed(lines)]), "utf-8")
    assert "Sort them by the column 'row'" in refusal(tmp_path / "sorted.csv")
    assert not (tmp_path / "out.html").exists()


@pytest.mark.slow
def test_the_size_is_bounded_and_the_counts_stay_exact(tmp_path):
    """Many groups, dates and terms, and text that JSON makes twelve times as long."""
    rng = random.Random(0)
    rows = []
    for row in range(1, 12_001):
        aspects = [
            {
                "text": f"part{int(rng.paretovariate(0.3))}",
                "start": 200,
                "end": 900,
                "polarity": "very negative",
            }
            | {"score": 1.0, "category": None, "opinions": [f"{'<' * 99}{row}", str(rng.randrange(9))]}
            for _ in range(3)
        ]
        day = f"{rng.randrange(2022, 2025)}-{rng.randrange(1, 13):02}-01"
        values = {"text": "😀" * 1000, "date": day, "shop": f"{'<' * 200}{rng.randrange(40)}"}
        rows.append(Result(row, values, {"aspects": aspects, "categories": [], "error": None}))
    results = Results(lambda: iter(rows), ["text", "date", "shop"], "text")
    write_report(tmp_path / "out.html", results, ReportOptions(date_column="date", group_column="shop"))
    assert 9_000_000 < (tmp_path / "out.html").stat().st_size <= page.MAX_BYTES
    truth = Counter(term for row in rows for term in {each["text"] for each in row.findings["aspects"]})
    found = complaints(tmp_path / "out.html")
    assert found == {name: truth[name] for name in found}
    assert list(found)[:10] == [name for name, _ in truth.most_common(10)]
    data = report_data(tmp_path / "out.html")
    assert (data["groups"][-1], data["allQuotes"]) == ("(11 others)", False)
    assert {quote[0] for quote in data["quotes"]} == set(range(len(found)))
