"""Low-rank adapters on a pretrained encoder."""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
import transformers
from support import toys
from support.results import assert_same, polarities

from spacy_absa.encoder.adapters import AdaptedLinear
from spacy_absa.encoder.model import (
    build_adapted_transformer,
    build_adapted_transformer_v2,
    build_transformer,
)
from spacy_absa.structure.sentences import split_sentences
from spacy_absa.tuning.finetune import finetune
from spacy_absa.tuning.pack import pack

ADAPTED = {"@architectures": "spacy-absa.AdaptedTransformer.v1", "rank": 4}
TEXTS = [toys.PAPER, "The fan is noisy."]


@pytest.fixture(scope="module")
def trained(tiny_transformer):
    nlp = toys.all_stages(toys.transformer(tiny_transformer, retention=1.0, **ADAPTED))
    toys.train(nlp, toys.raw_examples(nlp), steps=70)
    return nlp


@pytest.fixture(scope="module")
def saved(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted")
    trained.to_disk(folder)
    return folder


def load_with(folder, encoder):
    return spacy.load(folder, config={"components.absa_encoder.model.name": str(encoder)})


def test_the_merged_layer_equals_the_sum_and_unmerges_to_the_original():
    torch.manual_seed(0)
    base, inputs = torch.nn.Linear(6, 5), torch.randn(3, 6)
    original, plain = base.weight.clone(), base(inputs)
    layer = AdaptedLinear(base, rank=2)
    torch.nn.init.normal_(layer.up)
    apart = layer(inputs)
    assert not torch.allclose(apart, plain, atol=0.1)
    torch.testing.assert_close(layer.eval().eval().base(inputs), apart)
    torch.testing.assert_close(layer(inputs), apart)
    torch.testing.assert_close(layer.train().base.weight, original)


def test_new_adapters_change_nothing(blank, tiny_transformer):
    sentences = split_sentences(blank(toys.PAPER))
    adapted, plain = (
        build(tiny_transformer).initialize().predict(sentences)
        for build in (build_adapted_transformer, build_transformer)
    )
    np.testing.assert_allclose(adapted, plain, atol=1e-6)


def test_frozen_layers_get_no_adapters(tiny_transformer):
    [network] = toys.networks(build_adapted_transformer(tiny_transformer, frozen_layers=1).initialize())
    trained = [name for name, each in network.named_parameters() if each.requires_grad]
    assert [".layer.1." in name for name in trained] == [True] * 12
    with pytest.raises(ValueError, match="frozen_layers is 2, and must be from 0 to 1"):
        build_adapted_transformer(tiny_transformer, frozen_layers=2).initialize()


@pytest.mark.parametrize("threads", [1, 3])
def test_training_in_int8_gives_nearly_the_gradients_of_fp32(blank, tiny_transformer, threads, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    sentences = [sentence for text in TEXTS for sentence in split_sentences(blank(text))]
    gradients, predictions = [], []
    for int8 in (False, True):
        torch.manual_seed(0)
        encoder = build_adapted_transformer_v2(tiny_transformer, mixed_precision=False, int8_training=int8)
        vectors, backprop = encoder.initialize().begin_update(sentences)
        backprop(np.random.default_rng(0).normal(size=vectors.shape).astype(np.float32))
        [network] = toys.networks(encoder)
        gradients.append(
            torch.cat([each.grad.flatten() for each in network.parameters() if each.requires_grad])
        )
        predictions.append(pickle.loads(pickle.dumps(encoder)).predict(sentences))
    exact, rounded = gradients
    assert 0 < (exact - rounded).norm() / exact.norm() < 0.05
    assert np.array_equal(*predictions)


def test_every_adapter_learns_and_nothing_else_of_the_encoder(trained, tiny_transformer):
    assert [label for _, label in polarities(trained(toys.PAPER))] == ["positive", "negative", "negative"]
    [network] = toys.networks(trained.get_pipe("absa_encoder").model)
    weights = {
        name.replace(".base.", "."): each for name, each in network.train().transformer.state_dict().items()
    }
    for name, original in transformers.AutoModel.from_pretrained(tiny_transformer).state_dict().items():
        if not name.startswith("pooler"):
            torch.testing.assert_close(weights[name], original)
    assert [bool(each.any()) for name, each in weights.items() if name.endswith(".up")] == [True] * 12


def test_only_the_adapters_are_saved_and_they_load_from_any_copy(trained, saved, tiny_transformer, tmp_path):
    whole = Path(tiny_transformer) / "model.safetensors"
    assert (saved / "absa_encoder" / "model").stat().st_size < whole.stat().st_size / 4
    copy = shutil.copytree(tiny_transformer, tmp_path / "copy")
    for nlp in (spacy.load(saved), load_with(saved, copy)):
        assert_same(nlp.pipe(TEXTS), trained.pipe(TEXTS))
    assert (copy / whole.name).read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("training", [False, True])
def test_pickling_and_loading_again_merge_the_adapters_once(saved, training):
    nlp = spacy.load(saved)
    expected = list(nlp.pipe(TEXTS))
    [network] = toys.networks(nlp.get_pipe("absa_encoder").model)
    network.train(training).load_state_dict(network.state_dict())
    assert_same(pickle.loads(pickle.dumps(nlp)).pipe(TEXTS), expected)


@pytest.mark.parametrize("part", ["weights", "vocabulary"])
def test_another_encoder_is_refused(saved, tiny_transformer, tmp_path, part):
    copy = shutil.copytree(tiny_transformer, tmp_path / "copy")
    if part == "weights":
        model = transformers.AutoModel.from_pretrained(tiny_transformer)
        model.get_input_embeddings().weight.data[-1, -1] += 0.01
        model.save_pretrained(copy)
    else:
        path = copy / "tokenizer.json"
        path.write_text(path.read_text().replace('"soup"', '"stew"'))
    with pytest.raises(ValueError, match="copy is not the encoder that these adapters were trained on"):
        load_with(saved, copy)


def test_without_network_or_a_copy_the_message_says_what_to_download(saved, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(OSError, match="hf download some/encoder --local-dir FOLDER"):
        load_with(saved, "some/encoder")


def test_a_folder_without_a_tokenizer_is_refused(tiny_transformer, tmp_path):
    copy = shutil.copytree(tiny_transformer, tmp_path / "copy", ignore=shutil.ignore_patterns("tok*", "voc*"))
    with pytest.raises(OSError, match="copy has no tokenizer files"):
        build_transformer(str(copy)).initialize()


def test_a_packed_pipeline_can_be_fine_tuned(trained, saved, tmp_path):
    pack(saved, tmp_path / "packed")
    nlp = spacy.load(tmp_path / "packed")
    assert polarities(nlp(toys.PAPER)) == polarities(trained(toys.PAPER))
    docs = [toys.mark(nlp.make_doc(f"The {term} is noisy."), [(1, 2, term)]) for term in ("fan", "soup")]
    finetune(nlp, docs * 4, docs, epochs=25, learn_rate=0.005)
    tuned = toys.reloaded(nlp, tmp_path / "tuned")
    assert [polarities(tuned(doc.text)) for doc in docs] == [[("fan", "fan")], [("soup", "soup")]]
