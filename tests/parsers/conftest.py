"""Tiny models, trained by benepar and SuPar themselves until they know the test treebank by heart."""

import logging
import string
import warnings
from types import SimpleNamespace

import pytest
import spacy
import torch
from parsers.treebank import TREEBANK

from spacy_absa.syntax import supar_component  # noqa: F401
from spacy_absa.syntax.benepar_component import legacy_tokenizers

BENEPAR_SETTINGS = {
    "use_pretrained": False,
    "use_chars_lstm": False,
    "use_encoder": False,
    "predict_tags": False,
    "force_root_constituent": True,
    "d_model": 32,
    "d_label_hidden": 32,
}
SUPAR_SETTINGS = {
    "encoder": "lstm",
    "feat": ["char"],
    "embed": None,
    "min_freq": 1,
    "build": True,
    "checkpoint": False,
    **dict.fromkeys(["n_embed", "n_pretrained", "n_feat_embed", "n_char_embed", "n_char_hidden"], 16),
    **dict.fromkeys(["n_lstm_hidden", "n_span_mlp", "n_label_mlp", "n_arc_mlp", "n_rel_mlp"], 24),
    **dict.fromkeys(["embed_dropout", "encoder_dropout", "mlp_dropout"], 0.0),
    "n_lstm_layers": 1,
    **{"lr": 0.02, "mu": 0.9, "nu": 0.9, "eps": 1e-12, "weight_decay": 0, "decay": 1, "decay_steps": 1},
    **{"epochs": 40, "buckets": 1, "punct": True, "verbose": False},
    "delete": {"TOP"},
}


def gold_trees():
    from nltk import Tree

    return [Tree.fromstring(f"(TOP {tree})") for tree, _, _ in TREEBANK]


def build_benepar(char_vocab=None, **settings):
    from benepar.decode_chart import ChartDecoder
    from benepar.nkutil import HParams
    from benepar.parse_chart import ChartParser

    labels = ChartDecoder.build_vocab(gold_trees())
    with legacy_tokenizers():
        return ChartParser({}, labels, char_vocab, HParams(**{**BENEPAR_SETTINGS, **settings}))


def export_benepar(parser, folder, weights):
    parser.pretrained_model.config.benepar = parser.config
    parser.pretrained_model.config.save_pretrained(folder)
    parser.retokenizer.tokenizer.save_pretrained(folder)
    torch.save(weights, folder / "benepar_model.bin")
    return folder


@pytest.fixture(scope="session")
def benepar_model(tmp_path_factory):
    """A folder laid out like benepar_en3, with the same tokenizer and a far smaller T5."""
    pytest.importorskip("benepar")
    from benepar.ptb_unescape import guess_space_after
    from transformers import AutoTokenizer, T5Config, T5Model

    torch.manual_seed(0)
    encoder, folder = tmp_path_factory.mktemp("t5"), tmp_path_factory.mktemp("benepar")
    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    tokenizer.save_pretrained(encoder)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    T5Model(T5Config(vocab_size=len(tokenizer), dropout_rate=0.0, **sizes)).save_pretrained(encoder)
    parser = build_benepar(use_pretrained=True, pretrained_model=str(encoder))

    examples = [
        SimpleNamespace(words=tree.leaves(), space_after=guess_space_after(tree.leaves()), tree=tree)
        for tree in gold_trees()
    ]
    [(_, batch)] = parser.encode_and_collate_subbatches(examples, subbatch_max_tokens=1000)
    optimizer = torch.optim.Adam(parser.parameters(), lr=0.02)
    for _ in range(300):
        with warnings.catch_warnings(action="ignore"):
            loss = parser.compute_loss(batch)
        if loss.item() < 1e-3:
            break
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

    return export_benepar(parser, folder, parser.state_dict())


