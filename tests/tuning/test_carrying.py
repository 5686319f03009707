import re

import numpy as np
import pytest
import spacy

from spacy_absa.annotations import ASPECTS, GOLD_CLAUSES, REQUESTS
from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.items import AspectItem
from spacy_absa.tuning.aligning import Line
from spacy_absa.tuning.carrying import Verdict, carry, carry_mentions, judge_lines


def line(text, name="1", polarity=None):
    terms = {(0, text.index(" ")): polarity} if polarity else {}
    return make_doc(spacy.blank("xx"), AspectItem(text=text, terms=terms, coverage="opinionated", line=name))


@pytest.mark.parametrize(
    ("verdict", "gold", "clauses", "requests"),
    [
        (Verdict("neutral", True), None, ["neutral"], 1),
        (Verdict("negative", False), "negative", ["negative"], 0),
        (Verdict("negative", True), "positive", None, None),
        (Verdict(None, False), "positive", None, 0),
        (Verdict(None, None), None, None, None),
    ],
)
def test_only_what_holds_for_the_whole_line_and_its_gold_is_carried(verdict, gold, clauses, requests):
    doc = line("Tee bitte", polarity=gold)
    carry({"1": verdict, "2": Verdict("positive", False)}, doc)
    assert (
        [each.label_ for each in doc.spans[GOLD_CLAUSES]] if GOLD_CLAUSES in doc.spans else None
    ) == clauses
    assert (len(doc.spans[REQUESTS]) if REQUESTS in doc.spans else None) == requests


def test_a_line_of_two_minds_has_no_polarity(nlp):
    lines = [line("The food is awful.", "a"), line("The food is awful but the staff are lovely.", "b")]
    assert {name: each.polarity for name, each in judge_lines(nlp, lines).items()} == {
        "a": "negative",
        "b": None,
    }


def test_a_neutral_mention_is_noted_unless_the_gold_has_that_term(nlp):
    text = "Dinner was at seven."
    plain, marked = (judge_lines(nlp, [line(text, polarity=gold)])["1"] for gold in (None, "positive"))
    assert (0, 6) in plain.mentions
    assert marked.mentions == plain.mentions[1:]


def by_dictionary(text):
    meanings = {"tea": 0, "Tee": 0, "with": 1, "mit": 1, "oat": 2, "Hafer": 2, "milk": 3, "Milch": 3}
    words = list(re.finditer(r"\w+", text))
    vectors = np.eye(5)[[meanings.get(word[0], 4) for word in words]]
    return Line([word.span() for word in words], vectors)


@pytest.mark.parametrize(
    ("translation", "added"),
    [
        ("Tee mit Hafer Milch", ["Hafer Milch"]),
        ("Tee mit Milch Hafer", ["Milch Hafer"]),
        ("Tee Hafer mit Milch", []),  # in two parts
        ("Tee mit Zucker", []),
        ("Hafer Milch mit Tee", []),  # the gold term is one of its words
    ],
)
def test_a_mention_is_carried_only_where_it_is_found_whole(translation, added):
    doc = line(translation, polarity="positive")
    verdicts = {"1": Verdict(None, None, ((9, 17),))}
    carry_mentions(verdicts, [line("tea with oat milk")], [doc], by_dictionary)
    assert [(each.text, each.label_) for each in doc.spans[ASPECTS]] == [
        (doc[0].text, "positive"),
        *((each, "neutral") for each in added),
    ]
    assert len({each.id_ for each in doc.spans[ASPECTS]}) == 1 + len(added)
