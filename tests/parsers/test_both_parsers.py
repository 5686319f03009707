"""What absa_benepar and absa_supar must both do."""

import logging
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import torch
from parsers.treebank import CONTRAST, FAN, FAN_PHRASES, phrases, syntax
from spacy.tokens import Doc, DocBin
from spacy.tokens.underscore import Underscore
from spacy.util import ignore_error

from spacy_absa.annotations import CONSTITUENTS
from spacy_absa.structure.parses import read_trees
from spacy_absa.structure.sentences import split_sentences

pytestmark = pytest.mark.slow

TEXTS = [CONTRAST, "", f"{FAN} Try the ribs!", "Avoid"]
AWKWARD = {
    "whitespace": "\n \nThe strap is\r\n\r\ncomfortable but the\tbuckle\u00a0is useless.\n\n",
    "trailing space": "The fan is noisy ",
    "brackets": "The sleeve(s) feel cheap :( but the [zip] is {great} :)",
    "emoji": "Model 7 👩‍🔧👍🏽 the speaker is brilliant 🎉 but the 2 cables are rubbish ❤️",
    "invisible": "\u200b The fan\u200b is \ufe0f \ufffd \x00 noisy \u200b",
    "only invisible": "\u200b",
    "backslash": "good \\ bad\\",
    "endless sentence": "we drove and we waited and " * 17 + "the mattress was awful",
    "too many pieces": " ".join(["q7z9x3k5j1" * 4] * 30),
    "endless word": "So " + "xq" * 2000,
}


def assert_has_trees(doc, factory):
    sentences = split_sentences(doc)
    assert sentences
    assert [sentence.end for sentence in sentences] == [
        max(token.i for token in sent if not token.is_space) + 1 for sent in doc.sents
    ]
    for sentence, tree in zip(sentences, read_trees(doc, sentences), strict=True):
        assert (tree.start, tree.end) == (0, len(sentence))
    for span in doc.spans[CONSTITUENTS]:
        assert span.label_ in {"S", "NP", "VP", "ADJP"}
        assert not span[0].is_space and not span[-1].is_space
        assert span[0].sent == span[-1].sent
    if factory == "absa_supar":
        assert all(token == sent.root or sent.root.is_ancestor(token) for sent in doc.sents for token in sent)


def test_a_learnt_tree_comes_back_with_parents_first(parser_nlp):
    assert phrases(parser_nlp(FAN)) == FAN_PHRASES
    assert phrases(parser_nlp("Avoid")) == [("S", "Avoid"), ("VP", "Avoid")]


def test_each_sentence_has_its_own_tree(parser_nlp):
    doc = parser_nlp(f"\n{FAN}  Try the ribs!\n")
    assert [sent.text.strip() for sent in doc.sents] == [FAN, "Try the ribs!"]
    assert phrases(doc) == [*FAN_PHRASES, ("S", "Try the ribs!"), ("VP", "Try the ribs"), ("NP", "the ribs")]


def test_whitespace_does_not_change_the_tree(parser_nlp):
    doc = parser_nlp("The  fan\nis\t noisy. ")
    assert [(label, " ".join(text.split())) for label, text in phrases(doc)] == FAN_PHRASES


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_awkward_text(parser_nlp, factory, text):
    doc = parser_nlp(text)
    assert doc.text == text
    assert_has_trees(doc, factory)


def test_given_words_are_kept(parser_nlp, factory):
    words = ["New York", "<pad>", "</s>", "(", "a\tb", "#", "\u2581", "\u2581"]
    doc = parser_nlp(Doc(parser_nlp.vocab, words=words))
    assert [token.text for token in doc] == words
    assert_has_trees(doc, factory)


@pytest.mark.parametrize("texts", [["", "   ", "\n", FAN], ["", ""]])
def test_nothing_to_read(parser_nlp, texts):
    found = [(doc.text, phrases(doc)) for doc in parser_nlp.pipe(texts)]
    assert found == [(text, FAN_PHRASES if text == FAN else []) for text in texts]


def test_results_do_not_depend_on_the_batch(parser_nlp):
    assert [syntax(doc) for doc in parser_nlp.pipe(TEXTS)] == [syntax(parser_nlp(text)) for text in TEXTS]


