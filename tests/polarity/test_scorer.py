import pytest
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab
from support.toys import mark

from spacy_absa.annotations import ASPECTS, CLAUSES, IMPLICIT, set_group, set_scores
from spacy_absa.polarity.scorer import score_polarity

NAMES = {"+": "positive", "-": "negative", "0": "neutral", "?": "conflict"}


def example(found, gold, **attrs):
    vocab = Vocab()
    return Example(
        mark(Doc(vocab, list("abcdefgh")), found), mark(Doc(vocab, list("abcdefgh")), gold, **attrs)
    )


def by_word(signs):
    """An aspect for each sign; a space is a word that is none."""
    return [(word, word + 1, NAMES[sign]) for word, sign in enumerate(signs) if sign != " "]


def given(found, gold, confidences=(1,) * 8, **attrs):
    pair = example(by_word(found), by_word(gold), **attrs)
    spans = zip(pair.predicted.spans[ASPECTS], confidences, strict=False)
    set_scores(pair.predicted, {span.id_: {span.label_: confidence} for span, confidence in spans})
    return pair


def test_accuracy_and_macro_f1():
    scores = score_polarity([], given=[given("++-+", "+++?"), given("-+", "-0")])
    assert scores["aspect_acc"] == pytest.approx(3 / 5)
    assert scores["aspect_macro_f"] == pytest.approx((2 / 3 + 2 / 3 + 0) / 3)
    assert scores["aspect_crowded_acc"] == pytest.approx(2 / 3)
    assert scores["spans_sc_per_type"]["given: negative"] == pytest.approx({"p": 1 / 2, "r": 1, "f": 2 / 3})


def test_calibration_error():
    # Two verdicts near 0.95 of which one is right, and a right one at 0.55.
    scores = score_polarity([], given=[given("+++", "+-+", [1.0, 0.9, 0.55])])
    assert scores["aspect_ece"] == pytest.approx((2 * 0.45 + 0.45) / 3)


def test_a_lowest_score_trades_coverage_for_accuracy():
    rows = score_polarity([], given=[given("++++", "++--", [0.9, 0.8, 0.8, 0.5])])["aspect_per_min_score"]
    assert rows["0.8"] == pytest.approx({"coverage": 3 / 4, "accuracy": 2 / 3})
    assert rows["0.9"] == {"coverage": 1 / 4, "accuracy": 1}
    assert rows["0.95"] == {"coverage": 0, "accuracy": None}


def test_robustness_needs_every_variant_of_an_item_right():
    items = [("+", "+", "a"), ("-", "-", "a"), ("+", "+", "b"), ("+", "-", "b"), ("0", "0", "c")]
    scores = score_polarity([], given=[given(found, gold, variant_of=name) for found, gold, name in items])
    assert scores["aspect_robustness"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("coverage", "expected"), [("all", [2 / 5, 2 / 4]), ("opinionated", [1 / 3, 1 / 3]), ("some", [None] * 2)]
)
def test_joint_scores_need_term_and_polarity(coverage, expected):
    scores = score_polarity([example(by_word("++ +00-"), by_word("+--?0"), coverage=coverage)])
    assert [scores["joint_p"], scores["joint_r"]] == pytest.approx(expected)


def test_triplets_need_the_opinion_too():
    found = [(0, 1, "positive", 1), (2, 3, "negative", 4), (5, 6, "positive", 6)]
    gold = [(0, 1, "positive", 1), (2, 3, "negative", 3)]
    scores = score_polarity([example(found, gold)])
    assert [scores["triplet_p"], scores["triplet_r"]] == pytest.approx([1 / 3, 1 / 2])


def test_an_opinion_whose_aspect_was_filtered_out_is_no_triplet():
    pair = example(*[[(0, 1, "positive", 1), (2, 3, "negative", 3)]] * 2)
    pair.predicted.spans[ASPECTS] = [pair.predicted.spans[ASPECTS][0]]
    scores = score_polarity([pair])
    assert [scores["triplet_p"], scores["triplet_r"]] == pytest.approx([1, 1 / 2])


def test_an_implicit_aspect_is_judged_by_the_clause_that_holds_most_of_it():
    pair = example([], [])
    found, gold = pair.predicted, pair.reference
    set_group(found, CLAUSES, [Span(found, 0, 4, "positive"), Span(found, 4, 8, "negative")])
    implicit = [(3, 6, "negative"), (0, 1, "negative"), (1, 2, "positive"), (7, 8, "conflict")]
    set_group(gold, IMPLICIT, [Span(gold, *each) for each in implicit])
    assert score_polarity([pair])["clause_acc"] == pytest.approx(2 / 3)


def test_nothing_to_score_gives_none_and_not_zero():
    assert set(score_polarity([example([], [])]).values()) == {None}