@pytest.fixture(scope="session", params=["bert", "xlm-roberta"])
def old_benepar_model(request, tiny_transformer, tmp_path_factory):
    """An untrained model with the `position_ids` that transformers stored when benepar's were published."""
    pytest.importorskip("benepar")
    from transformers import XLMRobertaConfig, XLMRobertaModel, XLMRobertaTokenizer

    encoder = tiny_transformer
    if request.param == "xlm-roberta":
        encoder = str(tmp_path_factory.mktemp("xlmr"))
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "\u2581", *string.ascii_letters, ".", "<mask>"]
        XLMRobertaTokenizer(vocab=[(piece, 0.0) for piece in pieces]).save_pretrained(encoder)
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
        XLMRobertaModel(XLMRobertaConfig(vocab_size=len(pieces), **sizes)).save_pretrained(encoder)
    parser = build_benepar(use_pretrained=True, pretrained_model=encoder)
    positions = {"pretrained_model.embeddings.position_ids": torch.arange(256)[None]}
    return export_benepar(parser, tmp_path_factory.mktemp("benepar"), parser.state_dict() | positions)


@pytest.fixture(scope="session")
def short_benepar_model(tmp_path_factory):
    """An untrained single-file checkpoint that reads characters and refuses more than six words."""
    pytest.importorskip("benepar")
    parser = build_benepar(
        {chr(code): code for code in range(256)},
        use_chars_lstm=True,
        use_encoder=True,
        encoder_max_len=8,
        **dict.fromkeys(["d_char_emb", "d_kv", "d_ff"], 8),
        **dict.fromkeys(["num_layers", "num_heads"], 1),
        **{
            f"{name}_dropout": 0.0
            for name in ["char_lstm_input", "morpho_emb", "relu", "residual", "attention"]
        },
    )
    path = tmp_path_factory.mktemp("benepar") / "short.pt"
    torch.save({"config": parser.config, "state_dict": parser.state_dict()}, path)
    return path


def train_supar(parser_class, folder, text, **settings):
    data = folder / "treebank"
    data.write_text(text)
    files = {"path": str(folder / "model"), **dict.fromkeys(["train", "dev", "test"], str(data))}
    settings = {**SUPAR_SETTINGS, **files, **settings}
    torch.manual_seed(0)
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
        # Training ends by reading its best checkpoint back, and it sets up the root logger.
        patch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
        patch.setattr(logging.root, "handlers", [])
        parser_class.build(**settings).train(**settings)
    return files["path"]


def conll():
    lines = []
    for tree, (_, heads, labels) in zip(gold_trees(), TREEBANK, strict=True):
        rows = enumerate(zip(tree.pos(), heads, labels.split(), strict=True), 1)
        lines += [
            f"{i}\t{word}\t_\t{tag}\t_\t_\t{head}\t{dep}\t_\t_\n" for i, ((word, tag), head, dep) in rows
        ]
        lines.append("\n")
    return "".join(lines)


@pytest.fixture(scope="session")
def supar_models(tmp_path_factory):
    """The two architectures of crf-con-en and biaffine-dep-en, under absa_supar's names for them."""
    supar = pytest.importorskip("supar")
    trees = "".join(f"(TOP {tree})\n" for tree, _, _ in TREEBANK)
    return {
        "constituency": train_supar(supar.CRFConstituencyParser, tmp_path_factory.mktemp("con"), trees),
        "dependency": train_supar(supar.BiaffineDependencyParser, tmp_path_factory.mktemp("dep"), conll()),
    }


@pytest.fixture(scope="session")
def supar_model_with_tags(tmp_path_factory):
    supar = pytest.importorskip("supar")
    folder = tmp_path_factory.mktemp("tags")
    return train_supar(supar.BiaffineDependencyParser, folder, conll(), feat=["tag"], epochs=3)


@pytest.fixture(scope="session", params=["absa_benepar", "absa_supar"])
def factory(request):
    return request.param


@pytest.fixture(scope="session")
def settings(factory, request):
    if factory == "absa_benepar":
        return {"model": str(request.getfixturevalue("benepar_model"))}
    return request.getfixturevalue("supar_models")


@pytest.fixture(scope="session")
def parser_nlp(factory, settings):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=settings)
    return nlp


@pytest.fixture
def english():
    """A fresh en_core_web_sm, which tests/install_en_core_web_sm.sh installs."""
    return pytest.importorskip("en_core_web_sm").load(exclude=["ner", "lemmatizer"])
