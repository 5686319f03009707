"""Reading `analyze`'s results as labels, after a person has edited them."""

import pytest

from spacy_absa.tables.formats import ReadOptions
from spacy_absa.tuning.labels import read_labels

TEXT = "The lid fits but the lid handle is loose."
HEADER = "row,title,review,kind,mention,start,end,polarity,category,request,absa_format"
LINES = [
    f"1,Lid,{TEXT},aspect,lid,4,7,positive,size,,2",
    f"1,Lid,{TEXT},aspect,handle,25,31,negative,quality,,2",
    f"1,Lid,{TEXT},category,The lid fits,0,12,positive,size,False,2",
    f"1,Lid,{TEXT},category,the lid handle is loose,17,40,negative,quality,False,2",
]
TERMS = [("lid", 4, "positive", "size"), ("handle", 25, "negative", "quality")]
CLAUSES = [("The lid fits", 0, "positive", "size"), ("the lid handle is loose", 17, "negative", "quality")]


@pytest.fixture
def read(blank, tmp_path):
    def docs(lines, header=HEADER):
        (path := tmp_path / "fix.csv").write_text("\n".join([header, *lines]), encoding="utf-8")
        return read_labels(blank, path, ReadOptions()).docs

    return docs


def spans(doc, key):
    return [(each.text, each.start_char, each.label_, each.kb_id_) for each in doc.spans[key]]


def edited(number, old, new):
    return [line.replace(old, new) if at == number else line for at, line in enumerate(LINES)]


@pytest.mark.parametrize(
    "lines",
    [
        LINES,
        LINES[::-1],
        [*LINES, ",,,,,,,,,,", *LINES],
        edited(0, "positive,size", " Positive ,size "),
        [line.replace("False", "FALSE").replace(",2", ",2.0") if "False" in line else line for line in LINES],
        [*LINES[2:], LINES[0], "1,,,,handle,,,negative,quality,,"],
        [*LINES[2:], LINES[0], ",,,aspect,Handle,,,negative,quality,,"],
    ],
    ids=["as written", "sorted", "pasted twice", "typed", "saved", "added by row", "added below"],
)
def test_terms_and_clauses_stay_apart_however_the_sheet_was_edited(read, lines):
    (doc,) = read(lines)
    assert (doc.text, spans(doc, "aspects"), spans(doc, "gold_clauses")) == (TEXT, TERMS, CLAUSES)


def test_an_edited_mention_overrules_its_stale_offsets(read):
    (doc,) = read(edited(1, ",handle,", ",lid handle,"))
    assert spans(doc, "aspects") == [TERMS[0], ("lid handle", 21, "negative", "quality")]


def test_a_cleared_mention_is_deleted(read):
    (doc,) = read(edited(1, ",handle,", ",,"))
    assert (spans(doc, "aspects"), spans(doc, "gold_clauses")) == (TERMS[:1], CLAUSES)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (edited(1, ",handle,", ",spout,"), "row 1 .*'spout' is not among the review's words"),
        ([*LINES[2:], "1,,,aspect,lid,,,negative,,,"], "'lid' occurs 2 times. Say which with start"),
        (edited(1, "quality,,", "quality,TRUE,"), "`request` belongs on the clause's line"),
        (edited(1, "aspect", "thing"), "the kind is 'thing'"),
        (edited(2, "False", "maybe"), "request is 'maybe'"),
        ([*LINES, LINES[0].replace("positive", "negative")], "both 'positive' and 'negative'"),
        ([line.replace(TEXT, "") for line in LINES], "No column of fix.csv holds the reviews"),
        ([f"{line[:-1]}9" for line in LINES], "format '9'"),
    ],
)
def test_a_line_that_cannot_be_used_is_named(read, lines, cause):
    with pytest.raises(ValueError, match=cause):
        read(lines)


def test_in_format_1_a_column_called_request_is_the_users_own(read):
    (doc,) = read([f"{line[:-1]}1".replace("False", "refund") for line in LINES])
    assert spans(doc, "gold_clauses") == CLAUSES and "requests" not in doc.spans
