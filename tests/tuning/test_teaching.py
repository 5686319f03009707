"""A teacher's probabilities, and a student that learns them."""

from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from support import toys
from support.results import polarities, trees
from typer.testing import CliRunner

from spacy_absa import annotations as keys
from spacy_absa.cli import app
from spacy_absa.corpus.readers import create_training_mix, held_out_keys, on_gold_tokens
from spacy_absa.corpus.splits import text_key
from spacy_absa.layers.blocks import IGNORED
from spacy_absa.structure.sentences import split_sentences
from spacy_absa.terms.model import TermItem
from spacy_absa.tuning.teaching import check_teaching, new_passages, new_sentences, teach

PROJECT = Path(__file__).parents[2]


def taught(nlp, *texts, mams_share=0.0, tree_share=1.0):
    sentences = list(new_sentences(map(nlp.make_doc, texts), ()))
    docs = teach(nlp, sentences, mams_share=mams_share, tree_share=tree_share)
    return list(DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(nlp.vocab))


def test_each_sentence_comes_once_and_no_held_out_one(nlp):
    docs = map(nlp.make_doc, ["It's  loud.\nThe fan is noisy. It broke.", "IT BROKE!", " "])
    assert [doc.text for doc in new_sentences(docs, {text_key("the fan is noisy")})] == [
        "It's loud.",
        "It broke.",
    ]


def test_a_sentence_is_taught_with_its_neighbours_unless_one_is_held_out(nlp):
    texts = ["Cons:\n- the fan", "I met the crew. They were rude.", "I tried the soup. It was cold.", " "]
    passages = new_passages(map(nlp.make_doc, texts * 2), {text_key("It was cold")})
    assert [doc.text for doc in passages] == texts[:2]


def test_a_passage_with_an_overlong_sentence_is_left_out(nlp):
    texts = ["I met the crew. They were rude.", "I met the crew. They were very rude indeed."]
    assert [doc.text for doc in new_passages(map(nlp.make_doc, texts), set(), longest=5)] == texts[:1]


def test_each_sentence_of_a_passage_teaches_its_own_scores(nlp):
    passages = list(new_passages([nlp.make_doc("The fan is noisy.\nIts screen is superb.")], ()))
    [doc] = teach(nlp, passages, mams_share=0.0, tree_share=1.0)
    example = on_gold_tokens(doc)
    nlp.get_pipe("absa_syntax")(example.predicted)
    items = nlp.get_pipe("absa_polarity").gold_items([example])
    taught = [(item.sentence.words, each) for item in items for each in item.gold.taught]
    assert [(words[each.opinions.argmax()], np.argmax(each.labels)) for words, each in taught] == [
        ("noisy", 1),
        ("superb", 0),
    ]
    assert [token.text for token in doc if keys.teacher_scores(doc).terms[token.i, 0] < 0.5] == [
        "fan",
        "screen",
    ]


def test_the_scores_are_the_teachers_and_outlive_a_docbin(nlp):
    [plain, doc], expected = sorted(taught(nlp, toys.PAPER, "So be it."), key=len), nlp(toys.PAPER)
    scores = keys.teacher_scores(doc)
    assert (polarities(doc), trees(doc)) == (polarities(expected), trees(expected))
    assert np.flatnonzero(scores.terms[:, 0] < 0.5).tolist() == [1, 6, 9]
    for aspect in expected.spans["aspects"]:
        assert scores.polarity[aspect.id_] == pytest.approx(aspect._.polarity_scores, abs=1e-4)
        assert np.flatnonzero(scores.opinions[aspect.id_] > 0.5).tolist() == [aspect._.opinions[0].start]
    assert keys.teacher_scores(plain).polarity == {}


