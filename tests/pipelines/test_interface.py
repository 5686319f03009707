"""What programs may rely on, on the shipped pipeline."""

import pytest
import spacy
from spacy.tokens import Doc, Span
from support.results import assert_same, opinions, polarities, probabilities
from support.toys import PAPER

from spacy_absa.annotations import ASPECTS, CONSTITUENTS

TWO = "The battery life is great. The screen is dreadful."


def test_the_first_example(nlp):
    doc = nlp(PAPER)
    assert polarities(doc) == [("food", "positive"), ("service", "negative"), ("environment", "negative")]
    assert opinions(doc) == [("food", "great"), ("service", "dreadful"), ("environment", "dreadful")]
    for aspect in doc.spans[ASPECTS]:
        scores = aspect._.polarity_scores
        assert list(scores) == ["positive", "negative", "neutral"]
        assert sum(scores.values()) == pytest.approx(1)
        assert max(scores, key=scores.get) == aspect.label_ == aspect._.polarity
    phrases = {(span.label_, span.text) for span in doc.spans[CONSTITUENTS]}
    assert {("S", "The food is great"), ("NP", "the service and the environment")} <= phrases
    assert (doc[0].head.text, doc[0].dep_, len(list(doc.sents))) == ("food", "det", 1)


def test_terms_of_several_words_come_in_text_order(nlp):
    assert polarities(nlp(TWO)) == [("battery life", "positive"), ("screen", "negative")]


def test_a_neutral_mention_is_a_term(nlp):
    assert ("lunch", "neutral") in polarities(nlp("We went there for lunch on Tuesday."))


def test_a_pretokenised_doc_keeps_its_tokens(nlp):
    words = ["The", "wi-fi", "isn't", "reliable", ",", "but", "the", "battery life", "is", "great."]
    doc = nlp(Doc(nlp.vocab, words=words))
    assert [token.text for token in doc] == words
    assert polarities(doc) == [("wi-fi", "negative"), ("battery life", "positive")]


def with_aspects(nlp, text, ranges):
    doc = nlp.make_doc(text)
    doc.spans[ASPECTS] = [Span(doc, start, end) for start, end in ranges]
    return doc


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        (TWO, [(7, 8), (1, 3), (2, 3), (1, 3), (0, 2)]),
        (TWO, [(4, 8), (0, 11), (5, 7)]),
        (" Good.\n\nBad. \n", [(0, 1), (3, 4), (6, 7), (3, 5), (2, 2), (7, 7)]),
        (TWO, []),
    ],
    ids=["unordered, overlapping and repeated", "across sentences", "whitespace and empty", "none"],
)
def test_given_aspects_come_back_one_for_one(nlp, text, ranges):
    doc = nlp(with_aspects(nlp, text, ranges))
    assert [(span.start, span.end) for span in doc.spans[ASPECTS]] == ranges
    for aspect in doc.spans[ASPECTS]:
        scores = aspect._.polarity_scores
        assert sum(scores.values()) == pytest.approx(1)
        assert all(scores[aspect.label_] > score for label, score in scores.items() if label != aspect.label_)
        assert all(words.id == aspect.id for words in aspect._.opinions)


def test_overlapping_and_crossing_aspects_get_their_own_polarity(nlp):
    doc = nlp(with_aspects(nlp, TWO, [(7, 8), (1, 3), (2, 3), (5, 8)]))
    assert [span.label_ for span in doc.spans[ASPECTS]] == ["negative", "positive", "positive", "negative"]


def test_an_aspect_in_a_doc_without_words_is_refused(nlp):
    with pytest.raises(ValueError, match="its Doc has no words"):
        nlp(with_aspects(nlp, "\n", [(0, 1)]))


@pytest.mark.parametrize("text", [TWO, "\n The lid is loose.\n\n- the base is solid  ", "on and " * 120, " "])
def test_running_a_doc_again_changes_nothing(nlp, text):
    assert_same([nlp(nlp(text))], [nlp(text)])


def test_predicted_aspects_are_predicted_afresh_also_after_saving(nlp):
    doc = Doc(nlp.vocab).from_bytes(nlp(TWO).to_bytes())
    doc.spans[ASPECTS].append(doc[3:4])
    assert_same([nlp(doc)], [nlp(TWO)])


def test_aspects_that_replace_the_predicted_ones_stay_through_every_run(nlp):
    doc = nlp(TWO)
    doc.spans[ASPECTS] = [doc[3:4]]
    assert [span.text for span in nlp(nlp(doc)).spans[ASPECTS]] == ["is"]


def test_the_convention_is_an_attribute_and_a_setting(nlp, monkeypatch):
    def scores(nlp):
        doc = nlp(with_aspects(nlp, "Try the ribs.", [(2, 3)]))
        return doc.spans[ASPECTS][0]._.polarity_scores

    polarity, semeval = nlp.get_pipe("absa_polarity"), scores(nlp)
    assert polarity.convention == "semeval"
    assert polarities(nlp("Try the ribs.")) == [("ribs", "positive")]
    with pytest.raises(ValueError, match="semeval, mams"):
        polarity.convention = "MAMS"
    monkeypatch.setattr(polarity, "convention", "mams")
    assert scores(nlp)["neutral"] > semeval["neutral"]
    assert scores(spacy.load("absa_bisyn", config={"components.absa_polarity.convention": "mams"})) == scores(
        nlp
    )


@pytest.mark.parametrize("tree", ["constituents", "dependencies"])
def test_changing_a_tree_changes_the_scores(nlp, tree):
    polarity, doc = nlp.get_pipe("absa_polarity"), nlp(PAPER)

    def scores():
        return [aspect._.polarity_scores for aspect in polarity(doc).spans[ASPECTS]]

    before = scores()
    assert scores() == before
    if tree == "constituents":
        doc.spans[CONSTITUENTS] = []
    else:
        for token in doc:
            token.head = doc[0]
    assert scores() != before


def test_results_do_not_depend_on_the_batch(nlp):
    texts = [PAPER, "", TWO, "Great", "the lid rattles and the base is solid but " * 15, TWO, "\n", "Wow 🎉"]
    alone = list(map(nlp, texts))
    assert_same(nlp.pipe(texts), alone)
    assert_same(nlp.pipe(texts[::-1], batch_size=3), alone[::-1])


def test_docs_carry_no_tensors(nlp):
    doc = nlp(PAPER)
    assert (doc.tensor.size, doc.user_data) == (0, {})
    assert len(doc.to_bytes()) < 6000
    assert {type(score) for score in probabilities(doc)} == {float}
