"""The shipped stages on other parsers' trees."""

import re
from pathlib import Path

import pytest
import spacy
from parsers.treebank import CONTRAST, FAN, FAN_PHRASES, arcs, phrases
from spacy.tokens import DocBin

from spacy_absa.annotations import ASPECTS, CATEGORIES, CONSTITUENTS

pytestmark = pytest.mark.slow

POLARITIES = [("food", "positive"), ("service", "negative")]


@pytest.fixture
def absa():
    # Loaded afresh, since a sourced component is shared with the pipeline that it came from.
    return spacy.load("absa_bisyn")


def add_stages(nlp, absa, *names):
    for name in names:
        nlp.add_pipe(name, source=absa)


def with_aspects(nlp):
    doc = nlp.make_doc(CONTRAST)
    doc.spans[ASPECTS] = [doc[1:2], doc[6:7]]
    return doc


def polarities(doc):
    return [(aspect.text, aspect.label_) for aspect in doc.spans[ASPECTS]]


def scores(doc):
    return [aspect._.polarity_scores for aspect in doc.spans[ASPECTS]]


@pytest.fixture
def on_other_trees(absa, factory, settings, request):
    """The shipped pipeline with benepar or SuPar for absa_syntax. benepar needs a dependency parser too."""
    nlp = request.getfixturevalue("english") if factory == "absa_benepar" else spacy.blank("en")
    nlp.add_pipe(factory, config=settings)
    add_stages(nlp, absa, "absa_encoder", "absa_terms", "absa_polarity", "absa_categories")
    return nlp


def test_polarity_of_given_aspects(on_other_trees):
    doc = on_other_trees(with_aspects(on_other_trees))
    assert {("S", "The food is great"), ("S", "the service is dreadful")} <= set(phrases(doc))
    assert polarities(doc) == POLARITIES


def test_polarity_reads_the_parsers_constituents(on_other_trees):
    parsed = on_other_trees(with_aspects(on_other_trees))
    flattened = with_aspects(on_other_trees)
    for name, component in on_other_trees.pipeline:
        if name == "absa_polarity":
            flattened.spans[CONSTITUENTS] = [flattened.spans[CONSTITUENTS][0]]
        flattened = component(flattened)
    assert arcs(flattened) == arcs(parsed)
    assert scores(flattened) != scores(parsed)


def test_raw_text_through_a_saved_pipeline_and_saved_docs(on_other_trees, tmp_path):
    on_other_trees.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe([CONTRAST, "", " \n", FAN])
    docs = list(DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(spacy.blank("en").vocab))
    assert [polarities(doc) for doc in docs] == [POLARITIES, [], [], [("fan", "negative")]]
    assert phrases(docs[-1]) == FAN_PHRASES


def test_benepar_replaces_the_constituents_of_absa_syntax(absa, benepar_model):
    expected = arcs(absa(CONTRAST))
    absa.add_pipe("absa_benepar", config={"model": str(benepar_model)}, after="absa_syntax")
    assert phrases(absa(FAN)) == FAN_PHRASES
    doc = absa(CONTRAST)
    assert arcs(doc) == expected
    assert polarities(doc) == POLARITIES


def test_the_snippet_in_the_docs(factory, settings):
    page = (Path(__file__).parents[2] / "docs" / "parsers.md").read_text(encoding="utf-8")
    [snippet] = [code for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if factory in code]
    names = {"spacy": spacy, "tiny_models": settings}
    exec(snippet.replace(f'"{factory}"', f'"{factory}", config=tiny_models'), names)
    assert phrases(names["nlp"](FAN)) == FAN_PHRASES
    assert polarities(names["nlp"](CONTRAST)) == POLARITIES


def test_syntax_after_en_core_web_sm(english, absa):
    text = f"{FAN} the food is great the service is dreadful"
    before = english(text)
    add_stages(english, absa, "absa_encoder", "absa_syntax")
    doc = english(text)
    assert [sent.text for sent in doc.sents] == [sent.text for sent in before.sents]
    assert [token.tag_ for token in doc] == [token.tag_ for token in before]
    assert ("NP", "The fan") in phrases(doc)
    assert doc[1].head.text in {"is", "noisy"}


def test_terms_after_en_core_web_sm(english, absa):
    expected = arcs(english(CONTRAST))
    add_stages(english, absa, "absa_encoder", "absa_terms")
    doc = english(CONTRAST)
    assert [aspect.text for aspect in doc.spans[ASPECTS]] == ["food", "service"]
    assert arcs(doc) == expected


def test_polarity_after_en_core_web_sm(english, absa):
    add_stages(english, absa, "absa_encoder", "absa_syntax", "absa_polarity")
    assert polarities(english(with_aspects(english))) == POLARITIES


def test_categories_after_en_core_web_sm(english, absa):
    add_stages(english, absa, *absa.pipe_names)
    english.get_pipe("absa_categories").set_seeds(
        {"food": ["food", "meal", "tasty"], "service": ["service", "waiter", "staff"]}
    )
    doc = english(CONTRAST)
    assert polarities(doc) == POLARITIES
    assert [aspect._.category for aspect in doc.spans[ASPECTS]] == ["food", "service"]
    assert set(POLARITIES) <= {(clause.label_, clause._.polarity) for clause in doc.spans[CATEGORIES]}


def test_the_papers_config_trains_on_the_chosen_parser(
    factory, settings, parser_nlp, brief_training, tmp_path
):
    from spacy.cli.train import train

    pipeline = ["absa_encoder", "absa_syntax", factory, "absa_terms", "absa_polarity"]
    own = {f"components.{factory}.{name}": str(value) for name, value in settings.items()}
    config = Path(__file__).parents[2] / "configs/rest.cfg"
    train(config, tmp_path, overrides={**brief_training, **own, "nlp.pipeline": pipeline})
    doc = spacy.load(tmp_path / "model-best")(CONTRAST)
    assert phrases(doc) == phrases(parser_nlp(CONTRAST))
    assert [aspect.text for aspect in doc.spans[ASPECTS] if aspect.label_] == ["food", "service"]
