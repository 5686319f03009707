"""The rewrites of training sentences, and the augmenter that applies them."""

import random

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Corpus, Example
from support import toys
from support.results import opinions, polarities

from spacy_absa.annotations import ASPECTS, IMPLICIT, OPINIONS, gold_coverage
from spacy_absa.corpus.augment import rewrites
from spacy_absa.corpus.augment.augmenter import create_review_augmenter
from spacy_absa.corpus.augment.drafts import Draft
from spacy_absa.corpus.readers import create_training_mix

NLP = spacy.blank("en")
NOTHING = dict.fromkeys(["mentions", "negations", "reversals", "wishes", "comparisons", "lists"], 0.0)


def sentence(text, *aspects, **attrs):
    doc = toys.mark(NLP(text), aspects, **attrs)
    doc.spans.setdefault(OPINIONS, [])
    return doc


KNOWN = [
    sentence("The soup is tasty.", (1, 2, "positive", 3)),
    sentence("The fan is noisy.", (1, 2, "negative", 3)),
] * 3
LEXICON = rewrites.Lexicon(map(Draft.of, KNOWN))


def rewritten(rewrite, doc, seed=0):
    draft = rewrite(Draft.of(doc), LEXICON, random.Random(seed))
    return draft and draft.to_doc(NLP.vocab)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "known" / "train.spacy"
    path.parent.mkdir()
    DocBin(docs=KNOWN).to_disk(path)
    return path


def test_the_lexicon_leaves_out_rare_and_two_sided_words():
    mixed = [sentence("The price is high.", (1, 2, label, 3)) for label in ("positive", "negative")]
    rare = sentence("The lid is flimsy.", (1, 2, "negative", 3))
    lexicon = rewrites.Lexicon(map(Draft.of, [*KNOWN, *mixed * 3, rare]))
    assert lexicon.adjectives == {"positive": ["tasty"], "negative": ["noisy"]}
    assert lexicon.terms == [("fan",), ("price",), ("soup",)]


def test_a_swapped_term_keeps_the_label_and_the_opinion():
    doc = rewritten(rewrites.swap_term, sentence("The battery life is superb.", (1, 3, "positive", 4)))
    assert (doc.text, polarities(doc)) == ("The soup is superb.", [("soup", "positive")])
    assert opinions(doc) == [("soup", "superb")]
    nested = sentence("The battery life is superb.", (1, 3, "positive", 4), (1, 2, "positive", 4))
    assert rewritten(rewrites.swap_term, nested) is None


def test_negation_flips_the_aspects_of_one_opinion_and_no_other():
    text = "Soup and rice are really very tasty, the staff kind."
    aspects = [(0, 1, "positive", 6), (2, 3, "positive", 6), (9, 10, "positive", 10)]
    doc = rewritten(rewrites.negate, sentence(text, *aspects))
    assert doc.text == "Soup and rice are not tasty, the staff kind."
    assert polarities(doc) == [("Soup", "negative"), ("rice", "negative"), ("staff", "positive")]
    assert opinions(doc) == [("Soup", "not tasty"), ("rice", "not tasty"), ("staff", "kind")]


def test_a_negation_is_taken_out():
    doc = rewritten(rewrites.negate, sentence("The soup isn't tasty!", (1, 2, "negative", 4)))
    assert (doc.text, polarities(doc), opinions(doc)) == (
        "The soup is tasty!",
        [("soup", "positive")],
        [("soup", "tasty")],
    )


def test_reversal_keeps_the_case_and_the_other_aspects():
    doc = rewritten(
        rewrites.reverse, sentence("Tasty soup, kind staff", (1, 2, "positive", 0), (4, 5, "positive", 3))
    )
    assert doc.text == "Noisy soup, kind staff"
    assert polarities(doc) == [("soup", "negative"), ("staff", "positive")]


