"""Files as other programs export them, and the flags that say how one is laid out."""

import json

import pandas as pd
import pytest
import xlsxwriter
from analysis.helpers import write_csv, write_jsonl
from tables.helpers import FIRST, SECOND, read, read_texts, saved, workbook

from spacy_absa.analysis import AnalysisError
from spacy_absa.tables import json_rows
from spacy_absa.tables.formats import ReadOptions
from spacy_absa.tables.table import open_table

OBJECTS = [{"id": 1, "review": FIRST}, {"id": 2, "review": SECOND}]
QUALTRICS = [
    ["StartDate", "ResponseId", "Q2"],
    ["Start Date", "Response ID", "Tell us what you thought."],
    ['{"ImportId":"startDate","timeZone":"Z"}', '{"ImportId":"_recordId"}', '{"ImportId":"QID2_TEXT"}'],
]
SURVEY_MONKEY = [["Respondent ID", "Would you return?", "Why?"], ["", "Response", "Open-Ended Response"]]


def both(tmp_path, cells):
    return write_csv(tmp_path / "in.csv", cells), workbook(tmp_path / "in.xlsx", Data=cells)


def test_a_full_width_first_row_is_the_header(tmp_path):
    cells = [["name", "opinion", "channel"], ["A1", "Great food", "Message"], ["B2", SECOND, "Phone"]]
    for path in both(tmp_path, cells):
        assert read_texts(path) == ["Great food", SECOND]


@pytest.mark.parametrize("text", ["The lid is loose&nbsp;", "Loose lid|"])
@pytest.mark.parametrize("place", [0, 2])
def test_another_delimiter_in_a_review_makes_no_header(tmp_path, text, place):
    texts = ["The zip broke after a week or so", "The sound is great for the price"]
    texts.insert(place, text)
    cells = [["id", "what they said", "type"], *([at, each, "Comment"] for at, each in enumerate(texts))]
    assert read_texts(write_csv(tmp_path / "in.csv", cells)) == texts


def test_short_answers_are_found_by_their_columns_name(tmp_path):
    for path in both(tmp_path, [["name", "opinion", "channel"], ["A1", "Great food", "Message"]]):
        assert read_texts(path) == ["Great food"]


def test_a_review_beside_the_word_response_is_no_heading(tmp_path):
    for path in both(tmp_path, [["id", "day", "kind", "review"], ["", "", "Response", FIRST]]):
        assert read_texts(path) == [FIRST]


def test_a_full_width_title_gets_a_warning_and_a_flag(tmp_path):
    for path in both(tmp_path, [["Shop:", "North"], ["id", "review"], ["1", FIRST], ["2", SECOND]]):
        with open_table(path, ReadOptions()) as table:
            assert "--header-row" in table.notes[0]
        assert read_texts(path, header_row=2) == read_texts(path, "review") == [FIRST, SECOND]


@pytest.mark.parametrize("headings", [QUALTRICS, QUALTRICS[:2], QUALTRICS[::2], SURVEY_MONKEY])
def test_a_surveys_headings_are_not_reviews(tmp_path, headings):
    for path in both(tmp_path, [*headings, ["1", "Yes", FIRST], ["2", "No", SECOND]]):
        assert [row[headings[0][2]] for row in read(path)] == [FIRST, SECOND]


def test_a_surveys_second_row_names_what_its_first_leaves_blank(tmp_path):
    cells = [["ID", "Why?", "Extras", "", ""], ["", "Open-Ended Response", "Lid", "Zip", "Strap"]]
    for path in both(tmp_path, [*cells, ["1", FIRST, "Lid", "Zip", "Strap"]]):
        assert read(path) == [{"ID": "1", "Why?": FIRST, "Extras": "Lid", "Zip": "Zip", "Strap": "Strap"}]


def test_without_a_header_the_columns_are_numbered(tmp_path):
    for path in both(tmp_path, [["1", FIRST], ["2", SECOND]]):
        assert read(path, no_header=True)[0] == {"column_1": "1", "column_2": FIRST}
    lines = ["Good, cheap.", "Bad, slow."]
    assert read_texts(saved(tmp_path, "in.csv", "\n".join(lines)), no_header=True) == lines


@pytest.mark.parametrize(("given", "written"), [("^", "^"), ("tab", "\t"), ("\\t", "\t")])
def test_a_delimiter_can_be_given(tmp_path, given, written):
    path = saved(tmp_path, "in.txt", f"a,b{written}review\n1,2{written}Fine\n")
    assert read(path, delimiter=given) == [{"a,b": "1,2", "review": "Fine"}]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"delimiter": "::"}, "one character"),
        ({"header_row": 9}, "Row 9 of in.csv is empty"),
        ({"header_row": 1, "no_header": True}, "contradict"),
    ],
)
def test_a_wrong_layout_flag(tmp_path, options, message):
    with pytest.raises(AnalysisError, match=message):
        read(saved(tmp_path, "in.csv", "id,review\n1,Fine\n"), **options)


