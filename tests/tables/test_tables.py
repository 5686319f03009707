import datetime
import io
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from analysis.helpers import write_csv, write_jsonl
from tables.helpers import FIRST, SECOND, read, read_texts, saved, workbook

from spacy_absa.analysis import AnalysisError
from spacy_absa.tables.table import STANDARD_INPUT

CLEAN = 'id,review\n007,"The lid is bad, really."\n008,"A ""good"" zip;\nthe café liked it."\n'
SEMICOLONS = 'id;review\n007;The lid is bad, really.\n008;"A ""good"" zip;\nthe café liked it."\n'
ROWS = [{"id": "007", "review": FIRST}, {"id": "008", "review": SECOND}]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        "\ufeff" + CLEAN,
        "sep=;\n" + SEMICOLONS,
        "Reviews\n\n" + CLEAN,
        "Export of reviews, all shops;\nMarch;\n;\n" + SEMICOLONS,
        CLEAN.replace("\n008", "\n\n,\n008") + "\n\n",
        CLEAN.replace('"\n', '"\r\n'),
        CLEAN.replace("id,review", " id , review ").replace(',"', ', "'),
        SEMICOLONS.replace("id;", "id\t").replace("7;", "7\t").replace("8;", "8\t"),
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(tmp_path, content):
    assert read(saved(tmp_path, "in.csv", content)) == ROWS


def test_every_format_gives_the_same_rows(tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "in.parquet")
    write_jsonl(tmp_path / "in.jsonl", ROWS)
    cells = [["Reviews of March"], [], ["id", "review"], ["007", FIRST], [], ["008", SECOND]]
    workbook(tmp_path / "in.xlsx", Notes=[["Exported on request"]], Data=cells)
    assert [read(path) for path in tmp_path.iterdir()] == [ROWS] * 3


def test_a_workbook_keeps_its_types_and_shown_zeros(tmp_path):
    path = workbook(
        tmp_path / "in.xlsx", Data=[["id", "day", "review"], [7, datetime.date(2025, 3, 4), FIRST]]
    )
    book = openpyxl.load_workbook(path)
    book.active["A2"].number_format = "000"
    book.save(path)
    assert read(path) == [{"id": "007", "day": datetime.date(2025, 3, 4), "review": FIRST}]


def test_two_likely_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "in.xlsx", March=[["review"], [FIRST]], April=[["review"], [SECOND]])
    with pytest.raises(AnalysisError, match="--sheet.*'March', 'April'"):
        read(path)
    assert read(path, sheet="april") == [{"review": SECOND}]


def test_plain_text_has_a_review_on_each_line(tmp_path):
    path = saved(tmp_path, "in.txt", "Good, cheap.\r\n\r\nBad, slow.\r\nFine, I think.\r\n")
    assert [row["text"] for row in read(path)] == ["Good, cheap.", "", "Bad, slow.", "Fine, I think."]


