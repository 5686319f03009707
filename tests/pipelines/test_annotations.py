"""The extensions are getters over span groups, which users filter and merge."""

import gc
import weakref

import pytest
from spacy.tokens import Doc, Span
from support import toys
from support.results import opinions, polarities

from spacy_absa import annotations
from spacy_absa.annotations import ASPECTS, CATEGORIES, CLAUSES, OPINIONS, SCORES, set_group

FAN = "The fan is noisy."


def test_filtered_aspects_keep_their_scores_and_opinions(tiny_nlp):
    doc = tiny_nlp(toys.PAPER)
    expected = doc.spans[ASPECTS][2]._.polarity_scores
    doc.spans[ASPECTS] = list(doc.spans[ASPECTS])[2:]
    assert doc.spans[ASPECTS][0]._.polarity_scores == expected
    assert opinions(doc) == [("environment", "dreadful")]


def test_merged_docs_keep_labels_and_opinions_and_say_that_the_scores_are_gone(tiny_nlp):
    doc = Doc.from_docs(list(tiny_nlp.pipe([FAN, "The battery life is superb."])))
    assert polarities(doc) == [("fan", "negative"), ("battery life", "positive")]
    assert opinions(doc) == [("fan", "noisy"), ("battery life", "superb")]
    with pytest.raises(ValueError, match="scores of 'fan' are gone"):
        _ = doc.spans[ASPECTS][0]._.polarity_scores
    scores = [aspect._.polarity_scores for aspect in tiny_nlp(doc).spans[ASPECTS]]
    assert [max(each, key=each.get) for each in scores] == ["negative", "positive"]


def test_another_span_over_the_same_words_has_no_results(tiny_nlp):
    span = Span(tiny_nlp(FAN), 1, 2, "PRODUCT")
    assert (span._.polarity, span._.polarity_scores, span._.category, span._.opinions) == (
        None,
        None,
        None,
        [],
    )


def test_changing_the_returned_scores_leaves_the_doc_alone(tiny_nlp):
    doc = tiny_nlp(FAN)
    [aspect] = doc.spans[ASPECTS]
    aspect._.polarity_scores.clear()
    assert len(aspect._.polarity_scores) == 3


def test_new_terms_do_not_inherit_the_opinions_of_an_earlier_run(tiny_nlp):
    doc = tiny_nlp(tiny_nlp(FAN), disable=["absa_polarity"])
    assert (polarities(doc), opinions(doc)) == ([("fan", "")], [])


def test_an_empty_aspect_finds_its_opinions(blank):
    doc = Doc(blank.vocab, ["Too", "noisy"], sent_starts=[True, False])
    set_group(doc, OPINIONS, [Span(doc, 1, 2, span_id="a")])
    for at in range(3):
        assert [each.text for each in Span(doc, at, at, span_id="a")._.opinions] == ["noisy"]


def test_scores_of_a_later_format_are_refused(tiny_nlp):
    doc = tiny_nlp(FAN)
    assert {group.attrs["format"] for group in doc.spans.values()} == {annotations.FORMAT}
    doc.spans[SCORES].attrs["format"] += 1
    with pytest.raises(ValueError, match="Upgrade absa-bisyn"):
        _ = doc.spans[ASPECTS][0]._.polarity_scores


def long_doc(vocab, count):
    doc = Doc(vocab, ["fan", "noisy"] * count, sent_starts=[True, False] * count)
    toys.mark(doc, [(2 * at, 2 * at + 1, "negative", 2 * at + 1) for at in range(count)])
    for key, label in [(CLAUSES, "negative"), (CATEGORIES, "noise")]:
        spans = [
            Span(doc, 2 * at, 2 * at + 2, label, kb_id="negative", span_id=f"clause-{at}")
            for at in range(count)
        ]
        set_group(doc, key, spans)
    return doc


def test_a_long_docs_results_are_found_and_follow_its_groups(blank):
    doc = long_doc(blank.vocab, 500)
    aspects = doc.spans[ASPECTS]
    assert [words.start for each in aspects for words in each._.opinions] == list(range(1, 1000, 2))
    assert {clause._.category for clause in doc.spans[CLAUSES]} == {"noise"}
    doc.spans[OPINIONS].append(Span(doc, 2, 3, span_id=aspects[1].id))
    assert [len(aspects[at]._.opinions) for at in (0, 1, 499)] == [1, 2, 1]
    doc.spans[OPINIONS] = list(doc.spans[OPINIONS])[::-1]
    assert [words.start for words in aspects[1]._.opinions] == [2, 3]


def test_reading_a_long_docs_results_does_not_keep_it_alive(blank):
    doc = long_doc(blank.vocab, 500)
    assert doc.spans[ASPECTS][0]._.opinions
    alive = weakref.ref(doc)
    del doc
    gc.collect()
    assert alive() is None
