import numpy as np
import pytest
import spacy
from spacy.tokens import Span
from spacy.training import Example
from support import toys
from support.results import assert_same

from spacy_absa.annotations import ASPECTS
from spacy_absa.terms.network import BEGIN, INSIDE, OUTSIDE, decode_terms

TERMS = [["food", "service", "environment"], ["fan"], ["battery life"], ["soup"], []]


@pytest.fixture(scope="module")
def finder(tiny_transformer):
    nlp = toys.one_stage("absa_terms", toys.transformer(tiny_transformer))
    toys.train(nlp, toys.raw_examples(nlp), steps=20)
    return nlp


def terms(doc):
    return [span.text for span in doc.spans[ASPECTS]]


def test_overfits_saves_and_reloads(finder, tmp_path):
    texts = [doc.text for doc in toys.gold_docs(finder.vocab)]
    docs = list(finder.pipe(texts))
    assert list(map(terms, docs)) == TERMS
    assert finder.evaluate(toys.raw_examples(finder))["term_f"] == 1
    assert_same(toys.reloaded(finder, tmp_path).pipe(texts), docs)


def test_every_parameter_gets_a_gradient(tiny_transformer):
    nlp = toys.one_stage("absa_terms", toys.transformer(tiny_transformer))
    toys.train(nlp, toys.raw_examples(nlp), steps=0)
    nlp.update(toys.raw_examples(nlp), sgd=False)
    assert toys.without_gradient(nlp.get_pipe("absa_terms").model) == []


def test_given_aspects_are_left_alone_in_a_mixed_batch(finder):
    given, none = finder.make_doc(toys.PAPER), finder.make_doc(toys.PAPER)
    given.spans[ASPECTS], none.spans[ASPECTS] = [Span(given, 3, 4, "mine")], []
    docs = list(finder.pipe([given, "", none, "The fan is noisy."]))
    assert list(map(terms, docs)) == [["great"], [], [], ["fan"]]
    assert docs[0].spans[ASPECTS][0].label_ == "mine"


def test_a_lower_threshold_finds_more_but_never_bare_punctuation(finder, monkeypatch):
    monkeypatch.setattr(finder.get_pipe("absa_terms"), "threshold", 1e-9)
    assert "noisy" in " ".join(terms(finder("The fan is noisy.")))
    assert terms(finder("* * * !")) == []


@pytest.mark.parametrize("threshold", [0.0, 1.0, 50.0])
def test_an_impossible_threshold_is_refused(threshold):
    with pytest.raises(ValueError, match="between 0 and 1"):
        spacy.blank("en").add_pipe("absa_terms", config={"threshold": threshold})


def gold_items(nlp, text, aspects, **attrs):
    doc = toys.mark(nlp.make_doc(text), aspects, **attrs)
    return nlp.get_pipe("absa_terms").gold_items([Example(nlp.make_doc(text), doc)])


def test_the_longest_of_nested_terms_is_learnt(finder):
    [item] = gold_items(finder, "The  battery life fan", [(2, 4, ""), (3, 4, ""), (4, 5, "")])
    assert (item.tags, item.weights) == ([OUTSIDE, BEGIN, INSIDE, BEGIN], [1] * 4)


def test_unmarked_words_count_as_far_as_the_corpus_marks_terms(finder):
    text, aspects = "Great fan. We ordered soup.", [(1, 2, "positive")]
    beside, elsewhere = gold_items(finder, text, aspects, coverage="opinionated")
    assert 0 < elsewhere.weights[2] < beside.weights[0] < beside.weights[1] == 1
    assert gold_items(finder, text, aspects, coverage="some") == []


@pytest.mark.parametrize(
    ("tags", "expected"),
    [("OBIO", [(1, 3)]), ("BB", [(0, 1), (1, 2)]), ("IOII", [(0, 1), (2, 4)]), ("OO", [])],
)
def test_decoding(tags, expected):
    assert decode_terms(np.eye(3)[["OBI".index(tag) for tag in tags]], 0.5) == expected


def test_a_word_is_a_term_if_its_two_term_tags_together_pass_the_threshold():
    probabilities = np.array([[0.4, 0.3, 0.3]])
    assert (decode_terms(probabilities, 0.5), decode_terms(probabilities, 0.7)) == ([(0, 1)], [])