@pytest.mark.parametrize(
    ("written", "texts"),
    [
        ([r'"A \"good\" zip"', r"C:\temp", r'"Here, C:\\"'], ['A "good" zip', "C:\\temp", "Here, C:\\"]),
        ([r'"Called \"it\", then left"'], ['Called "it", then left']),
        ([r'"Here, C:\"', r'"A ""good"" zip"'], ["Here, C:\\", 'A "good" zip']),
    ],
)
def test_quotes_are_escaped_as_spark_or_a_spreadsheet_does(tmp_path, written, texts):
    content = "id,review\n" + "".join(f"{at},{cell}\n" for at, cell in enumerate(written))
    assert read_texts(saved(tmp_path, "in.csv", content)) == texts


def test_a_partitioned_folder_keeps_the_partitions_column(tmp_path):
    pd.DataFrame(OBJECTS).assign(shop=["North/East", None]).to_parquet(tmp_path, partition_cols=["shop"])
    assert [(row["id"], row["shop"]) for row in read(tmp_path)] == [(1, "North/East"), (2, None)]


@pytest.mark.parametrize("inline", [False, True])
def test_a_workbooks_text_is_unescaped_once(tmp_path, inline):
    texts = ["review", "Code _x000D_ shown", "A\r\nbreak", "x005F_ and _x005F_"]
    with xlsxwriter.Workbook(tmp_path / "in.xlsx", {"constant_memory": inline}) as book:
        book.add_worksheet().write_column(0, 0, texts)
    assert read_texts(tmp_path / "in.xlsx") == texts[1:]


@pytest.mark.parametrize("name", ["in.json", "in.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=2),
        "\n".join(map(json.dumps, OBJECTS)),
        "\n".join(json.dumps(each, indent=2) for each in OBJECTS),
        json.dumps({"page": {"links": [{"to": "next"}]}, "data": {"items": OBJECTS}}, indent=2),
        pd.DataFrame(OBJECTS).to_json(indent=2),
        pd.DataFrame(OBJECTS).to_json(indent=2, orient="split"),
        json.dumps({"id": [1, 2], "review": [FIRST, SECOND]}, indent=2),
    ],
)
def test_json_gives_a_row_for_each_object(tmp_path, name, content):
    assert read(saved(tmp_path, name, content)) == OBJECTS


@pytest.mark.parametrize("wanted", [None, "review_text", "properties.review_text"])
def test_nested_keys_are_dotted_columns(tmp_path, wanted):
    features = [{"properties": {"date": "2024-05-02", "review_text": "Fine", "tags": [{"a": 1}]}}]
    row = {f"properties.{name}": value for name, value in features[0]["properties"].items()}
    for path in (
        saved(tmp_path, "in.json", json.dumps({"features": features})),
        write_jsonl(tmp_path / "in.jsonl", features),
    ):
        assert (read(path, text_column=wanted), read_texts(path, wanted)) == ([row], ["Fine"])


def test_jsonl_keeps_its_nesting_where_no_column_needs_it(tmp_path):
    objects = [{"text": FIRST, "reply": {"text": SECOND}}]
    assert read(write_jsonl(tmp_path / "in.jsonl", objects)) == objects
    assert read_texts(write_jsonl(tmp_path / "in.json", objects)) == [FIRST]


def test_a_wrappers_own_message_is_not_the_review(tmp_path):
    answer = {"message": "Success", "links": [{"to": "next"}], "data": [{"said": FIRST}, {"said": SECOND}]}
    assert read_texts(saved(tmp_path, "in.json", json.dumps(answer))) == [FIRST, SECOND]
    review = {"message": FIRST, "photos": [{"caption": "The lid from above, in daylight"}]}
    assert read_texts(saved(tmp_path, "in.json", json.dumps(review))) == [FIRST]


def test_two_lists_of_reviews_need_a_choice(tmp_path):
    path = saved(tmp_path, "in.json", json.dumps({"march": OBJECTS[:1], "april": OBJECTS[1:]}))
    with pytest.raises(AnalysisError, match="--sheet.*'march', 'april'"):
        read(path)
    assert read(path, sheet="april") == OBJECTS[1:]


def test_only_a_json_document_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_DOCUMENT_MB", 0)
    assert read(write_jsonl(tmp_path / "in.json", OBJECTS)) == OBJECTS
    with pytest.raises(AnalysisError, match="over 0 MB"):
        read(saved(tmp_path, "in.json", json.dumps(OBJECTS)))


def test_a_folders_other_json_is_left_out(tmp_path):
    write_csv(tmp_path / "a.csv", [["review"], [FIRST]])
    saved(tmp_path, "b.json", json.dumps(OBJECTS[1:]))
    seeds = saved(tmp_path, "seeds.json", '{"price": ["cost", "cheap"], "feedback": ["reply"]}')
    with open_table(tmp_path, ReadOptions()) as table:
        assert ([table.text(row) for row in table], table.left_out) == ([FIRST, SECOND], [seeds])
