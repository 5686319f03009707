import pytest
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab
from support import toys
from support.results import assert_same, trees

from spacy_absa.annotations import CONSTITUENTS
from spacy_absa.layers.blocks import IGNORED


@pytest.fixture(scope="module")
def parser(tiny_transformer):
    nlp = toys.one_stage("absa_syntax", toys.transformer(tiny_transformer))
    toys.train(nlp, toys.raw_examples(nlp), steps=80)
    return nlp


def texts(nlp):
    return [doc.text for doc in toys.gold_docs(nlp.vocab)]


def test_overfits_saves_and_reloads(parser, tmp_path):
    docs = list(parser.pipe(texts(parser)))
    assert list(map(trees, docs)) == list(map(trees, toys.gold_docs(parser.vocab)))
    assert_same(toys.reloaded(parser, tmp_path).pipe(texts(parser)), docs)


def test_evaluation_reports_both_trees(parser):
    scores = parser.evaluate(toys.raw_examples(parser))
    assert [scores[key] for key in ("dep_uas", "dep_las", "bracket_f")] == [1, 1, 1]


def test_trees_survive_a_default_docbin(parser):
    doc = parser("\n The fan is\n noisy.  Try")
    [restored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())
    assert trees(restored) == trees(doc)
    assert [sent.text for sent in restored.sents] == ["\n The fan is\n noisy.  ", "Try"]
    assert [span.label_ for span in restored.spans[CONSTITUENTS]] == ["S", "NP", "VP", "ADJP", "S", "VP"]


def test_results_do_not_depend_on_the_batch(parser):
    unseen = [*texts(parser), "", " ", "We try the noisy soup and the fan " * 4, "ribs"]
    assert_same(parser.pipe(unseen), map(parser, unseen))


def test_every_parameter_gets_a_gradient(tiny_transformer):
    nlp = toys.one_stage("absa_syntax", toys.transformer(tiny_transformer), depth=2)
    examples = toys.raw_examples(nlp)
    for token in examples[0].reference:
        token.tag_ = "DT" if token.lower_ == "the" else "X"
    toys.train(nlp, examples, steps=0)
    nlp.update(examples, sgd=False)
    assert toys.without_gradient(nlp.get_pipe("absa_syntax").model) == []


def test_a_treebank_with_one_kind_of_tree_teaches_only_that(parser):
    syntax = parser.get_pipe("absa_syntax")
    bracketed = toys.parsed_doc(parser.vocab, "(S (NP The fan) .)")
    linked = Doc(parser.vocab, ["The", "fan"], heads=[1, 1], deps=["det", "ROOT"])
    plain = parser.make_doc("The fan.")
    first, second = syntax.gold_items([Example(doc, doc) for doc in (bracketed, linked, plain)])
    assert (first.heads, [bracket[:2] for bracket in first.brackets]) == ([IGNORED] * 3, [(0, 3), (0, 2)])
    assert (second.heads, second.brackets) == ([2, 0], [])


@pytest.mark.parametrize(("keep", "heads"), [(True, [0, 0, 0, 0, 0]), (False, [1, 3, 3, 3, 3])])
def test_another_parsers_dependencies_can_be_kept(parser, monkeypatch, keep, heads):
    monkeypatch.setattr(parser.get_pipe("absa_syntax"), "keep_dependencies", keep)
    words = ["The", "fan", "is", "noisy", "."]
    doc = parser(Doc(parser.vocab, words, heads=[0] * 5, deps=["ROOT", *["dep"] * 4]))
    assert [token.head.i for token in doc] == heads
    assert len(doc.spans[CONSTITUENTS]) == 4


def test_given_boundaries_are_kept(parser):
    words = ["The", "fan", ".", "Try", "soup"]
    doc = parser(Doc(parser.vocab, words, sent_starts=[True, True, False, False, False]))
    assert [sent.text for sent in doc.sents] == ["The", "fan . Try soup"]
