"""How the shipped pipeline reads reviews as they are exported. The expected labels are model-labelled."""

import gc
import weakref

import pytest
import spacy
from spacy.tokens import Doc, Span
from support.results import opinions, polarities

from spacy_absa.annotations import ASPECTS, CATEGORIES, CLAUSES, REQUESTS, set_group
from spacy_absa.structure.tokenizer import ReviewTokenizer

MARKED = "Lovely fabric.<br /><br />Zip broke.<br /><br />Delivery was slow."
MIXED = "The food was great but the service was slow."


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("Great food but slow service.", ["Great food", "slow service"]),
        ("Good food, bad service.", ["Good food", "bad service"]),
        ("Fast delivery 👍 but the price is too high", ["Fast delivery 👍", "the price is too high"]),
        ("It is slow, expensive and ugly.", ["It is slow", "expensive", "ugly"]),
        ("Food 5/5, service 1/5.", ["Food 5/5", "service 1/5"]),
        ("the food was great the service was slow", ["the food was great", "the service was slow"]),
        ("Pros:\n- screen\n- price\nCons:\n- fan", ["screen", "price", "fan"]),
        ("The food and the service were great", None),
        ("We had fish and chips", None),
        ("The ginger ale was flat", None),
        ("We had stout, ale and cider", None),
        ("It was a big, bright room", None),
        ("The screen is black and white", None),
    ],
)
def test_one_opinion_is_one_span(nlp, text, clauses):
    doc = nlp(text)
    assert [span.text for span in doc.spans[CLAUSES]] == (clauses or [text])


def test_tags_are_no_part_of_a_term(nlp):
    doc = nlp(MARKED)
    assert doc.text == MARKED and len(list(doc.sents)) == 3
    assert [MARKED[each.start_char : each.end_char] for each in doc.spans[ASPECTS]] == [
        "fabric",
        "Zip",
        "Delivery",
    ]


def test_markup_changes_no_score(nlp):
    marked = nlp("<p>The **food** isn&#39;t bad. <b>Service</b> was slow.</p>")
    plain = nlp("The food isn't bad. Service was slow.")
    assert polarities(marked) == polarities(plain) != []
    assert [sent.text for sent in marked.sents][1] == "<b>Service</b> was slow.</p>"
    for key in (ASPECTS, CLAUSES):
        for first, second in zip(marked.spans[key], plain.spans[key], strict=True):
            assert first._.polarity_scores == pytest.approx(second._.polarity_scores)


def test_a_stop_needs_no_space(nlp):
    doc = nlp("The room was spotless.the breakfast was dreadful.")
    assert polarities(doc) == [("room", "positive"), ("breakfast", "negative")]
    assert polarities(nlp("Great camera!battery is poor")) == [
        ("camera", "positive"),
        ("battery", "negative"),
    ]


def test_only_markup_is_nothing_to_read(nlp):
    assert [polarities(doc) for doc in nlp.pipe(["<br>", "<p>&nbsp;</p>"])] == [[], []]


def test_given_tokens_are_kept(nlp):
    words = ["Lovely", "fabric.<br", "/>", "spotless.the", "zip"]
    assert [token.text for token in nlp(Doc(nlp.vocab, words=words))] == words


def test_the_tokenizer_comes_with_the_components(tiny_nlp, tmp_path):
    tiny_nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.config["nlp"]["tokenizer"] == {"@tokenizers": "spacy.Tokenizer.v1"}
    assert isinstance(loaded.tokenizer, ReviewTokenizer)
    assert [token.text for token in loaded(MARKED)][:4] == ["Lovely", "fabric", ".", "<br />"]


def labels(doc):
    spans = (span for key in (ASPECTS, CLAUSES, CATEGORIES) for span in doc.spans[key])
    return [(span.text, span._.polarity, span._.category, span._.is_request) for span in spans]


def test_json_keeps_the_labels_and_says_what_is_gone(nlp):
    doc = nlp("<p class='a'>" + MIXED)
    set_group(doc, REQUESTS, [doc.spans[CLAUSES][1]])
    restored = Doc(nlp.vocab).from_json(doc.to_json())
    assert labels(restored) == labels(doc)
    assert [span._.is_request for span in restored.spans[CATEGORIES]] == [False, True]
    lost = {ASPECTS: ["polarity_scores", "opinions"], CATEGORIES: ["polarity_scores", "relevance"]}
    for key, names in lost.items():
        for name in names:
            with pytest.raises(ValueError, match="are gone: Doc.to_json"):
                restored.spans[key][0]._.get(name)
    assert Span(restored, 2, 3, "PRODUCT")._.polarity_scores is None
    assert opinions(nlp(restored)) == opinions(doc) != []


def test_results_need_no_variable_for_the_doc(nlp):
    aspects, categories = nlp(MIXED).spans[ASPECTS], nlp(MIXED).spans[CATEGORIES]
    gc.collect()
    assert [(each.text, each._.polarity) for each in aspects] == [
        ("food", "positive"),
        ("service", "negative"),
    ]
    assert len(list(categories)) == 2
    alive = weakref.ref(aspects.doc)
    del aspects
    gc.collect()
    assert alive() is None


def test_a_streams_docs_are_freed_without_the_collector(nlp):
    [doc] = nlp.pipe([MIXED])
    alive = weakref.ref(doc)
    del doc
    list(nlp.pipe(["The fan is noisy."]))
    assert alive() is None
