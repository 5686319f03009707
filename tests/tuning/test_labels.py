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
    "doccano.jsonl": lines({"text": TEXT, "label": SPANS, "Comments": []}, {"text": EMPTY, "label": []}),
    "doccano_relations.jsonl": lines(
        {"text": TEXT, "entities": [{"start_offset": a, "end_offset": b, "label": c} for a, b, c in SPANS]},
        {"text": EMPTY, "entities": [], "relations": []},
    ),
    "studio.json": json.dumps(
        [task(TEXT, REGIONS), task(EMPTY, []), task("Skip it.", [], was_cancelled=True)]
    ),
    "studio_choices.json": json.dumps([task(TEXT, CHOICES), task(EMPTY, [])]),
    "studio_min.json": json.dumps(
        [{"text": TEXT, "tag": [region(*each) for each in SPANS]}, {"text": EMPTY}]
    ),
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


def test_every_bad_row_is_named(tmp_path):
    text = "The lid fits the lid."
    rows = {
        f"{text},4,99,,good": "past the text's 21 characters",
        f"{text},four,7,,good": "start is 'four'",
        f"{text},7,4,,good": "hold no word",
        f"{text},5,8,,good": "cuts a word",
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
        ("lines.json", FILES["doccano.jsonl"], "must end in .jsonl"),
        ("object.json", '{"text": "x"}', "a list of objects"),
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
