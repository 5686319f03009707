"""Prediction in bf16. Where the processor lacks those instructions, oneDNN emulates them if it can."""

import pickle
import random

import numpy as np
import pytest
import torch
from thinc.api import Adam

from spacy_absa.encoder import network
from spacy_absa.encoder.model import build_adapted_transformer, build_transformer
from spacy_absa.layers.bridge import shim_of
from spacy_absa.structure.sentences import split_sentences

needs_bfloat16 = pytest.mark.skipif(
    not torch.ops.mkldnn._is_mkldnn_bf16_supported(), reason="oneDNN has no bf16 on this processor"
)


@pytest.fixture
def sentences(blank):
    rng = random.Random(0)
    words = ["the", "food", "is", "great", "but", "service", "was", "dreadful", "and", "unbelievably", "slow"]
    texts = [" ".join(rng.choices(words, k=rng.choice([1, 2, 7, 7, 30, 90]))) for _ in range(40)]
    return [split_sentences(blank(text))[0] for text in texts]


@pytest.fixture(params=[build_transformer, build_adapted_transformer])
def build(request, tiny_transformer, monkeypatch):
    monkeypatch.setattr(network, "has_fast_bfloat16", lambda device: True)
    return lambda **settings: request.param(tiny_transformer, **settings).initialize()


@needs_bfloat16
def test_the_vectors_are_rounded_and_close_to_those_of_fp32(build, sentences):
    exact, rounded = (build(layers=[0, 1, -1], bfloat16=each).predict(sentences) for each in (False, True))
    assert 0 < np.abs(exact - rounded).max() < 0.05


@needs_bfloat16
def test_not_one_bit_depends_on_the_batch_or_on_pickling(sentences, monkeypatch):
    monkeypatch.setattr(network, "has_fast_bfloat16", lambda device: True)
    encoder = build_transformer(bfloat16=True).initialize()
    together = encoder.predict(sentences)
    copy = pickle.loads(pickle.dumps(encoder))
    assert np.array_equal(together, np.concatenate([copy.predict([each]) for each in sentences]))


@needs_bfloat16
def test_a_prediction_follows_each_update(build, sentences):
    encoder = build(bfloat16=True, mixed_precision=False)
    vectors, backprop = encoder.begin_update(sentences)
    backprop(np.random.default_rng(0).normal(size=vectors.shape).astype(np.float32))
    before = encoder.predict(sentences)
    encoder.finish_update(Adam(0.1))
    after = encoder.predict(sentences)
    assert np.abs(after - before).max() > 0.01
    assert np.abs(after - build(bfloat16=True).from_bytes(encoder.to_bytes()).predict(sentences)).max() < 0.01


def test_a_processor_without_bf16_predicts_in_fp32(build, sentences, monkeypatch):
    monkeypatch.setattr(network, "has_fast_bfloat16", lambda device: False)
    assert np.array_equal(build(bfloat16=True).predict(sentences), build().predict(sentences))


@needs_bfloat16
def test_a_prediction_follows_weights_that_are_loaded_in_place(build, sentences):
    encoder = build(bfloat16=True)
    before = encoder.predict(sentences)
    own = shim_of(encoder.layers[0]).network
    own.load_state_dict(
        {name: tensor + 0.1 if ".layer." in name else tensor for name, tensor in own.state_dict().items()}
    )
    fresh = pickle.loads(pickle.dumps(encoder))
    assert not np.array_equal(encoder.predict(sentences), before)
    assert np.array_equal(encoder.predict(sentences), fresh.predict(sentences))