@pytest.mark.parametrize("rewrite", [rewrites.negate, rewrites.reverse, rewrites.wish, rewrites.compare])
@pytest.mark.parametrize(
    "doc",
    [
        sentence("I never said the soup is tasty.", (4, 5, "positive", 6)),
        sentence("The soup is tasty.", (1, 2, "neutral", 3)),
        sentence("The soup is tasty.", (1, 2, "positive")),
        sentence("tasty"),
    ],
    ids=["hedged", "neutral", "no opinion words", "no aspect"],
)
def test_a_sentence_whose_new_label_is_unsure_is_left_alone(rewrite, doc):
    assert rewritten(rewrite, doc) is None


@pytest.mark.parametrize("rewrite", [rewrites.negate, rewrites.reverse])
def test_an_opinion_that_is_also_a_term_is_not_replaced(rewrite):
    doc = sentence("The soup is tasty.", (1, 2, "positive", 3), (3, 4, "positive"))
    assert rewritten(rewrite, doc) is None


@pytest.mark.parametrize("seed", range(6))
def test_wishes_comparisons_and_lists_get_the_labels_of_their_form(seed):
    praise, complaint = KNOWN[:2]
    doc = rewritten(rewrites.wish, praise, seed)
    assert doc.text.endswith("the soup was tasty.") and polarities(doc) == [("soup", "negative")]
    assert rewritten(rewrites.wish, complaint, seed) is None
    assert polarities(rewritten(rewrites.compare, praise, seed)) == [
        ("soup", "positive"),
        ("fan", "negative"),
    ]
    assert polarities(rewritten(rewrites.compare, complaint, seed)) == [
        ("fan", "negative"),
        ("soup", "positive"),
    ]
    doc = rewritten(rewrites.list_terms, sentence("soup, fan", (0, 1, "neutral"), (2, 3, "neutral")), seed)
    assert len(doc.spans[ASPECTS]) == 2
    for aspect in doc.spans[ASPECTS]:
        heading = doc.text[: aspect.start_char].split("; ")[-1].split(":")[0].lower()
        is_praise = heading in {"pros", "the good", "what i like", "likes"}
        assert aspect.label_ == ("positive" if is_praise else "negative")


@pytest.mark.parametrize(
    ("text", "coverage", "marks_implicit", "expected"),
    [
        ("I bought this fan in May.", "opinionated", True, [("fan", "neutral")]),
        ("I bought this fan in May.", "all", True, []),
        ("I bought this fan in May.", "opinionated", False, []),
        ("I never liked this fan.", "opinionated", True, []),
        ("They fan the flames.", "opinionated", True, []),
    ],
)
def test_mere_mentions_become_neutral_where_the_corpus_left_them_out(
    source, text, coverage, marks_implicit, expected
):
    doc = sentence(text, coverage=coverage)
    if marks_implicit:
        doc.spans[IMPLICIT] = []
    [example] = create_review_augmenter([source], mentions=1.0)(NLP, Example(NLP(text), doc))
    assert (polarities(example.reference), gold_coverage(example.reference)) == (expected, coverage)


def test_it_works_in_spacys_reader_and_in_the_mix(source):
    augmenter = create_review_augmenter([source], **NOTHING | {"negations": 1.0})
    mix = create_training_mix(source.parents[1], {"known": 1}, augmenter=augmenter)
    for reader in (Corpus(source, augmenter=augmenter), mix):
        examples = list(reader(NLP))
        assert (
            sorted(each.text for each in examples)
            == ["The fan is not noisy."] * 3 + ["The soup is not tasty."] * 3
        )
        assert not any(each.predicted.spans for each in examples)


def test_other_examples_pass_through(source):
    augmenter = create_review_augmenter([source], **NOTHING)
    for doc in (KNOWN[0], toys.parsed_doc(NLP.vocab, toys.PAPER_TREE), sentence("Fine. Good.")):
        example = Example(NLP(doc.text), doc)
        assert list(augmenter(NLP, example)) == [example]


@pytest.mark.parametrize("levels", [{"wishes": -0.1}, {"mentions": 2}, {"negations": 0.6, "reversals": 0.6}])
def test_impossible_levels_are_refused(levels):
    with pytest.raises(ValueError, match="The levels must be"):
        create_review_augmenter([], **levels)
