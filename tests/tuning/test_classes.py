"""Which labels a fine-tuned pipeline has, and how the file's are spelt."""

import pytest

from spacy_absa.tuning.classes import choose_classes, match_names
from spacy_absa.tuning.texts import Label, LabelledText

THREE = ("positive", "negative", "neutral")


def docs(nlp, polarities=(), categories=()):
    labels = [*map(Label, polarities), *(Label(category=name) for name in categories)]
    return [LabelledText("The lid.", {(4, 7): label}).to_doc(nlp, "all") for label in labels]


@pytest.mark.parametrize(
    ("given", "replace", "expected"),
    [
        (["positive", "negative"], False, THREE),
        (["NEGATIVE"], False, THREE),
        (["positive", "negative"], True, ("negative", "positive")),
        (["positive", "negative", "mixed"], False, (*THREE, "mixed")),
        (["good", "bad", "neutral"], False, ("bad", "good", "neutral")),
        (["POS", "NEG"], False, ("NEG", "POS")),
        (["-1", "+1", "1"], False, ("+1", "-1", "1")),
        (["satisfied", "unsatisfied"], False, ("satisfied", "unsatisfied")),
    ],
)
def test_a_subset_keeps_the_pipelines_labels(nlp, given, replace, expected):
    own = docs(nlp, given)
    match_names(nlp, own)
    assert choose_classes(nlp, own, replace=replace).polarities == expected


def test_one_label_cannot_replace_the_others(nlp):
    with pytest.raises(ValueError, match="at least two labels"):
        choose_classes(nlp, docs(nlp, ["positive"]), replace=True)


@pytest.mark.parametrize(
    ("polarity", "category", "message"),
    [
        ("positive.", "food", "label 'positive.' is nearly 'positive'"),
        ("postive", "food", "'postive' is nearly 'positive'"),
        ("neg", "food", "'neg' is nearly 'negative'"),
        ("neutral", "servcie", "category 'servcie' is nearly 'service'"),
        ("neutral", "leg room", "'leg room' is nearly 'legroom'"),
    ],
)
def test_a_near_miss_is_named_unless_it_is_meant(nlp, polarity, category, message):
    own = docs(nlp, ["negative", polarity], ["legroom", "legroom", category])
    with pytest.raises(ValueError, match=message):
        match_names(nlp, own)
    match_names(nlp, own, exact=True)
    assert own[1].spans["aspects"][0].label_ == polarity


def test_only_a_category_that_is_unknown_in_any_capitals_is_new(nlp):
    own = docs(nlp, categories=["Food", "site", "legroom"])
    match_names(nlp, own)
    assert choose_classes(nlp, own) == (THREE, ("legroom", "site"))
