"""Prediction through ONNX Runtime, in fp32 and in int8."""

import pickle
import random

import numpy as np
import pytest
import torch
from thinc.api import Adam

from spacy_absa.devices import has_signed_int8_products
from spacy_absa.encoder.model import build_adapted_transformer_v2, build_transformer, build_transformer_v2
from spacy_absa.layers.bridge import shim_of
from spacy_absa.structure.sentences import split_sentences

either_precision = pytest.mark.parametrize("int8", [False, True])


@pytest.fixture
def sentences(blank):
    rng = random.Random(0)
    words = ["the", "food", "is", "great", "but", "service", "was", "dreadful", "and", "unbelievably", "slow"]
    texts = [" ".join(rng.choices(words, k=rng.choice([1, 2, 7, 7, 30, 90]))) for _ in range(40)]
    return [split_sentences(blank(text))[0] for text in texts]


@pytest.fixture(params=[build_transformer_v2, build_adapted_transformer_v2])
def build(request, tiny_transformer):
    return lambda **settings: request.param(tiny_transformer, **settings).initialize()


def test_fp32_gives_the_vectors_of_torch(build, sentences, monkeypatch):
    encoder = build(layers=[0, 1, -1])
    network = shim_of(encoder.layers[0]).network
    assert network.predicts_in_runtime
    in_runtime = encoder.predict(sentences)
    monkeypatch.setattr(type(network), "predicts_in_runtime", False)
    assert np.abs(in_runtime - encoder.predict(sentences)).max() < 1e-4


@pytest.mark.parametrize("signed", sorted({False, has_signed_int8_products()}))
def test_int8_is_close_to_fp32_with_each_product_that_the_cpu_has(build, sentences, signed, monkeypatch):
    monkeypatch.setattr("spacy_absa.layers.runtime.has_signed_int8_products", lambda: signed)
    exact, rounded = (build(layers=[0, 1, -1], int8=each).predict(sentences) for each in (False, True))
    assert 0 < np.abs(exact - rounded).max() < 0.05


def test_weights_of_7_bits_are_coarser_and_need_no_vnni(build, sentences, monkeypatch):
    monkeypatch.setattr("spacy_absa.layers.runtime.has_signed_int8_products", lambda: False)
    exact = build().predict(sentences)
    fine, coarse = (
        np.abs(build(int8=True, coarse_int8=each).predict(sentences) - exact) for each in (False, True)
    )
    assert fine.mean() < coarse.mean() < 2 * fine.mean()


def test_earlier_settings_keep_fp32(tiny_transformer, build):
    earlier = build_transformer(tiny_transformer, bfloat16=True).initialize()
    for encoder in earlier, build(int8=True, bfloat16=False):
        assert not shim_of(encoder.layers[0]).network.predicts_in_int8


def test_not_one_bit_of_int8_depends_on_the_batch_or_on_pickling(sentences):
    encoder = build_transformer_v2(int8=True).initialize()
    together = encoder.predict(sentences)
    copy = pickle.loads(pickle.dumps(encoder))
    assert np.array_equal(together, np.concatenate([copy.predict([each]) for each in sentences]))


def test_not_one_bit_depends_on_the_number_of_threads(build, sentences, monkeypatch):
    encoder, results = build(int8=True), []
    for threads in 1, 3:
        monkeypatch.setattr(torch, "get_num_threads", lambda threads=threads: threads)
        results.append(encoder.predict(sentences))
    assert np.array_equal(*results)


@either_precision
def test_a_prediction_follows_each_update(build, sentences, int8):
    encoder = build(int8=int8, mixed_precision=False)
    vectors, backprop = encoder.begin_update(sentences)
    backprop(np.random.default_rng(0).normal(size=vectors.shape).astype(np.float32))
    before = encoder.predict(sentences)
    encoder.finish_update(Adam(0.1))
    after = encoder.predict(sentences)
    assert np.abs(after - before).max() > 0.01
    assert np.abs(after - build(int8=int8).from_bytes(encoder.to_bytes()).predict(sentences)).max() < 0.01


@either_precision
def test_a_prediction_follows_weights_that_are_loaded_in_place(build, sentences, int8):
    encoder = build(int8=int8)
    before = encoder.predict(sentences)
    own = shim_of(encoder.layers[0]).network
    own.load_state_dict(
        {name: tensor + 0.1 if ".layer." in name else tensor for name, tensor in own.state_dict().items()}
    )
    fresh = pickle.loads(pickle.dumps(encoder))
    assert not np.array_equal(encoder.predict(sentences), before)
    assert np.array_equal(encoder.predict(sentences), fresh.predict(sentences))
