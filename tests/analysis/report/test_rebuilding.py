"""`spacy absa report`, on saved results."""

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

FLAGS = [
    "--date-column",
    "date",
    "--group-column",
    "product",
    "--rating-column",
    "stars",
    "--id-column",
    "id",
]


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
    records[-1]["absa"]["format"] = 99
    assert "have format '99'" in refusal(write_jsonl(tmp_path / "newer.jsonl", records))
    analyze(EXAMPLES / "reviews.csv", tmp_path / "out.csv")
    header, *lines = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    (tmp_path / "sorted.csv").write_text("\n".join([header, *reversed(lines)]), "utf-8")
    assert "Sort them by the column 'row'" in refusal(tmp_path / "sorted.csv")
    assert not (tmp_path / "out.html").exists()


@pytest.mark.parametrize("flag", ["--rating-column", "--id-column"])
def test_a_missing_column_is_named(tmp_path, analyze, absa, flag):
    analyze(write_reviews(tmp_path / "in.csv", ["A bad lid."]), tmp_path / "out.jsonl")
    said = absa("report", tmp_path / "out.jsonl", "-o", tmp_path / "out.html", flag, "stars", status=1)
    assert "'stars'" in said and "'id', 'review'" in said
    assert not (tmp_path / "out.html").exists()
