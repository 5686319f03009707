import csv
import datetime
import json
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from analysis.helpers import findings_of, read_jsonl, write_csv, write_jsonl, write_reviews
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_absa import analysis
from spacy_absa.analysis.results import findings, writers
from spacy_absa.analysis.results.saved import read_results

SUFFIXES = [".jsonl", ".csv", ".tsv", ".xlsx", ".parquet", ".spacy"]
TEXTS = ["The lid is flimsy."] * 3 + ["", "👍🏽 Great sound but the zip is stiff. Awful!", "I own one."]
FORMULAS = ["=1+1 bad lid", "+cmd", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "'=A1", "{=A1}", "<r>a</r>"]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_record_for_each_row_in_order(tmp_path, analyze):
    analyze(write_reviews(tmp_path / "in.csv", TEXTS), tmp_path / "out.jsonl")
    records = read_jsonl(tmp_path / "out.jsonl")
    judged = {"polarity": "negative", "score": 0.9, "category": "build"}
    of_category = {"general": False, "request": False, "relevance": 0.75}
    assert records[0] == {
        "id": "001",
        "review": "The lid is flimsy.",
        "aspects": [{"text": "lid", "start": 4, "end": 7, **judged, "opinions": ["flimsy"]}],
        "categories": [{"text": "The lid is flimsy", "start": 0, "end": 17, **judged, **of_category}],
        "error": None,
        "absa": {"format": 2, "row": 1, "text_column": "review", "language": "en", "skipped": False},
    }
    assert [record["review"] for record in records] == TEXTS
    assert [len(record["aspects"]) for record in records] == [1, 1, 1, 0, 2, 0]
    assert [TEXTS[4][each["start"] : each["end"]] for each in records[4]["aspects"]] == ["sound", "zip"]
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "out.jsonl"}


def test_a_table_has_a_line_for_each_mention_and_loses_no_row(tmp_path, analyze):
    analyze(write_reviews(tmp_path / "in.csv", TEXTS), tmp_path / "out.csv")
    lines = read_csv(tmp_path / "out.csv")
    assert [(line["id"], line["kind"], line["mention"], line["opinions"]) for line in lines[6:]] == [
        ("004", "", "", ""),
        ("005", "aspect", "sound", "Great"),
        ("005", "aspect", "zip", "stiff"),
        ("005", "category", "👍🏽 Great sound", ""),
        ("005", "category", "the zip is stiff", ""),
        ("005", "general", "Awful!", ""),
        ("006", "", "", ""),
    ]
    assert "".join(line["row"] for line in lines) == "1122334555556"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_reads_back_as_it_was_written(tmp_path, analyze, suffix):
    texts = [*TEXTS, *FORMULAS, "A bad\r\nlid\x00\x1b\u2028.", "😀 " * 12_000 + "bad zip", "EXPLODE"]
    texts.append("Please add a handle, the lid is bad.")
    source = write_reviews(tmp_path / "in.csv", texts)
    analyze(source, tmp_path / "reference.jsonl", status=3)
    analyze(source, tmp_path / f"out{suffix}", status=3)
    saved = read_results(tmp_path / f"out{suffix}")
    assert (saved.columns, saved.text_column) == (["id", "review"], "review")
    for result, text, record in zip(
        saved.rows(), texts, read_jsonl(tmp_path / "reference.jsonl"), strict=True
    ):
        assert (result.values["id"], result.values["review"] or "") == (f"{result.row:03}", text)
        assert result.findings == findings_of(record)
    assert [each["request"] for each in result.findings["categories"]] == [True, False]


