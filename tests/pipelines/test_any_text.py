"""Inputs on which comparable tools fail, on the shipped pipeline. The expected labels are model-labelled."""

import random

import pytest
from support.results import opinions, polarities

from spacy_absa.annotations import ASPECTS, CONSTITUENTS
from spacy_absa.structure.markup import find_markup
from spacy_absa.structure.parses import read_trees
from spacy_absa.structure.sentences import MAX_WORDS, split_sentences

LONG = (
    "The lid is sturdy. "
    + "I unpacked it on a weekday and put it on the shelf. " * 60
    + "The handle is flimsy."
)
ENDLESS = "we drove and we waited and " * 120 + "the mattress was awful"
WHITESPACE = "\n \nThe strap is\r\n\r\ncomfortable but the\tbuckle\u00a0is useless.\n\n"
DECORATION = "   * * * WOW * * * The kettle’s spout is dreadful but the base is solid."
EMOJI = "Model 7 👩\u200d🔧👍🏽 the speaker is brilliant 🎉 but the 2 cables are rubbish"
BRACKETS = "The sleeve(s) feel cheap :( but the zip is great :)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(LONG, {("lid", "positive"), ("handle", "negative")}, id="long review"),
        pytest.param(ENDLESS, {("mattress", "negative")}, id="one endless sentence"),
        pytest.param(WHITESPACE, {("strap", "positive"), ("buckle", "negative")}, id="whitespace"),
        pytest.param(DECORATION, {("base", "positive")}, id="decoration"),
        pytest.param(EMOJI, {("speaker", "positive")}, id="emoji"),
        pytest.param(BRACKETS, {("zip", "positive")}, id="brackets"),
    ],
)
def test_the_aspects_are_found(nlp, text, expected):
    doc = nlp(text)
    assert_well_formed(doc, text)
    assert expected <= set(polarities(doc))


def leaves(phrase):
    if not phrase.children:
        return list(range(phrase.start, phrase.end))
    return [leaf for branch in phrase.branches() for leaf in leaves(branch)]


def assert_well_formed(doc, text):
    assert doc.text == text
    for span in (span for group in doc.spans.values() for span in group):
        assert text[span.start_char : span.end_char] == span.text
        assert not span[0].is_space and not span[-1].is_space
        assert span[0].sent == span[-1].sent
    sentences = split_sentences(doc)
    trees = read_trees(doc, sentences)
    covered = [
        each.tokens[leaf] for each, tree in zip(sentences, trees, strict=True) for leaf in leaves(tree)
    ]
    emphasis = {at for each in find_markup(text) for at in range(each.start, each.end)}
    assert covered == [token.i for token in doc if not token.is_space and token.idx not in emphasis]
    tops = {(span.start, span.end) for span in doc.spans[CONSTITUENTS]}
    assert all((each.start, each.end) in tops and len(each) <= MAX_WORDS for each in sentences)
    assert sum(token.dep_ == "ROOT" for token in doc if token.i in covered) == len(sentences)


def test_random_debris_gives_well_formed_docs(nlp):
    rng = random.Random(0)
    parts = [
        *" \n\t\u00a0\u200b\ufeff\x00.!?…,;-*()\"'",
        "\r\n",
        " the fan ",
        "is ",
        "bad",
        " but ",
        "🎉",
        "很好",
        "ß",
    ]
    texts = ["".join(rng.choices(parts, k=rng.randint(1, 25))) for _ in range(60)] + ["x" * 5000, "! " * 150]
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert_well_formed(doc, text)


def test_a_doubled_space_reads_as_one(nlp):
    two, one = nlp("Setup was easy.  The remote is terrible."), nlp("Setup was easy. The remote is terrible.")
    assert polarities(two) == polarities(one) == [("Setup", "positive"), ("remote", "negative")]
    for first, second in zip(two.spans[ASPECTS], one.spans[ASPECTS], strict=True):
        assert first._.polarity_scores == pytest.approx(second._.polarity_scores)


def test_a_repeated_word_is_judged_in_each_place(nlp):
    doc = nlp.make_doc("The front camera is superb, but the rear camera is hopeless.")
    doc.spans[ASPECTS] = [doc[token.i : token.i + 1] for token in doc if token.text == "camera"]
    assert polarities(nlp(doc)) == [("camera", "positive"), ("camera", "negative")]


def test_offsets_count_code_points(nlp):
    doc = nlp(EMOJI)
    assert (18, 25, "positive") in [
        (span.start_char, span.end_char, span.label_) for span in doc.spans[ASPECTS]
    ]


def test_texts_with_nothing_to_read_keep_their_place(nlp):
    texts = ["", "   ", "\n", "\u200b", "The fan is noisy."]
    docs = list(nlp.pipe(texts))
    assert [doc.text for doc in docs] == texts
    assert list(map(polarities, docs)) == [[], [], [], [], [("fan", "negative")]]


def test_a_batch_of_only_empty_texts(nlp):
    assert list(map(polarities, nlp.pipe(["", "", ""]))) == [[], [], []]


def test_each_aspect_is_paired_with_its_own_opinion(nlp):
    doc = nlp("The pillow is lumpy, the duvet is warm and the sheets are scratchy.")
    assert opinions(doc) == [("pillow", "lumpy"), ("duvet", "warm"), ("sheets", "scratchy")]
