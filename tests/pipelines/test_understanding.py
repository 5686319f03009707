"""Wording that the default pipeline has learnt from feedback. The expected labels are model-labelled."""

import pytest
from support.results import polarities

from spacy_absa.annotations import CATEGORIES, CLAUSES

MISREAD = pytest.mark.xfail(strict=True, reason="a weakness that the model card lists")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Packaging 👎👎", [("Packaging", "negative")]),
        pytest.param("One star for the delivery.", [("delivery", "negative")], marks=MISREAD),
        ("Food 5/5, service 1/5.", [("Food", "positive"), ("service", "negative")]),
        ("The wifi is sooo slooooow.", [("wifi", "negative")]),
        ("The editor used to be great.", [("editor", "negative")]),
        pytest.param("Great, another update that logs me out.", [("update", "negative")], marks=MISREAD),
        ("Oh great, the app lost my data again.", [("app", "negative")]),
        ("No dark mode.", [("dark mode", "negative")]),
        (
            "Pros:\n- screen\n- price\nCons:\n- battery\n- fan",
            [("screen", "positive"), ("price", "positive"), ("battery", "negative"), ("fan", "negative")],
        ),
    ],
)
def test_terms(nlp, text, expected):
    assert set(expected) <= set(polarities(nlp(text)))


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("The login problem is fixed now, thanks.", "positive"),
        ("It took three weeks to turn up.", "negative"),
        ("I bought this shoe for my grandson.", "neutral"),
    ],
)
def test_clauses(nlp, text, polarity):
    assert nlp(text).spans[CLAUSES][0].label_ == polarity


@pytest.mark.parametrize(
    ("text", "is_request"),
    [
        ("I would love a calendar view.", True),
        ("It would be great to have an export button.", True),
        ("Could you let us pay by card?", True),
        ("I love the calendar view.", False),
        ("Bring your own towel if you come here.", False),
        ("I wish I had bought it sooner.", False),
    ],
)
def test_a_request_is_found_and_is_no_praise(nlp, text, is_request):
    doc = nlp(text)
    for [span] in (doc.spans[CLAUSES], doc.spans[CATEGORIES]):
        assert span._.is_request is is_request
        assert not (is_request and span._.polarity == "positive")