def test_the_shares_and_the_teachers_own_settings(nlp):
    [doc] = taught(nlp, toys.PAPER, mams_share=1.0, tree_share=0.0)
    assert keys.gold_convention(doc) == "mams"
    assert not doc.has_annotation("DEP") and keys.CONSTITUENTS not in doc.spans
    assert len(keys.teacher_scores(doc).polarity) == len(doc.spans["aspects"]) == 3
    assert (nlp.get_pipe("absa_terms").threshold, nlp.get_pipe("absa_polarity").convention) == (
        0.5,
        "semeval",
    )
    with pytest.raises(ValueError, match="must be from 0 to 1"):
        taught(nlp, toys.PAPER, tree_share=30)
    with pytest.raises(ValueError, match="The teacher needs absa_syntax, absa_terms, absa_polarity"):
        taught(spacy.blank("en"), toys.PAPER)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"mams_share": 0}, "It needs mams_share and tree_share"),
        ({"mams_share": 0, "tree_share": 0, "trees": 1}, "It needs mams_share and tree_share"),
        ({"mams_share": "half", "tree_share": 0}, "mams_share is 'half', and must be from 0 to 1"),
        ({"mams_share": 0, "tree_share": 0, "longest": 0}, "longest is 0, and must be a number of words"),
    ],
)
def test_bad_settings_are_named(nlp, settings, message):
    with pytest.raises(ValueError, match=message):
        check_teaching(nlp, settings)


def test_a_teacher_that_finds_no_opinions_says_nothing_of_them(nlp, monkeypatch):
    monkeypatch.setitem(nlp.get_pipe("absa_polarity").model.attrs, "finds_opinions", False)
    [doc] = taught(nlp, "The fan is noisy.")
    assert keys.teacher_scores(doc).opinions["aspect-0"].tolist() == [IGNORED] * 5


@pytest.mark.slow
def test_a_student_learns_the_doubt_and_gold_labels_beside_it(nlp, tiny_transformer):
    [doc] = taught(nlp, "The fan is noisy.")
    doubt = {"positive": 0.1, "negative": 0.6, "neutral": 0.3}
    terms = np.array([[1, 0, 0], [0.3, 0.7, 0], *[[1, 0, 0]] * 3])
    opinions = np.array([0, 0, 0.25, 0.75, 0])
    keys.set_teacher_scores(doc, keys.TeacherScores(terms, {"aspect-0": doubt}, {"aspect-0": opinions}))
    student = toys.all_stages(toys.transformer(tiny_transformer))
    toys.train(student, [on_gold_tokens(doc), toys.raw_examples(student)[2]], steps=120)

    found = student(doc.text)
    assert found.spans["aspects"][0]._.polarity_scores == pytest.approx(doubt, abs=0.05)
    [tags] = student.get_pipe("absa_terms").model.predict([TermItem(*split_sentences(found))])
    np.testing.assert_allclose(tags, terms, atol=0.05)
    [(_, logits)] = student.get_pipe("absa_polarity").predict([found])
    np.testing.assert_allclose(1 / (1 + np.exp(-logits[0].opinions[0])), opinions, atol=0.05)
    labelled = student("The battery life is superb.")
    assert labelled.spans["aspects"][0]._.polarity_scores["positive"] > 0.95


def test_on_other_tokens_the_teachers_decisions_are_learnt(nlp):
    [doc] = taught(nlp, "The fan is noisy.")
    other = nlp(spacy.tokens.Doc(nlp.vocab, ["The", "fan", "is", "noisy."], [True, True, True, False]))
    [item] = nlp.get_pipe("absa_polarity").gold_items([Example(other, doc)])
    assert (item.gold.labels, item.gold.taught) == ([1], [])


@pytest.mark.slow
def test_the_command_writes_what_a_training_mix_reads(nlp, made_corpus, tmp_path):
    output = tmp_path / "taught.spacy"
    options = ["-o", output, "--model", "absa_bisyn", "--paths.corpus", made_corpus]

    def run(config):
        return CliRunner().invoke(app, list(map(str, ["teach", PROJECT / "configs" / config, *options])))

    assert "needs paths.corpus, [texts] and [teaching]" in run("small.cfg").output
    assert "model-labelled sentences" in run("teach.cfg").output
    assert "--overwrite" in run("teach.cfg").output
    docs = [each.reference for each in create_training_mix(made_corpus, {}, taught=output)(nlp)]
    assert {keys.gold_convention(doc) for doc in docs} == {"semeval", "mams"}
    assert all(len(keys.teacher_scores(doc).terms) == len(doc) for doc in docs)
    held_out = held_out_keys(nlp, made_corpus)
    [test, *_] = DocBin().from_disk(made_corpus / "laptops/test.spacy").get_docs(nlp.vocab)
    assert text_key(test.text) in held_out and held_out.isdisjoint(text_key(doc.text) for doc in docs)
