import json

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_absa.cli import app
from spacy_absa.tables.formats import ReadOptions
from spacy_absa.tuning.labels import read_labels

TEXT = "👍 The lid is firm but the spout drips."
EMPTY = "It came on Monday."
EXPECTED = {TEXT: [("lid", 6, "good"), ("spout", 26, "bad")], EMPTY: []}
SPANS = [(6, 9, "good"), (26, 31, "bad")]
IN_UTF16 = [(7, 10, "good"), (27, 32, "bad")]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def region(start, end, label):
    return {"start": start, "end": end, "text": TEXT[start:end], "labels": [label]}


def task(text, results, **annotation):
    return {"id": 1, "data": {"review": text}, "annotations": [{"result": results, **annotation}]}


REGIONS = [{"id": label, "type": "labels", "value": region(*at, label)} for *at, label in SPANS]
CHOICES = [
    {"id": label, "value": value}
    for start, end, label in SPANS
    for value in (region(start, end, "Aspect"), {"start": start, "end": end, "choices": [label]})
]
FILES = {
    "offsets.csv": f"text,start,end,label\n{TEXT},6,9,good\n{EMPTY},,,\n{TEXT},26,31,bad\n",
    "terms.csv": f"text,term,label\n{TEXT},spout,bad\n{TEXT},Lid,good\n{EMPTY},,\n",
    "typed.csv": f"\ufeffReview;Start ;END;Polarity\r\n"
    f"{TEXT};5;9.0; good\r\n;;;\r\n{TEXT};26;31;bad\r\n{EMPTY}",
    "prodigy.jsonl": lines(
        {
            "text": TEXT,
            "spans": [{"start": a, "end": b, "label": c} for a, b, c in SPANS],
            "answer": "accept",
        },
        {"text": EMPTY, "answer": "accept"},
        {
            "text": "The cord is short.",
            "spans": [{"start": 4, "end": 8, "label": "good"}],
            "answer": "reject",
        },
    ),
    "studio.json": json.dumps(
        [task(TEXT, REGIONS), task(EMPTY, []), task("Skip it.", [], was_cancelled=True)]
    ),
    "studio_choices.json": json.dumps([task(TEXT, CHOICES), task(EMPTY, [])]),
    "studio_min.json": json.dumps(
        [{"text": TEXT, "tag": [region(*each) for each in SPANS]}, {"text": EMPTY}]
    ),
    "studio_min_choices.json": json.dumps(
        [
            {"text": TEXT, "tag": [region(a, b, "Aspect") for a, b, _ in SPANS], "feeling": ["good", "bad"]},
            {"text": EMPTY},
        ]
    ),
}
DOCCANO = {
    "labels.jsonl": lines({"text": TEXT, "label": IN_UTF16, "Comments": []}, {"text": EMPTY, "label": []}),
    "relations.jsonl": lines(
        {
            "text": TEXT,
            "entities": [{"start_offset": a, "end_offset": b, "label": c} for a, b, c in IN_UTF16],
        },
        {"text": EMPTY, "entities": [], "relations": []},
    ),
    "from_a_script.jsonl": lines({"text": TEXT, "label": SPANS}, {"text": EMPTY, "label": []}),
    "lines.json": lines({"text": TEXT, "label": IN_UTF16}, {"text": EMPTY, "label": []}),
}


