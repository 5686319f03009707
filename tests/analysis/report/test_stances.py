import pytest
from analysis.helpers import complaints, read_jsonl, write_jsonl, write_reviews
from analysis.report.making import make_report, review

from spacy_absa.analysis.report.stances import Stance


@pytest.mark.parametrize(
    ("labels", "mapping"),
    [
        (["1", "2", "5", "3"], "1=negative,2=negative,3=neutral,4=positive,5=positive"),
        (["Bad", "bad", "GOOD", "so-so"], " good = Positive, bad=negative, so-so=neutral,"),
        (["very negative", "NEG", "pos", "neutral"], None),
        (["negativo", "StrongNeg", "Positiv", "neutre"], None),
    ],
)
def test_labels_count_as_their_mapping_or_their_name_says(tmp_path, labels, mapping):
    page = tmp_path / "out.html"
    assert make_report(page, [review(("lid", each)) for each in labels], polarity_map=mapping) == []
    assert [complaints(page, stance=each)["lid"] for each in Stance] == [2, 1, 1, 0]


def test_unknown_labels_are_named_in_the_terminal_and_the_page(tmp_path, analyze, absa):
    analyze(write_reviews(tmp_path / "in.csv", ["A bad lid.", "A good zip."]), tmp_path / "out.jsonl")
    records, page = read_jsonl(tmp_path / "out.jsonl"), tmp_path / "out.html"
    records[0]["aspects"][0]["polarity"] = "bad"
    command = ["report", write_jsonl(tmp_path / "own.jsonl", records), "-o", page, "--overwrite"]
    said = absa(*command)
    assert (
        "Warning: 1 of 4 mentions count as neutral" in said and "'bad'" in said and "--polarity-map" in said
    )
    assert "1 of 4 mentions count as neutral" in page.read_text("utf-8")
    assert "Warning" not in absa(*command, "--polarity-map", "bad=negative")
    assert complaints(page) == {"lid": 1, "zip": 0}


@pytest.mark.parametrize(
    ("mapping", "message"),
    [
        ("good", "cannot read 'good'"),
        ("good=great", "cannot read"),
        ("a=positive,A=negative", "two meanings"),
    ],
)
def test_a_faulty_mapping_stops_the_job_before_it_starts(tmp_path, analyze, mapping, message):
    source = write_reviews(tmp_path / "in.csv", ["A bad lid."])
    flags = ["--report", tmp_path / "out.html", "--polarity-map", mapping]
    assert message in analyze(source, tmp_path / "out.jsonl", *flags, status=1)
    assert list(tmp_path.iterdir()) == [source]
