"""`absa_categories` alone, on word vectors with known topics."""

import pytest
import spacy
from categories import toy
from spacy.training import Example
from support.gpu import TOLERANCE, on_gpu
from thinc.api import Adam, fix_random_seed

from spacy_absa.annotations import ASPECTS, CATEGORIES, set_group
from spacy_absa.categories.scorer import score_categories


@pytest.fixture
def nlp():
    return toy.build()


def mentions(doc):
    return [(span.text, span.label_) for span in doc.spans[CATEGORIES]]


def test_without_a_tree_each_sentence_gets_a_category(nlp):
    doc = nlp("A bargain. The shipping was quite a thing of parcel. I recommend it!")
    assert mentions(doc) == [
        ("A bargain", "price"),
        ("The shipping was quite a thing of parcel", "delivery"),
        ("I recommend it", "general"),
    ]
    assert [span._.polarity for span in doc.spans[CATEGORIES]] == [None] * 3


def test_cats_has_each_categorys_highest_and_the_general_ones_lowest(nlp):
    parts = ["A bargain.", "It arrived.", "I love it."]
    alone = [nlp(part).cats for part in parts]
    expected = {name: (min if name == "general" else max)(each[name] for each in alone) for name in toy.SEEDS}
    assert nlp(" ".join(parts)).cats == pytest.approx(expected, abs=1e-5)
    assert expected["price"] > 0.5 < expected["delivery"]


@pytest.mark.parametrize("text", ["", " \n", "...", "zzz qqq"])
def test_a_text_about_nothing_is_general(nlp, text):
    doc = nlp(text)
    assert toy.best(doc) == "general"
    assert {span.label_ for span in doc.spans[CATEGORIES]} <= {"general"}


def test_new_seeds_replace_our_cats_and_leave_the_others(nlp):
    doc = nlp("A bargain.")
    doc.cats["spam"] = 0.25
    nlp.get_pipe("absa_categories").set_seeds({"value": ["cheap"], "other": ["thing"]}, general="other")
    assert set(nlp(doc).cats) == {"spam", "value", "other"}
    assert (doc.cats["spam"], mentions(doc)) == (0.25, [("A bargain", "value")])


def test_aspects_of_one_clause_keep_their_own_categories(nlp):
    doc = nlp.make_doc("the cost of the courier")
    doc.spans[ASPECTS] = [doc[4:5], doc[1:2]]
    assert [aspect._.category for aspect in nlp(doc).spans[ASPECTS]] == ["delivery", "price"]


@pytest.mark.parametrize("predicted", [False, True])
def test_a_clauses_only_aspect_has_its_category(nlp, predicted):
    for text in ["the courier was expensive money", "love the thing overall", *toy.texts(30)]:
        for start in range(4):
            doc = nlp.make_doc(text)
            set_group(doc, ASPECTS, [doc[start : start + 1]], predicted=predicted)
            [aspect], [clause] = nlp(doc).spans[ASPECTS], doc.spans[CATEGORIES]
            assert aspect._.category == clause.label_


def test_an_aspect_that_runs_out_of_a_clause_is_no_company(nlp):
    doc = nlp.make_doc("The courier was expensive money. It arrived.")
    doc.spans[ASPECTS] = [doc[1:2], doc[4:7]]
    assert nlp(doc).spans[ASPECTS][0]._.category == doc.spans[CATEGORIES][0].label_ == "price"


def test_a_found_term_makes_its_clause_less_general(nlp):
    def price(ranges, **attrs):
        doc = nlp.make_doc("love the cost")
        set_group(doc, ASPECTS, [doc[start:end] for start, end in ranges], **attrs)
        assert sum(nlp(doc).cats.values()) == pytest.approx(1)
        return doc.cats["price"]

    alone = nlp("love the cost").cats["price"]
    rounding = 1e-10  # an aspect adds a row to the batch, which moves the last bits on some processors
    assert price([(2, 3)], predicted=True) - rounding > alone > price([], predicted=True) + rounding
    assert [price([(2, 3)]), price([])] == pytest.approx([alone, alone], abs=rounding)


def test_weights_decide_between_a_categorys_seeds():
    def score(weights):
        return toy.build({"mixed": weights, "general": ["love"]}, name_weight=0)("a bargain").cats["mixed"]

    assert score({"cost": 9, "courier": 1}) > 0.5 > score({"cost": 1, "courier": 9})


def test_a_seed_without_a_vector_is_named_and_still_counted():
    with pytest.warns(UserWarning, match="only counted: dosh"):
        nlp = toy.build(toy.SEEDS | {"price": ["cost", "dosh"]})
    assert nlp("dosh").cats["price"] > 10 * nlp("zzz").cats["price"]


def test_refused_seeds_leave_the_earlier_ones_in_use(nlp):
    before = nlp("A bargain.").cats
    for seeds, message in [({"size": []}, "'size' has no seeds"), ({"Q3": ["zzz"]}, "No seed of the")]:
        with pytest.raises(ValueError, match=message):
            nlp.get_pipe("absa_categories").set_seeds(seeds)
    assert nlp("A bargain.").cats == before


def test_a_component_without_seeds_says_so():
    with pytest.raises(ValueError, match="no categories yet"):
        toy.build(seeds=None)("A bargain.")


def test_it_learns_a_word_from_its_company_and_reloads(tmp_path):
    nlp = toy.build()
    fix_random_seed(0)
    # "very" has no topic of its own, and here it is only ever said of the price.
    texts = ["very expensive", "very very cost", "very cheap cost", "the courier", "it was late", "love it"]
    examples = [Example.from_dict(nlp.make_doc(text), {}) for text in texts]
    before = nlp("very").cats["price"]
    optimizer = Adam(0.01)
    losses = [nlp.update(examples, sgd=optimizer)["absa_categories"] for _ in range(30)]
    assert losses[-1] < losses[0]
    assert nlp("very").cats["price"] > before
    assert [toy.best(doc) for doc in nlp.pipe(texts)] == ["price"] * 3 + ["delivery"] * 2 + ["general"]
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe("absa_categories").seeds == nlp.get_pipe("absa_categories").seeds
    assert [doc.cats for doc in loaded.pipe(texts)] == [doc.cats for doc in nlp.pipe(texts)]


def test_training_reads_no_labels():
    def trained(cats):
        nlp = toy.build()
        nlp.update([Example.from_dict(nlp.make_doc("a bargain"), {"cats": cats})], sgd=Adam(0.01))
        return nlp("a bargain").cats

    assert trained({"price": 1.0}) == trained({"delivery": 1.0}) != toy.build()("a bargain").cats


def test_any_gold_category_is_right():
    blank = spacy.blank("en")

    def example(guess, *gold):
        doc = blank("text")
        doc.cats = {guess: 0.9}
        return Example.from_dict(doc, {"cats": {name: float(name in gold) for name in "abc"}})

    examples = [example("a", "a", "b"), example("b", "b"), example("a", "c"), example("a")]
    scores = score_categories(examples, labels="abc")
    assert scores["category_acc"] == pytest.approx(2 / 3)
    assert scores["category_macro_f"] == pytest.approx((2 / 3 + 1 + 0) / 3)
    assert score_categories(examples[3:], labels="abc")["category_acc"] is None


@pytest.mark.gpu
def test_training_on_the_gpu_agrees_with_the_cpu():
    def trained():
        nlp = toy.build()
        nlp.update([Example.from_dict(nlp.make_doc(text), {}) for text in toy.texts(8)], sgd=Adam(0.001))
        return nlp("a bargain").cats

    expected = trained()
    with on_gpu():
        assert trained() == pytest.approx(expected, abs=TOLERANCE)
