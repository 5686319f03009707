import csv

import pytest

from spacy_absa.cli.finetune import print_trial
from spacy_absa.tuning.evaluate import LabelFile, attempt_file
from spacy_absa.tuning.examples import clause_labels
from spacy_absa.tuning.finetune import Outcome
from spacy_absa.tuning.rates import Rate, compare
from spacy_absa.tuning.verdicts import Measure, Verdict, judge

LABELS = """text,term,label,category
The pizza was delicious.,pizza,positive,food
The waiter was rude.,waiter,negative,service
=The soup was wonderful.,soup,negative,food
The wine was excellent.,wine,positive,cellar
"""


def test_evaluate_counts_and_lists_the_errors(absa, tmp_path):
    (labels := tmp_path / "labels.csv").write_text(LABELS)
    output = absa("evaluate", labels, "-o", errors := tmp_path / "errors.csv", "--coverage", "some")
    scores = [" ".join(line.split()) for line in output.splitlines() if "(30.1 to 95.4)" in line]
    assert scores == [f"{each} of terms 3 4 75.0 (30.1 to 95.4)" for each in ("polarity", "category")]
    assert "never gives the categories cellar" in output and "The [soup] was wonderful." in output
    with errors.open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["mention"], row["yours"], row["found"], row["text"][:2]) for row in csv.DictReader(file)}
    assert rows == {("soup", "negative", "positive", "'="), ("wine", "cellar", "food", "Th")}
    assert "--overwrite" in absa("evaluate", labels, "-o", errors, status=1)


def test_a_polarity_for_a_whole_text_is_that_of_its_category(nlp, tmp_path):
    text = "The pizza was delicious but the waiter was rude."
    (path := tmp_path / "labels.csv").write_text(f"text,category,label\n{text},service,positive\n")
    [own] = attempt_file(nlp, LabelFile(path=path), print)
    assert [(each.measure, each.found) for each in judge(own) if not each.is_right] == [
        (Measure.CLAUSE_POLARITY, "negative")
    ]
    taught = [(clause.text, label) for clause, label in clause_labels(own, keeps_answers=False)]
    assert taught == [("the waiter was rude", "positive")]


def verdicts(rights):
    return [
        Verdict(Measure.TERM_POLARITY, f"text {at}", 0, 4, "up", "up" if is_right else "down")
        for at, is_right in enumerate(rights)
    ]


def test_the_interval_is_wilsons():
    assert Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize(
    ("after", "warning"),
    [
        ([1] * 12, None),
        ([1, 1, 0, 0, 0, *[1] * 7], "2 mended, 3 broken. So few may be chance."),
        ([0] * 12, "0 mended, 10 broken. That is more than chance."),
    ],
)
def test_a_pipeline_that_got_worse_is_said_to_be(capsys, after, warning):
    print_trial(Outcome(12, compare(verdicts([0, 0, *[1] * 10]), verdicts(after)), 2, []))
    output = capsys.readouterr().out
    assert "83.3 (55.2 to 95.3)" in output
    assert f"worse at polarity of terms: {warning}" in output if warning else "worse" not in output
