import pytest
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from support.toys import parsed_doc

from spacy_absa.syntax.scorer import score_syntax

GOLD = "(S (NP The fan) (VP is (ADJP noisy)) .)"


def score(predicted, heads=None, labels=None):
    vocab = Vocab()
    gold = parsed_doc(vocab, GOLD, [1, 3, 3, 3, 3], "det nsubj cop ROOT punct")
    gold[4].tag_ = "."
    return score_syntax([Example(parsed_doc(vocab, predicted, heads, labels), gold)])


def test_attachment_leaves_punctuation_out():
    # One wrong head and one wrong label among four words. The full stop's head is wrong too.
    scores = score(GOLD, [3, 3, 3, 3, 2], "det obj cop ROOT punct")
    assert (scores["dep_uas"], scores["dep_las"]) == (3 / 4, 2 / 4)


@pytest.mark.parametrize(
    ("predicted", "expected"),
    [
        (GOLD, 1),
        ("(S (NP The fan) (VP is (ADJP noisy .)))", 1),
        ("(S (NP The fan) (VP is (ADJP noisy)) (X .))", 1),
        ("(S (NP The fan) (VP is (NP noisy)) .)", 3 / 4),
        ("(S (NP The fan) is noisy .)", 2 * 2 / (2 + 4)),
        ("(S (NP (NP The fan)) (VP is (ADJP noisy)) .)", 2 * 4 / (5 + 4)),
    ],
)
def test_labelled_brackets(predicted, expected):
    assert score(predicted)["bracket_f"] == pytest.approx(expected)


def test_no_gold_tree_gives_no_score():
    vocab = Vocab()
    example = Example(parsed_doc(vocab, "(S Try)", [0], "ROOT"), Doc(vocab, ["Try"], [False]))
    assert score_syntax([example]) == {"dep_uas": None, "dep_las": None, "bracket_f": None}
