"""Choosing a device, and the GPU against the CPU."""

import pytest
import spacy
import torch
from support import toys
from support.gpu import TOLERANCE, on_gpu
from support.results import assert_same, polarities
from thinc.api import get_current_ops

from spacy_absa.devices import use_gpu


def test_minus_one_leaves_the_cpu_in_use():
    use_gpu(-1)
    assert get_current_ops().device_type == "cpu"


def test_a_missing_gpu_says_what_it_takes(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ValueError, match=r"no GPU is usable.*CuPy.*--gpu-id"):
        use_gpu(0)


def devices(nlp):
    networks = (network for _, component in nlp.pipeline for network in toys.networks(component.model))
    return {parameter.device.type for network in networks for parameter in network.parameters()}


@pytest.mark.gpu
def test_an_id_past_the_last_gpu_is_refused():
    with pytest.raises(ValueError, match="the highest id is"):
        use_gpu(torch.cuda.device_count())


@pytest.mark.gpu
def test_the_shipped_pipeline_agrees_with_the_cpu(nlp):
    texts = [toys.PAPER, "", "The fan is noisy.\nThe battery life is superb."]
    expected = list(nlp.pipe(texts))
    with on_gpu():
        loaded = spacy.load("absa_bisyn")
        assert devices(loaded) == {"cuda"}
        assert_same(loaded.pipe(texts), expected, TOLERANCE)


@pytest.mark.gpu
def test_the_losses_agree_with_the_cpu(tiny_path):
    def losses():
        nlp = spacy.load(tiny_path)
        examples = toys.parsed_examples(nlp)
        for example in examples:  # wrong answers, so that the losses are not all near zero
            toys.mark(example.reference, [(0, 1, "negative")])
        return nlp.update(examples, sgd=False)

    expected = losses()
    with on_gpu():
        assert losses() == pytest.approx(expected, rel=0.02, abs=TOLERANCE)


@pytest.mark.gpu
@pytest.mark.parametrize("mixed_precision", [False, True])
@pytest.mark.parametrize("form", ["shared", "pair"])
def test_what_is_trained_on_the_gpu_runs_on_the_cpu(tiny_transformer, tmp_path, form, mixed_precision):
    encoder = toys.transformer(tiny_transformer, mixed_precision=mixed_precision)
    pairs = {"@architectures": "spacy-absa.PairContext.v1", "encoder": encoder, "term_encoder": encoder}
    with on_gpu():
        if form == "shared":
            nlp = toys.all_stages({**encoder, "retention": 1.0}, mixed_precision=mixed_precision)
        else:
            nlp = toys.one_stage("absa_polarity", pairs, mixed_precision=mixed_precision)
        toys.train(nlp, toys.parsed_examples(nlp), steps=80)
        assert devices(nlp) == {"cuda"}
        docs = list(nlp.pipe(toys.given_docs(nlp.vocab)))
        nlp.to_disk(tmp_path)
    assert list(map(polarities, docs)) == list(map(polarities, toys.gold_docs(nlp.vocab)))
    loaded = spacy.load(tmp_path)
    assert devices(loaded) == {"cpu"}
    assert_same(loaded.pipe(toys.given_docs(loaded.vocab)), docs, TOLERANCE)