@pytest.mark.parametrize(
    "content",
    [
        f'id,Review Text\n1,"{FIRST}"\n',
        f'id,what they said\n1,"{FIRST}"\n2,"{FIRST}"\n',
        f'{{"review": "{FIRST}"}}\n',
        f"{FIRST}\n",
    ],
)
def test_standard_input_may_hold_any_text_format(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert set(read_texts(STANDARD_INPUT)) == {FIRST}


def test_a_folder_is_one_table_that_names_each_rows_file(tmp_path):
    write_csv(tmp_path / "a.csv", [["ID", "Review"], ["1", FIRST]])
    (tmp_path / "more").mkdir()
    write_jsonl(tmp_path / "more" / "b.jsonl", [{"id": 2, "comment": SECOND}])
    saved(tmp_path, "~$a.xlsx", "a lock file")
    saved(tmp_path, "notes.pdf", "not a table")
    assert read(tmp_path) == [
        {"ID": "1", "Review": FIRST, "source_file": "a.csv"},
        {"ID": 2, "Review": SECOND, "source_file": "more/b.jsonl"},
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_a_flag_that_the_error_names(tmp_path, encoding):
    path = saved(tmp_path, "in.csv", CLEAN, encoding)
    with pytest.raises(AnalysisError, match="--encoding"):
        read(path)
    assert read(path, encoding=encoding) == ROWS


@pytest.mark.parametrize(
    ("header", "wanted"),
    [("stars,REVIEW", None), ("stars,Meinung", None), ("stars,What They Said", "what_they_said")],
)
def test_the_text_column_is_found(tmp_path, header, wanted):
    path = saved(tmp_path, "in.csv", f'{header}\n5,"{FIRST}"\n')
    assert list(read_texts(path, text_column=wanted)) == [FIRST]


@pytest.mark.parametrize(
    ("wanted", "problem"),
    [
        (None, "could be in 'pros' or 'cons'"),
        ("stars", "values like '5', not text"),
        ("body", "not a column"),
    ],
)
def test_a_doubtful_text_column_gets_a_list_of_the_columns(tmp_path, wanted, problem):
    path = write_csv(tmp_path / "in.csv", [["stars", "pros", "cons"], ["5", SECOND, FIRST]])
    with pytest.raises(AnalysisError, match=f"{problem}.*The columns are: 'stars', 'pros', 'cons'"):
        read(path, text_column=wanted)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.csv", "", "is empty"),
        ("in.csv", f'id,review\n1,"{FIRST}\n2,Fine\n', "line 2: a cell opens with a quotation mark"),
        ("in.csv", "1,The lid is very bad.\n2,The zip is very good.\n", "no header"),
        ("in.jsonl", "{'review': 'Fine'}", "not one JSON object"),
        ("in.json", '[{"review": "Fine"},\n', "is not JSON: .*line 2"),
        ("in.csv", "1,Great food\n2,The zip is very good and the lid is too\n", "--no-header"),
        ("in.xlsx", CLEAN, "not a readable XLSX"),
        ("in.parquet", CLEAN, "not a readable Parquet"),
        ("in.pdf", CLEAN, "not of a known type"),
    ],
)
def test_an_unreadable_file_gets_its_cause(tmp_path, name, content, message):
    with pytest.raises(AnalysisError, match=message):
        read(saved(tmp_path, name, content))


@pytest.mark.parametrize(
    "rows",
    [
        [["Feedback", FIRST], ["Bug", SECOND]],
        [["Feedback", FIRST], ["Bug", SECOND], ["Feedback", "Fine"], ["Bug", FIRST]],
    ],
)
def test_a_value_like_a_column_name_is_not_the_header(tmp_path, rows):
    path = write_csv(tmp_path / "in.csv", [["type", "answer"], *rows])
    assert read(path) == [{"type": kind, "answer": answer} for kind, answer in rows]


@pytest.mark.parametrize(("name", "header"), [("in.txt", ""), ("in.csv", "review\n")])
def test_a_listed_word_like_a_column_name_does_not_make_prose_a_table(tmp_path, name, header):
    texts = ["The lid is bad.", "Nice colour, body, and finish.", "The zip is good.", "I own one."]
    assert list(read_texts(saved(tmp_path, name, header + "\n".join(texts)))) == texts


@pytest.mark.parametrize("title", [["Customer reviews"], ["Customer reviews", ""]])
def test_a_title_like_a_column_name_is_not_the_header(tmp_path, title):
    cells = [title, ["product", "What did you think?"], ["Kettle", FIRST], ["Tent", SECOND]]
    for path in (write_csv(tmp_path / "in.csv", cells), workbook(tmp_path / "in.xlsx", Data=cells)):
        assert read(path) == [dict(zip(cells[1], row, strict=True)) for row in cells[2:]]


@pytest.mark.parametrize(
    "content",
    [
        ",review\na,Fine\nb,Bad\n",
        "Export of reviews, all shops\n\nid,review\n1,Fine\n2,Bad\n",
        "Shop:,North\nMonth:,March\nid,review,stars\n1,Fine,4\n2,Bad,1\n",
        "id,review,,\n1,Fine,late,note\n2,Bad,late,note\n",
    ],
)
def test_the_header_of_a_narrow_table_is_found(tmp_path, content):
    assert [row["review"] for row in read(saved(tmp_path, "in.csv", content))] == ["Fine", "Bad"]


def test_one_column_keeps_its_blank_reviews_as_written(tmp_path):
    texts = [FIRST, "", "\n", SECOND, "   "]
    path = write_csv(tmp_path / "in.csv", [[text] for text in ["review", *texts]])
    assert [row["review"] for row in read(path)] == texts


def test_a_workbook_with_broken_styles_gets_a_message(tmp_path):
    whole = workbook(tmp_path / "whole.xlsx", Data=[["review"], [FIRST]])
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(tmp_path / "in.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'<color theme="1"', b'<color rgb="black"'))
    with pytest.raises(AnalysisError, match="not a readable XLSX"):
        read(tmp_path / "in.xlsx")
