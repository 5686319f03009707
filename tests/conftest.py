"""What all the tests share: the shipped pipeline, a tiny transformer, and what may be skipped."""

import importlib
import string

import pytest
import spacy
import torch
from fixtures.make_assets import make_assets
from support import toys
from thinc.compat import has_cupy_gpu
from typer.testing import CliRunner

from spacy_absa.cli import app

# Any other word is read letter by letter.
WHOLE_WORDS = (
    "the a is are was and but food service environment great dreadful fan noisy try ribs battery life lasts "
    "we ordered soup screen superb"
)


def pytest_addoption(parser):
    parser.addoption("--require-extras", action="store_true", help="fail where a missing package would skip")


def pytest_configure(config):
    if config.getoption("--require-extras"):
        patch = pytest.MonkeyPatch()
        patch.setattr(pytest, "importorskip", lambda name, *_, **__: importlib.import_module(name))
        config.add_cleanup(patch.undo)


def pytest_collection_modifyitems(items):
    on_gpu = [item for item in items if item.get_closest_marker("gpu")]
    if on_gpu and not (has_cupy_gpu and torch.cuda.is_available()):
        for item in on_gpu:
            item.add_marker(pytest.mark.skip(reason="needs a CUDA device and CuPy"))


@pytest.fixture(scope="session")
def nlp():
    """The shipped pipeline. A test that changes it must load its own."""
    return spacy.load("absa_bisyn")


@pytest.fixture(scope="session")
def tiny_transformer(tmp_path_factory):
    """The path of an untrained BERT, for the `name` of spacy-absa.Transformer.v1. It needs no hub."""
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WHOLE_WORDS.split(), *letters]
    pieces += [*string.punctuation, *(f"##{letter}" for letter in letters)]
    vocab = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    config = BertConfig(
        vocab_size=len(vocab),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=256,
        hidden_dropout_prob=0.0,
        initializer_range=0.1,  # so that a word's vector depends on its neighbours from the start
    )
    folder = tmp_path_factory.mktemp("tiny_transformer")
    BertTokenizer(vocab=vocab).save_pretrained(folder)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def made_assets(tmp_path_factory):
    """Small files in each corpus's format. A test that changes them must make its own."""
    folder = tmp_path_factory.mktemp("assets")
    make_assets(folder)
    return folder


@pytest.fixture(scope="session")
def made_corpus(made_assets, tmp_path_factory):
    from spacy_absa.corpus.prepare.convert import convert

    folder = tmp_path_factory.mktemp("corpus")
    convert(made_assets, folder, verify=False)
    return folder


@pytest.fixture(scope="session")
def brief_training(made_corpus, tiny_transformer):
    """Overrides that make a config of the paper's train in seconds."""
    return {
        "paths.corpus": str(made_corpus),
        "paths.encoder": tiny_transformer,
        "training.max_steps": 2,
        "training.eval_frequency": 2,
    }


@pytest.fixture(scope="session")
def tiny_nlp(tiny_transformer):
    """The three stages on a shared encoder, trained until they know the toy corpus."""
    nlp = toys.all_stages(toys.transformer(tiny_transformer, layers=[-2, -1], retention=1.0))
    toys.train(nlp, toys.raw_examples(nlp), steps=70)
    return nlp


@pytest.fixture(scope="session")
def tiny_path(tiny_nlp, tmp_path_factory):
    path = tmp_path_factory.mktemp("tiny_nlp")
    tiny_nlp.to_disk(path)
    return path


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def absa():
    """Run a `spacy absa` command in this process and check its exit status."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