@pytest.mark.parametrize(("batch_words", "passes"), [(1000, 1), (10, 3)])
def test_sentences_of_several_docs_share_a_pass(factory, settings, batch_words, passes):
    nlp = spacy.blank("en")
    component = nlp.add_pipe(factory, config={**settings, "batch_words": batch_words})
    parser = component.checkpoints["constituency"].load()
    last_layer = parser.f_label if factory == "absa_benepar" else parser.model.label_attn
    calls = []
    last_layer.register_forward_hook(lambda *_: calls.append(1))
    assert [phrases(doc) for doc in nlp.pipe([FAN] * 6)] == [FAN_PHRASES] * 6
    assert len(calls) == passes


def test_docs_can_be_saved(parser_nlp):
    doc = parser_nlp(f"{FAN} {CONTRAST}")
    vocab = spacy.blank("en").vocab
    [from_bin] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab)
    assert syntax(from_bin) == syntax(Doc(vocab).from_bytes(doc.to_bytes())) == syntax(doc)
    assert not doc.user_data


def test_a_saved_pipeline_holds_its_models(parser_nlp, factory, settings, tmp_path):
    originals = tmp_path / "originals"
    originals.mkdir()
    for key, path in settings.items():
        (shutil.copytree if Path(path).is_dir() else shutil.copy)(path, originals / key)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={key: str(originals / key) for key in settings})
    nlp.to_disk(tmp_path / "saved")
    nlp.to_disk(tmp_path / "saved")  # over an earlier copy, as `spacy train` does
    shutil.rmtree(originals)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")  # over the copy in use
    assert syntax(spacy.load(tmp_path / "saved")(CONTRAST)) == syntax(parser_nlp(CONTRAST))


def test_a_used_pipeline_can_be_pickled_for_a_spawned_worker(parser_nlp):
    expected = syntax(parser_nlp(CONTRAST))
    copy, _ = pickle.loads(pickle.dumps((parser_nlp, Underscore.get_state())))  # what spaCy sends a worker
    assert syntax(copy(CONTRAST)) == expected


def test_several_processes(parser_nlp):
    expected = [syntax(parser_nlp(text)) for text in TEXTS]
    assert [syntax(doc) for doc in parser_nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected


def test_the_process_is_left_as_it_was(factory, settings, monkeypatch, capfd):
    from transformers import PreTrainedTokenizerFast

    monkeypatch.setattr(logging.root, "handlers", [])
    random_state, methods = torch.get_rng_state(), dir(PreTrainedTokenizerFast)
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=settings)
    capfd.readouterr()
    with torch.inference_mode():
        assert phrases(nlp(FAN)) == FAN_PHRASES
    assert torch.equal(torch.get_rng_state(), random_state)
    assert dir(PreTrainedTokenizerFast) == methods
    assert logging.root.handlers == []
    assert capfd.readouterr() == ("", "")


def test_after_en_core_web_sm(english, factory, settings):
    text = f"{FAN} the food is great the service is dreadful"
    before = english(text)
    english.add_pipe(factory, config=settings)
    doc = english(text)
    assert [token.tag_ for token in doc] == [token.tag_ for token in before]
    assert [sent.text for sent in doc.sents] == [sent.text for sent in before.sents]
    assert phrases(doc)[:4] == FAN_PHRASES
    assert_has_trees(doc, factory)


def test_a_missing_extra_gives_the_command(factory, monkeypatch):
    extra = factory.removeprefix("absa_")
    monkeypatch.setitem(sys.modules, extra, None)  # Python's own mark for a module that cannot be imported
    with pytest.raises(ImportError, match=rf'pip install "absa-bisyn\[{extra}\]"'):
        spacy.blank("en").add_pipe(factory)


def test_a_handler_that_skips_docs_does_not_hide_a_missing_model(factory, settings, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=dict.fromkeys(settings, str(tmp_path / "absent")))
    nlp.set_error_handler(ignore_error)
    with pytest.raises(FileNotFoundError, match="absent' is neither a path nor"):
        list(nlp.pipe([FAN]))


def test_the_factories_do_not_import_the_libraries():
    code = (
        "import sys, spacy_absa.syntax.benepar_component, spacy_absa.syntax.supar_component;"
        "print({'benepar', 'supar', 'torch_struct'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.gpu
def test_the_gpu_is_used_when_spacy_uses_it(parser_nlp, factory, settings):
    expected = syntax(parser_nlp(CONTRAST))
    if not torch.cuda.is_available() or not spacy.prefer_gpu():
        pytest.skip("needs a CUDA device and CuPy")
    try:
        nlp = spacy.blank("en")
        component = nlp.add_pipe(factory, config=settings)
        assert syntax(nlp(CONTRAST)) == expected
        parser = component.checkpoints["constituency"].load()
        assert next(getattr(parser, "model", parser).parameters()).is_cuda
    finally:
        spacy.require_cpu()
