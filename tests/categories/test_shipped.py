"""Categories in the shipped pipeline. The expected labels are model-labelled."""

import re
from pathlib import Path

import pytest
import spacy
from support.results import polarities
from support.toys import PAPER

from spacy_absa.annotations import ASPECTS, CATEGORIES

SEEDS = {
    "price": ["cost", "expensive", "money"],
    "delivery": ["courier", "arrived", "late"],
    "warranty": ["guarantee", "repair", "replacement"],
}


@pytest.fixture(scope="module")
def own_nlp():
    return spacy.load("absa_bisyn")


@pytest.fixture
def seeded(own_nlp):
    def with_seeds(seeds):
        own_nlp.get_pipe("absa_categories").set_seeds(seeds)
        return own_nlp

    return with_seeds


def mentions(doc):
    return [(span.label_, span._.polarity) for span in doc.spans[CATEGORIES]]


def test_the_general_purpose_set_needs_no_setup(nlp):
    doc = nlp(PAPER)
    assert [aspect._.category for aspect in doc.spans[ASPECTS]] == ["food", "service", "ambience"]
    assert mentions(doc)[0] == ("food", "positive")
    assert set(doc.cats) == set(nlp.get_pipe("absa_categories").labels)


@pytest.mark.parametrize(
    "text", ["It arrived two weeks late and was far too expensive.", "it arrived late and cost too much"]
)
def test_coordinated_predicates_with_no_term_each_get_a_polarity(seeded, text):
    assert mentions(seeded(SEEDS)(text)) == [("delivery", "negative"), ("price", "negative")]


def test_a_category_that_is_not_mentioned_is_absent(seeded):
    doc = seeded(SEEDS)("The blender is loud.")
    assert "warranty" not in dict(mentions(doc))
    assert doc.cats["warranty"] < 0.1


def test_phrases_and_words_of_several_pieces_are_seeds(seeded):
    nlp = seeded({"drinks": ["cappuccino", "macchiato"], "staff": ["front desk", "concierge"]})
    assert mentions(nlp("The macchiato was awful. The receptionist was lovely.")) == [
        ("drinks", "negative"),
        ("staff", "positive"),
    ]
    related, unrelated = nlp.pipe(["The espresso was awful.", "The carpet was awful."])
    assert related.cats["drinks"] > 10 * unrelated.cats["drinks"]


@pytest.mark.parametrize(
    ("name", "text", "category"),
    [
        ("restaurants", "We waited an hour for someone to take our order.", "service"),
        ("hotels", "There was hair in the sink and grime on the tiles.", "cleanliness"),
        ("electronics", "It barely holds a charge.", "battery"),
        ("apps", "A commercial pops up every minute.", "ads"),
    ],
)
def test_each_packaged_set_sorts_its_domain(seeded, name, text, category):
    assert mentions(seeded(name)(text))[0][0] == category


def test_the_packaged_general_category_takes_less_than_one_of_the_users(seeded):
    def general(seeds):
        return seeded(seeds)("It is a kettle.").cats["general"]

    in_use = seeded(SEEDS).get_pipe("absa_categories").seeds
    doubled = in_use | {"general": dict.fromkeys(in_use["general"], 2.0)}
    assert general(in_use) == general(SEEDS) < general(doubled)


def test_seeds_change_no_term_or_polarity(nlp, seeded):
    assert polarities(seeded(SEEDS)(PAPER)) == polarities(nlp(PAPER))


def test_changing_the_curvature_changes_the_scores(nlp):
    flat = spacy.load("absa_bisyn", config={"components.absa_categories.model.curvature": 0.0})
    assert flat(PAPER).cats != pytest.approx(nlp(PAPER).cats, abs=1e-3)


def test_the_how_to_prints_what_it_says(capsys):
    page = (Path(__file__).parents[2] / "docs/categories.md").read_text(encoding="utf-8")
    code, printed = re.search(r"```python\n(.*?)```\s*```\n(.*?)```", page, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed
