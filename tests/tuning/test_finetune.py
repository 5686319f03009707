import csv
from itertools import product

import pytest
import spacy
from spacy.training import Example
from typer.testing import CliRunner

from spacy_absa.cli import app
from spacy_absa.polarity.calibration import calibrate
from spacy_absa.polarity.relabelling import relabel
from spacy_absa.tables.formats import ReadOptions
from spacy_absa.tuning.finetune import hold_out
from spacy_absa.tuning.labels import read_labels

TERMS = ["lid", "spout", "handle", "cord", "base", "filter", "switch", "gauge"]
FIVE = {"superb": "5", "decent": "4", "black": "3", "weak": "2", "dreadful": "1"}
TWO = {"superb": "positive", "dreadful": "negative"}


def write_labels(folder, labels):
    with (folder / "labels.csv").open("w", newline="") as file:
        rows = [(f"The {term} is {word}.", term, labels[word]) for term, word in product(TERMS, labels)]
        csv.writer(file).writerows([("text", "term", "label"), *rows])
    return folder / "labels.csv"


def parsed_examples(nlp, path):
    return [Example(nlp(doc.text), doc) for doc in read_labels(nlp, path, ReadOptions()).docs]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("labels", "flags"), [(FIVE, []), (TWO, ["--replace-labels", "--train-encoder", "--epochs", "2"])]
)
def test_own_labels_train_save_and_load(nlp, tmp_path, labels, flags):
    command = ["finetune", str(write_labels(tmp_path, labels)), "-o", str(tmp_path / "tuned")]
    result = CliRunner().invoke(app, [*command, *flags])
    assert result.exit_code == 0, result.output
    assert "These are removed: " in result.output
    tuned = spacy.load(tmp_path / "tuned")
    for word, label in labels.items():
        doc = tuned(f"The hinge is {word}.")
        (aspect,) = doc.spans["aspects"]
        assert (aspect.text, aspect.label_) == ("hinge", label)
        assert set(aspect._.polarity_scores) == set(labels.values())
        assert [token.head.i for token in doc] == [token.head.i for token in nlp(doc.text)]
    doc = tuned("The pizza was tasty.")
    assert doc.spans["categories"][0].label_ == "food"


def test_a_bad_row_stops_the_command_before_training(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("text,start,end,label\nThe lid is firm.,4,7,good\nThe cord is short.,4,80,bad\n")
    result = CliRunner().invoke(app, ["finetune", str(path), "-o", str(tmp_path / "tuned")])
    assert result.exit_code == 1 and "row 2 ('The cord is short.')" in result.output
    assert not (tmp_path / "tuned").exists()


def test_a_folder_of_other_files_is_never_replaced(tmp_path):
    path = write_labels(tmp_path, TWO)
    result = CliRunner().invoke(app, ["finetune", str(path), "-o", str(tmp_path), "--overwrite"])
    assert result.exit_code == 1 and "other files" in result.output and path.exists()


def test_copies_of_a_text_are_held_out_together():
    docs = [spacy.blank("en")(text) for term in TERMS[:4] for text in (f"A {term}.", f"a {term}")]
    for doc in docs:
        doc.spans["aspects"] = [doc[1:2]]
    train, held = ([doc[1].text for doc in part] for part in hold_out(docs, 0.25, seed=0))
    assert (len(train), len(held)) == (6, 2) and not set(train) & set(held)


def test_new_labels_start_from_what_the_old_ones_knew(tmp_path):
    nlp = spacy.load("absa_bisyn")
    examples = parsed_examples(nlp, write_labels(tmp_path, {"superb": "up", "dreadful": "down"}))
    relabel(nlp.get_pipe("absa_polarity"), ["down", "up"], examples)
    doc = nlp("The food is great but the service is slow.")
    assert [aspect.label_ for aspect in doc.spans["aspects"]] == ["up", "down"]
    assert [clause._.polarity for clause in doc.spans["categories"]] == ["up", "down"]


def test_calibration_softens_scores_only_where_they_are_too_sure(tmp_path):
    nlp = spacy.load("absa_bisyn")
    polarity = nlp.get_pipe("absa_polarity")
    assert calibrate(polarity, parsed_examples(nlp, write_labels(tmp_path, TWO))) == 1
    sure = nlp("The lid is superb.")
    half_wrong = write_labels(tmp_path, dict.fromkeys(TWO, "positive"))
    assert calibrate(polarity, parsed_examples(nlp, half_wrong)) > 1
    softened = nlp("The lid is superb.")
    (before,), (after,) = sure.spans["aspects"], softened.spans["aspects"]
    assert after.label_ == before.label_ == "positive"
    assert after._.polarity_scores["positive"] < before._.polarity_scores["positive"]