def read(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8", newline="")
    return read_labels(spacy.blank("en"), tmp_path / name, ReadOptions())


def summary(docs):
    return {doc.text: [(a.text, a.start_char, a.label_) for a in doc.spans["aspects"]] for doc in docs}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_docs(tmp_path, name):
    labelled = read(tmp_path, name, FILES[name])
    assert summary(labelled.docs) == EXPECTED
    assert labelled.set_aside == (name in {"prodigy.jsonl", "studio.json"})


@pytest.mark.parametrize("name", DOCCANO)
def test_doccano_counts_utf16_and_an_unopened_text_is_no_example(tmp_path, name):
    labelled = read(tmp_path, name, DOCCANO[name])
    assert summary(labelled.docs) == {TEXT: EXPECTED[TEXT]}
    assert labelled.set_aside == 1


def test_doccanos_offsets_win_where_both_readings_hold_a_word(tmp_path):
    text = "😍😍😍😍 The food was great"
    labelled = read(tmp_path, "a.jsonl", lines({"text": text, "label": [[13, 17, "positive"]]}))
    assert summary(labelled.docs) == {text: [("food", 9, "positive")]}


def test_json_min_with_lone_choices_and_a_span_across_a_line_break(tmp_path):
    broken = {"start": 4, "end": 16, "text": "battery\\nlife", "labels": ["Aspect"]}
    tasks = [
        {"text": "The battery\nlife is poor.", "label": [broken], "sentiment": "negative"},
        {"text": TEXT, "label": [region(6, 9, "Aspect")], "sentiment": "positive"},
    ]
    found = summary(read(tmp_path, "min.json", json.dumps(tasks)).docs)
    assert list(found.values()) == [[("battery\nlife", 4, "negative")], [("lid", 6, "positive")]]
    tasks[1]["label"].append(region(26, 31, "Aspect"))
    with pytest.raises(ValueError, match="row 2 .* 2 regions have 1 choices"):
        read(tmp_path, "min.json", json.dumps(tasks))


def test_a_category_is_read_for_a_term_or_for_a_whole_text(tmp_path):
    rows = f"text,term,label,category\n{TEXT},lid,good,build\n{TEXT},spout,,Build\n{EMPTY},,,delivery\n"
    with_terms, whole = read(tmp_path, "a.csv", rows).docs
    assert [(each.label_, each.kb_id_) for each in with_terms.spans["aspects"]] == [
        ("good", "build"),
        ("conflict", "build"),
    ]
    assert [(each.text, each.kb_id_) for each in whole.spans["gold_clauses"]] == [(EMPTY, "delivery")]
    assert [doc.spans["aspects"].attrs["coverage"] for doc in (with_terms, whole)] == ["all", "some"]


def test_texts_without_a_label_are_counted(tmp_path):
    described = read(tmp_path, "a.csv", FILES["terms.csv"]).describe()
    assert "Texts with no label, which count as having no terms: 1." in described


@pytest.mark.parametrize(
    ("labels", "choices", "polarity"),
    [
        (("label", "negative"), {"category": "build"}, "negative"),
        (("label", "Aspect"), {"sentiment": "negative", "category": "build"}, "negative"),
        (("category", "build"), {"feeling": "negative"}, "negative"),
        (("label", "Aspect"), {"category": "build"}, "conflict"),
    ],
)
def test_label_studios_category_is_not_taken_for_the_polarity(tmp_path, labels, choices, polarity):
    results = [{"id": "a", "from_name": labels[0], "value": region(6, 9, labels[1])}]
    for name, choice in choices.items():
        results.append({"id": "a", "from_name": name, "value": {"start": 6, "end": 9, "choices": [choice]}})
    [doc] = read(tmp_path, "studio.json", json.dumps([task(TEXT, results)])).docs
    assert [(each.label_, each.kb_id_) for each in doc.spans["aspects"]] == [(polarity, "build")]


def test_every_bad_row_is_named(tmp_path):
    text = "The lid fits the lid."
    rows = {
        f"{text},4,99,,good": "past the text's 21 characters",
        f"{text},four,7,,good": "start is 'four'",
        f"{text},7,4,,good": "hold no word",
        f"{text},5,8,,good": "cuts a word",
        "The café is warm.,4,7,,good": "cuts a word",
        "The cafe\u0301 is warm.,4,8,,good": "cuts a word",
        f"{text},4,7,cap,good": "hold 'lid', not 'cap'",
        f"{text},,,lid,good": "occurs 2 times",
        f"{text},,,cap,good": "not among the text's words",
        f"{text},4,7,,": "the label is missing",
        f"{text},17,20,,bad": "both 'good' and 'bad'",
        ",4,7,,good": "the text is missing",
    }
    with pytest.raises(ValueError) as error:
        read(tmp_path, "bad.csv", "\n".join(["text,start,end,term,label", f"{text},17,20,,good", *rows]))
    _, *problems = str(error.value).splitlines()
    for number, (problem, cause) in enumerate(zip(problems, rows.values(), strict=True), 2):
        assert problem.startswith(f"row {number} ") and cause in problem


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("plain.csv", f"text,stars\n{TEXT},5\n", "holds no labelled term"),
        ("case.csv", f"text,term,label\n{TEXT},lid,good\n{TEXT},spout,Good\n", "both 'good' and 'Good'"),
        ("cut.json", FILES["studio.json"][:-9], "is not JSON"),
        ("numbers.json", "[1, 2]", "Item 1 is not a JSON object"),
        ("object.json", '{"text": "The lid fits."}', "holds no labelled term"),
        ("classes.jsonl", lines({"text": TEXT, "label": ["good"]}), "is no span"),
    ],
)
def test_an_unusable_file_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, name, content)


def test_convert_writes_a_docbin_and_keeps_an_existing_one(tmp_path):
    source, output = tmp_path / "labels.csv", tmp_path / "labels.spacy"
    source.write_text(FILES["terms.csv"], encoding="utf-8")
    command = ["convert", str(source), "-o", str(output), "--coverage", "some"]
    assert CliRunner().invoke(app, command).exit_code == 0
    docs = list(DocBin().from_disk(output).get_docs(spacy.blank("en").vocab))
    assert summary(docs) == EXPECTED
    assert docs[0].spans["aspects"].attrs["coverage"] == "some"
    again = CliRunner().invoke(app, command)
    assert again.exit_code == 1 and "--overwrite" in again.output
