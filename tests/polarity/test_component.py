import pytest
from spacy.tokens import Doc, Span
from spacy.training import Example
from support import toys
from support.results import assert_same, opinions, polarities

from spacy_absa.annotations import ASPECTS, CLAUSES, IMPLICIT, set_group
from spacy_absa.layers.blocks import IGNORED
from spacy_absa.polarity.batching import collate

POSITIVE, NEGATIVE, NEUTRAL = range(3)


def classifier(name, **settings):
    return toys.one_stage("absa_polarity", toys.shared_context(toys.transformer(name)), **settings)


@pytest.fixture(scope="module")
def judge(tiny_transformer):
    nlp = classifier(tiny_transformer)
    toys.train(nlp, toys.parsed_examples(nlp), steps=40)
    return nlp


def paper_example(nlp, aspects, **attrs):
    gold = toys.mark(toys.parsed_doc(nlp.vocab, toys.PAPER_TREE), aspects, **attrs)
    return Example(toys.given_docs(nlp.vocab)[0], gold)


def test_overfits_saves_and_reloads(judge, tmp_path):
    docs, gold = list(judge.pipe(toys.given_docs(judge.vocab))), toys.gold_docs(judge.vocab)
    assert list(map(polarities, docs)) == list(map(polarities, gold))
    assert list(map(opinions, docs)) == list(map(opinions, gold))
    assert [(clause.text, clause._.polarity) for clause in docs[0].spans[CLAUSES]] == [
        ("The food is great", "positive"),
        ("the service and the environment are dreadful", "negative"),
    ]
    loaded = toys.reloaded(judge, tmp_path)
    assert_same(loaded.pipe(toys.given_docs(loaded.vocab)), docs, tolerance=0)


def test_accuracy_is_on_the_gold_aspects_whatever_was_found(judge):
    examples = toys.parsed_examples(judge)
    for example in examples:
        example.predicted.spans[ASPECTS] = []
    scores = judge.evaluate(examples)
    assert (scores["aspect_acc"], scores["aspect_macro_f"], scores["joint_f"]) == (1, 1, 0)


@pytest.mark.parametrize("labels", [["1", "2", "3", "4", "5"], ["bad", "good"]])
def test_own_labels_train_save_and_load(tiny_transformer, tmp_path, labels):
    nlp = classifier(tiny_transformer, syntax="none", relations="none")
    gold = [(word, word + 1, label) for word, label in zip([1, 3, 6, 9, 11], labels, strict=False)]
    toys.train(nlp, [paper_example(nlp, gold)], steps=15)
    loaded = toys.reloaded(nlp, tmp_path)
    doc = loaded.make_doc(toys.PAPER)
    doc.spans[ASPECTS] = [doc[start:end] for start, end, _ in gold]
    aspects = loaded(doc).spans[ASPECTS]
    assert [aspect.label_ for aspect in aspects] == list(aspects[0]._.polarity_scores) == labels


def test_each_convention_learns_and_is_scored_on_its_own_output(tiny_transformer):
    nlp = classifier(tiny_transformer, syntax="none", relations="none")
    said = {"semeval": "positive", "mams": "neutral"}
    examples = [paper_example(nlp, [(1, 2, label)], convention=name) for name, label in said.items()]
    toys.train(nlp, examples, steps=15)
    assert nlp.evaluate(examples)["aspect_acc"] == 1
    for convention, label in said.items():
        nlp.get_pipe("absa_polarity").convention = convention
        assert polarities(nlp(toys.given_docs(nlp.vocab)[0]))[0] == ("food", label)


def taught(nlp, example):
    return [item.gold for item in nlp.get_pipe("absa_polarity").gold_items([example])]


def test_conflicts_are_not_learnt(judge):
    aspects = [(1, 2, "conflict"), (6, 7, "negative"), (9, 10, "negative"), (9, 10, "positive")]
    [gold] = taught(judge, paper_example(judge, aspects))
    assert (gold.labels, gold.clauses) == ([IGNORED, NEGATIVE, IGNORED], [])
    assert taught(judge, paper_example(judge, aspects[:1])) == []


def test_opinions_are_learnt_only_where_they_are_marked(judge):
    aspects = [(1, 2, "positive", 3), (6, 7, "negative"), (9, 10, "neutral")]
    assert taught(judge, paper_example(judge, aspects))[0].opinions == [[(3, 4)], None, []]
    assert taught(judge, paper_example(judge, aspects[1:]))[0].opinions == [None, None]


def test_clauses_learn_from_implicit_aspects_and_not_from_mams(judge):
    example = paper_example(judge, [])
    set_group(example.reference, IMPLICIT, [Span(example.reference, 11, 12, "negative")])
    [gold] = taught(judge, example)
    assert [each.label for each in gold.clauses] == [NEUTRAL, NEGATIVE]
    assert 0 < gold.clauses[0].weight < gold.clauses[1].weight == 1
    assert taught(judge, paper_example(judge, [(1, 2, "neutral")], convention="mams"))[0].clauses == []


def test_gold_aspects_are_widened_to_the_predicted_tokens(judge):
    gold = toys.mark(Doc(judge.vocab, ["Great", "wi", "fi"], [True, False, False]), [(2, 3, "positive")])
    example = Example(toys.parsed_doc(judge.vocab, "(NP Great wifi)", [1, 1]), gold)
    [item] = judge.get_pipe("absa_polarity").gold_items([example])
    assert (item.aspects, item.gold.labels) == ([(1, 2)], [POSITIVE])


def test_an_example_of_two_texts_is_refused(judge):
    example = Example(toys.given_docs(judge.vocab)[2], toys.gold_docs(judge.vocab)[1])
    with pytest.raises(ValueError, match="'fan' is not at characters 4:7"):
        judge.get_pipe("absa_polarity").gold_items([example])


def test_given_ids_are_kept_unless_they_clash(judge):
    doc = toys.given_docs(judge.vocab)[0]
    ids = ["aspect-0", "twin", "twin", "", "clause-0"]
    doc.spans[ASPECTS] = [Span(doc, at, at + 1, span_id=name) for at, name in enumerate(ids)]
    assert [span.id_ for span in judge(doc).spans[ASPECTS]] == [f"aspect-{number}" for number in range(5)]


def test_many_aspects_go_through_the_head_in_parts_with_the_same_scores(judge, monkeypatch):
    whole = list(judge.pipe(toys.given_docs(judge.vocab)))
    sizes = []

    def counting_collate(items, *args, **kwargs):
        sizes.append((len(items), sum(len(each.aspects) for each in items) * len(items[-1].sentence)))
        return collate(items, *args, **kwargs)

    monkeypatch.setattr("spacy_absa.polarity.model.collate", counting_collate)
    monkeypatch.setattr("spacy_absa.polarity.model._GRAPH_WORDS", 20)
    assert_same(judge.pipe(toys.given_docs(judge.vocab)), whole)
    assert len(sizes) > 1 and all(sentences == 1 or words <= 20 for sentences, words in sizes)