def test_formulas_stay_text_in_a_spreadsheet(tmp_path, analyze):
    source = write_csv(tmp_path / "in.csv", [["=change", "review"], *(["-5", text] for text in FORMULAS)])
    analyze(source, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx", read_only=True).active
    assert not [cell for row in sheet for cell in row if cell.data_type == "f"]
    assert {row[2].value for row in sheet} == {"review", *FORMULAS}
    analyze(source, tmp_path / "out.csv")
    lines = read_csv(tmp_path / "out.csv")
    assert {line["review"] for line in lines} == {f"'{text}" for text in FORMULAS[:7]} | set(FORMULAS[7:])
    assert {line["'=change"] for line in lines} == {"-5"}


def test_a_full_sheet_goes_on_in_the_next(tmp_path, analyze, monkeypatch):
    monkeypatch.setattr(writers, "MAX_SHEET_ROWS", 6)
    analyze(write_reviews(tmp_path / "in.csv", TEXTS), tmp_path / "out.xlsx")
    assert [sheet.max_row for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")] == [6, 6, 4]
    results = read_results(tmp_path / "out.xlsx").rows()
    assert [len(result.findings["categories"]) for result in results] == [1, 1, 1, 0, 3, 0]


def test_typed_input_keeps_its_types(tmp_path, analyze):
    own = pa.table(
        {
            "id": [2**60 + 1],
            "day": [datetime.date(2025, 3, 4)],
            "paid": [Decimal("1.10")],
            "tags": [["gift"]],
            "review": ["I own one."],
        }
    )
    pq.write_table(own, tmp_path / "in.parquet")
    analyze(tmp_path / "in.parquet", tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").select(own.column_names) == own
    analyze(tmp_path / "in.parquet", tmp_path / "out.xlsx")
    cells = [cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]]
    assert cells[1:5] == [str(2**60 + 1), datetime.datetime(2025, 3, 4), "1.10", '["gift"]']


@pytest.mark.parametrize("suffix", [*SUFFIXES[:-1], pytest.param(".spacy", marks=pytest.mark.slow)])
def test_untidy_json_is_kept(tmp_path, analyze, suffix):
    rows = [{"id": 1, "text": "Half \ud83d a bad lid"}] * 600 + [{"id": "x", "text": None, "late": 5}]
    analyze(write_jsonl(tmp_path / "in.jsonl", rows), tmp_path / f"out{suffix}")
    first, *_, last = read_results(tmp_path / f"out{suffix}").rows()
    assert first.findings["aspects"][0]["start"] == 13
    assert first.values["text"][13:] == "lid"
    assert (str(first.values["id"]), last.values["id"], str(last.values["late"])) == ("1", "x", "5")


def test_json_numbers_come_out_as_written(tmp_path, analyze):
    own = '{"version": 1.10, "more": {"sizes": [1e3, 2.5]}, "pi": 3.14159265358979323846, "text": "Mine"'
    (tmp_path / "in.jsonl").write_text(own + "}")
    for suffix in (".jsonl", ".csv", ".xlsx"):
        analyze(tmp_path / "in.jsonl", tmp_path / f"out{suffix}")
    assert (tmp_path / "out.jsonl").read_text().startswith(own)
    assert list(read_csv(tmp_path / "out.csv")[0].values())[1:3] == ["1.10", '{"sizes": [1e3, 2.5]}']
    _, version, _, pi, *_ = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert (version.value, version.number_format, pi.value) == (1.1, "0.00", "3.14159265358979323846")


def test_a_column_that_begins_late_can_shape_the_report(tmp_path, analyze, absa):
    rows = [{"text": ""}] * 600 + [{"text": "A bad lid", "shop": "North"}]
    output = tmp_path / "out.jsonl"
    analyze(write_jsonl(tmp_path / "in.jsonl", rows), output, "--group-column", "shop")
    assert read_results(output).columns == ["text", "shop"]
    absa("report", output, "-o", tmp_path / "out.html", "--group-column", "shop")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_periods_and_far_dates_are_written(tmp_path, analyze, suffix):
    months = pd.period_range("2024-01", periods=2, freq="M")
    own = pa.Table.from_pandas(
        pd.DataFrame({"month": months, "band": pd.interval_range(0, 2), "review": ["I own one."] * 2})
    )
    own = own.append_column("until", pa.array([0, 3_000_000], pa.date32()))
    own = own.append_column("ends", pa.array([datetime.datetime(9999, 12, 31), datetime.datetime(1, 1, 1)]))
    pq.write_table(own, tmp_path / "in.parquet", use_deprecated_int96_timestamps=True)
    flags = ["--report", tmp_path / "out.html", "--date-column", "ends" if suffix == ".csv" else "month"]
    analyze(tmp_path / "in.parquet", tmp_path / f"out{suffix}", *flags)
    first, second = (result.values for result in read_results(tmp_path / f"out{suffix}").rows())
    assert (first["month"], first["until"], second["until"]) == ("2024-01", "1970-01-01", "10183-09-21")
    assert (str(first["ends"])[:10], str(second["ends"])[:10]) == ("9999-12-31", "0001-01-01")


def test_columns_named_like_ours_are_kept_apart(tmp_path, analyze):
    source = write_csv(tmp_path / "in.csv", [["score", "aspects", "review"], ["4", "mine", TEXTS[0]]])
    analyze(source, tmp_path / "out.csv")
    line = read_csv(tmp_path / "out.csv")[0]
    assert (line["input_score"], line["aspects"], line["score"]) == ("4", "mine", "0.9")
    analyze(source, tmp_path / "out.jsonl")
    (record,) = read_jsonl(tmp_path / "out.jsonl")
    assert (record["score"], record["input_aspects"]) == ("4", "mine")


def test_a_docbin_has_a_doc_for_each_row(tmp_path, analyze):
    analyze(write_reviews(tmp_path / "in.csv", [*TEXTS, "EXPLODE now"]), tmp_path / "out.spacy", status=3)
    docs = list(DocBin().from_disk(tmp_path / "out.spacy").get_docs(Vocab()))
    assert [doc.text for doc in docs] == [*TEXTS, "EXPLODE now"]
    (aspect,) = docs[0].spans["aspects"]
    assert (aspect._.polarity_scores["negative"], aspect._.opinions[0].text) == (0.9, "flimsy")
    assert json.loads(docs[4].user_data["absa"])["id"] == "005"


def test_a_docbin_of_many_chunks_is_one_docbin(tmp_path, analyze, toy_nlp, monkeypatch):
    monkeypatch.setattr(findings, "CHUNK_ROWS", 1)
    analyze(write_reviews(tmp_path / "in.csv", TEXTS), tmp_path / "out.spacy")
    saved, expected = DocBin().from_disk(tmp_path / "out.spacy"), DocBin(docs=toy_nlp.pipe(TEXTS))

    def contents(docbin):
        docs = docbin.get_docs(Vocab())
        return [
            ([token.text_with_ws for token in doc], list(map(str, doc.spans.get("aspects", []))))
            for doc in docs
        ]

    assert contents(saved) == contents(expected)
    assert len(saved.user_data) == len(TEXTS)


def test_min_score_leaves_out_unsure_mentions(tmp_path, analyze):
    source = write_reviews(tmp_path / "in.csv", ["The lid is okay but the zip is bad."])
    analyze(source, tmp_path / "out.jsonl", "--min-score", 0.6)
    (record,) = read_jsonl(tmp_path / "out.jsonl")
    assert [each["text"] for each in record["aspects"] + record["categories"]] == ["zip", "the zip is bad"]


def test_a_dataframe_gives_the_saved_table(tmp_path, analyze, toy_nlp):
    source = write_reviews(tmp_path / "in.csv", [*TEXTS, "EXPLODE"])
    analyze(source, tmp_path / "out.parquet", status=3)
    table = analysis.analyze(pd.read_csv(source, dtype=str, keep_default_na=False), model=toy_nlp)
    assert pa.Table.from_pandas(table).to_pylist() == pq.read_table(tmp_path / "out.parquet").to_pylist()


def test_a_dataframe_keeps_its_types_and_is_left_alone(model):
    frame = pd.DataFrame(
        {"score": pd.Categorical([1, 5]), 7: [pd.NA, "A sturdy mug"]}, index=pd.Index(["a", "a"], name="id")
    )
    before = frame.copy()
    table = analysis.analyze(frame, 7, model=model, seeds={"cups": ["mug"]})
    pd.testing.assert_frame_equal(frame, before)
    assert table["input_score"].dtype == frame["score"].dtype
    assert table[["row", "id", "category"]].fillna("").values.tolist() == [
        [1, "a", ""],
        *[[2, "a", "cups"]] * 2,
    ]
    assert list(analysis.analyze(frame[:0], 7, model=model)) == list(table)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text_column": "stars"}, "Choose the reviews with text_column"),
        ({"min_score": 80}, "from 0 to 1"),
        ({"seeds": {"cups": ["mug"]}}, "set_seeds"),
    ],
)
def test_a_wrong_argument_for_a_dataframe(toy_nlp, options, message):
    with pytest.raises(ValueError, match=message):
        analysis.analyze(pd.DataFrame({"stars": [1], "text": TEXTS[:1]}), model=toy_nlp, **options)


