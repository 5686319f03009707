import pytest
import spacy

from spacy_absa.annotations import GOLD_CLAUSES, REQUESTS
from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.items import AspectItem
from spacy_absa.tuning.carrying import Verdict, carry, judge_lines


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
