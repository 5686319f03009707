"""Choosing a device, and the GPU against the CPU."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from support import toys
from support.gpu import TOLERANCE, on_gpu
from support.results import assert_same, polarities
from thinc.api import NumpyOps, get_current_ops

from spacy_absa.devices import use_gpu
from spacy_absa.layers import bridge
from spacy_absa.syntax.network import BiLSTM


def test_minus_one_leaves_the_cpu_in_use():
    use_gpu(-1)
    assert get_current_ops().device_type == "cpu"


def test_a_missing_gpu_says_what_it_takes(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ValueError, match=r"no GPU is usable.*CuPy.*--gpu-id"):
        use_gpu(0)


def in_another_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.mark.parametrize("call", ["call", "pipe", "update"])
def test_another_thread_runs_a_stage_on_the_stages_backend_and_keeps_its_own(tiny_transformer, call):
    nlp = toys.one_stage("absa_terms", toys.transformer(tiny_transformer))
    examples = toys.raw_examples(nlp)
    nlp.initialize(lambda: examples)
    model, seen = nlp.get_pipe("absa_terms").model, set()
    model.ops = NumpyOps()  # stands for the GPU's
    [head] = toys.networks(model.get_ref("head"))
    head.output.register_forward_pre_hook(lambda *_: seen.add(get_current_ops()))
    calls = {
        "call": lambda: nlp(toys.PAPER),
        "pipe": lambda: next(nlp.pipe([toys.PAPER] * 2)),
        "update": lambda: nlp.update(examples),
    }
    before, _, after = in_another_thread(lambda: (get_current_ops(), calls[call](), get_current_ops()))
    assert seen == {model.ops}
    assert after is before is not model.ops


def test_a_network_is_built_on_the_device_that_its_layer_was_made_for(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bridge, "get_torch_default_device", lambda: torch.device("meta"))
        shim = bridge.shim_of(bridge.torch_layer("linear", torch.nn.Linear))
    in_another_thread(lambda: shim.create(in_features=2, out_features=2))
    assert shim.device.type == "meta"


def test_the_lstm_is_kept_out_of_cudas_autocast():
    network, seen = BiLSTM(width=4, depth=1, dropout=0.0), []
    for layer in (*network.forwards, *network.backwards, *network.norms):
        layer.register_forward_pre_hook(lambda *_: seen.append(torch.is_autocast_enabled("cuda")))
    torch.set_autocast_enabled("cuda", True)
    try:
        network(torch.ones(1, 3, 4), torch.tensor([3]))
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert seen == [False, False, True]


@pytest.mark.filterwarnings("ignore:.*CUDA is not available")
@pytest.mark.parametrize(("device", "fused"), [("cpu", False), ("cuda", True)])
def test_bfloat16_training_avoids_the_slow_attention_kernels(device, fused):
    kernels = torch.backends.cuda
    with bridge._bfloat16(torch.device(device)):
        assert kernels.flash_sdp_enabled() == kernels.mem_efficient_sdp_enabled() == fused
        assert not kernels.cudnn_sdp_enabled()
    assert kernels.cudnn_sdp_enabled()


def devices(nlp):
    networks = (network for _, component in nlp.pipeline for network in toys.networks(component.model))
    return {parameter.device.type for network in networks for parameter in network.parameters()}


@pytest.mark.gpu
def test_an_id_past_the_last_gpu_is_refused():
    with pytest.raises(ValueError, match="the highest id is"):
        use_gpu(torch.cuda.device_count())


@pytest.mark.gpu
def test_the_shipped_pipeline_agrees_with_the_cpu():
    texts = [toys.PAPER, "", "The fan is noisy.\nThe battery life is superb."]
    in_fp32 = spacy.load("absa_bisyn", config={"components.absa_encoder.model.int8": False})  # as a GPU is
    expected = list(in_fp32.pipe(texts))
    with on_gpu():
        loaded = spacy.load("absa_bisyn")
        assert devices(loaded) == {"cuda"}
        assert_same(loaded.pipe(texts), expected, TOLERANCE)
        assert_same(in_another_thread(lambda: list(loaded.pipe(texts))), expected, TOLERANCE)
        in_another_thread(lambda: loaded.get_pipe("absa_categories").set_seeds("hotels"))
        assert devices(loaded) == {"cuda"}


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