@pytest.mark.parametrize(
    "shape",
    [list, tuple, iter, pd.Series, lambda texts: {"text": texts}, lambda texts: [{"text": t} for t in texts]],
)
def test_other_shapes_give_the_dataframes_table(toy_nlp, shape):
    texts = [*TEXTS, None]
    expected = analysis.analyze(pd.DataFrame({"text": texts}), model=toy_nlp)
    pd.testing.assert_frame_equal(analysis.analyze(shape(texts), model=toy_nlp), expected)
    assert analysis.analyze([], model=toy_nlp).empty


@pytest.mark.parametrize("reviews", ["The lid is bad.", {"The lid is bad."}, [["a", "b"]], 5])
def test_what_is_not_rows_is_refused(toy_nlp, reviews):
    with pytest.raises(TypeError, match="Expected a"):
        analysis.analyze(reviews, model=toy_nlp)


@pytest.mark.parametrize(
    "index", [pd.Index([7, 7]), pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["shop", "id"])]
)
def test_each_mention_can_keep_its_reviews_index(toy_nlp, index):
    table = analysis.analyze(pd.Series(["A bad lid", ""], index, name="said"), model=toy_nlp, keep_index=True)
    pd.testing.assert_index_equal(table.index, index[[0, 0, 1]])
    assert list(table)[:3] == ["row", "said", "kind"]


def test_seeds_in_python_may_be_sets(model):
    table = analysis.analyze(pd.DataFrame({"text": ["A sturdy mug"]}), model=model, seeds={"cups": {"mug"}})
    assert set(table["category"]) == {"cups"}


def test_a_list_of_texts_needs_no_words(toy_nlp):
    assert analysis.analyze(["👍", "10/10"], model=toy_nlp)["row"].tolist() == [1, 2]
    with pytest.raises(analysis.AnalysisError, match="not text"):
        analysis.analyze([5, 4], model=toy_nlp)
