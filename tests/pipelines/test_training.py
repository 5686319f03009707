"""The stages together on the shared encoder."""

import gc
import pickle
import weakref

import pytest
import spacy
import torch
from spacy.training import Example
from support import toys
from support.results import assert_same, opinions, polarities, trees
from thinc.api import SGD, Adam

from spacy_absa.encoder.network import TransformerNetwork

TOK2VEC = {
    "@architectures": "spacy-absa.Tok2VecEncoder.v1",
    "tok2vec": {
        "@architectures": "spacy.HashEmbedCNN.v2",
        **{"width": 32, "depth": 1, "embed_size": 200, "window_size": 1, "maxout_pieces": 2},
        **{"subword_features": False, "pretrained_vectors": None},
    },
}


def texts(nlp):
    return [doc.text for doc in toys.gold_docs(nlp.vocab)]


def weights(nlp, name):
    [network] = toys.networks(nlp.get_pipe(name).model)
    return torch.cat([each.detach().flatten() for each in network.parameters()])


@pytest.fixture
def untrained(tiny_transformer):
    nlp = toys.all_stages(toys.transformer(tiny_transformer))
    toys.train(nlp, toys.raw_examples(nlp), steps=0)
    return nlp


@pytest.fixture
def passes(monkeypatch):
    """The number of sentences in each pass of any transformer."""
    counts, pool = [], TransformerNetwork._pool  # which ends a pass in torch and in the runtime

    def counting(self, pieces, batch):
        counts.append(int(batch.is_summary.sum()))
        return pool(self, pieces, batch)

    monkeypatch.setattr(TransformerNetwork, "_pool", counting)
    return counts


def test_the_pipeline_overfits_from_raw_text(tiny_nlp):
    docs, gold = list(tiny_nlp.pipe(texts(tiny_nlp))), toys.gold_docs(tiny_nlp.vocab)
    for read in (trees, polarities, opinions):
        assert list(map(read, docs)) == list(map(read, gold))
    scores = tiny_nlp.evaluate(toys.raw_examples(tiny_nlp))
    keys = ["dep_las", "bracket_f", "term_f", "aspect_acc", "aspect_macro_f", "joint_f", "triplet_f"]
    assert {key: scores[key] for key in keys} == dict.fromkeys(keys, 1)


@pytest.mark.parametrize("route", ["disk", "bytes", "pickle"])
def test_a_saved_pipeline_gives_the_same_results(tiny_nlp, tiny_path, route):
    if route == "disk":
        # The transformer's own files are needed only to initialize.
        loaded = spacy.load(tiny_path, config={"components.absa_encoder.model.name": str(tiny_path / "gone")})
    elif route == "bytes":
        loaded = spacy.util.load_model_from_config(tiny_nlp.config).from_bytes(tiny_nlp.to_bytes())
    else:
        loaded = pickle.loads(pickle.dumps(tiny_nlp))
    assert_same(loaded.pipe(texts(loaded)), tiny_nlp.pipe(texts(tiny_nlp)), tolerance=0)


def test_a_copy_made_during_training_learns_on_alone(tiny_transformer):
    nlp = toys.one_stage("absa_terms", toys.transformer(tiny_transformer))
    examples = toys.raw_examples(nlp)
    toys.train(nlp, examples, steps=1)
    twin = pickle.loads(pickle.dumps(nlp))
    losses = [[each.update(examples, sgd=Adam(0.005)) for _ in range(3)] for each in (nlp, twin)]
    assert losses[0] == losses[1]


def test_all_stages_share_one_pass(untrained, passes):
    list(untrained.pipe(texts(untrained)))
    untrained.update(toys.raw_examples(untrained), sgd=False, annotates=["absa_syntax"])
    assert passes == [5, 5]


def test_the_vectors_are_freed_with_their_docs(tiny_nlp):
    doc = tiny_nlp(toys.PAPER)
    kept = tiny_nlp.get_pipe("absa_encoder")._recent._batch
    alive = weakref.ref(doc)
    assert len(kept) == 1
    del doc
    gc.collect()
    assert (alive(), len(kept)) == (None, 0)


def test_the_encoder_learns_even_if_the_last_stages_have_no_gold(untrained):
    gold = toys.parsed_doc(untrained.vocab, toys.PAPER_TREE)
    before = {name: weights(untrained, name) for name in untrained.pipe_names}
    untrained.update([Example(untrained.make_doc(gold.text), gold)], sgd=False, annotates=["absa_syntax"])
    optimizer = Adam(0.01)
    for _, component in untrained.pipeline:  # as `spacy train` does
        component.finish_update(optimizer)
    moved = [name for name, own in before.items() if not weights(untrained, name).equal(own)]
    assert moved == ["absa_encoder", "absa_syntax"]


def test_the_encoders_gradient_is_the_sum_of_the_stages(untrained):
    encoder = untrained.get_pipe("absa_encoder")
    [network] = toys.networks(encoder.model)

    def gradient(*stages):
        network.zero_grad()
        exclude = [name for name in untrained.pipe_names[1:] if name not in stages]
        untrained.update(toys.parsed_examples(untrained), sgd=False, exclude=exclude)
        encoder.update([])
        return torch.cat([each.grad.flatten() for each in network.parameters() if each.requires_grad])

    stages = untrained.pipe_names[1:]
    torch.testing.assert_close(gradient(*stages), sum(map(gradient, stages)), atol=1e-5, rtol=1e-3)


def test_a_frozen_encoder_is_read_and_not_changed(untrained):
    before = [weights(untrained, name) for name in ("absa_encoder", "absa_terms")]
    for _ in range(2):
        untrained.update(toys.parsed_examples(untrained), sgd=Adam(0.01), exclude=["absa_encoder"])
    assert weights(untrained, "absa_encoder").equal(before[0])
    assert not weights(untrained, "absa_terms").equal(before[1])


@pytest.mark.parametrize("make_optimizer", [Adam, SGD])
def test_the_encoder_has_its_own_learning_rate(tiny_transformer, make_optimizer):
    steps = []
    for scale in (1.0, 0.25):
        nlp = toys.one_stage("absa_terms", toys.transformer(tiny_transformer, learn_rate_scale=scale))
        toys.train(nlp, toys.raw_examples(nlp), steps=0)
        model = nlp.get_pipe("absa_terms").model
        [encoder], [head] = (toys.networks(model.get_ref(name)) for name in ("encoder", "head"))
        watched = [encoder.transformer.embeddings.LayerNorm.bias, head.output.bias]
        before = [each.detach().clone() for each in watched]
        nlp.update(toys.raw_examples(nlp), sgd=make_optimizer(0.01))
        steps.append([(each - own).norm().item() for each, own in zip(watched, before, strict=True)])
    assert [scaled / full for full, scaled in zip(*steps, strict=True)] == pytest.approx([0.25, 1], rel=1e-2)


def test_mixed_precision_gives_nearly_the_same_losses(tiny_transformer, monkeypatch):
    monkeypatch.setattr("spacy_absa.layers.bridge.has_fast_bfloat16", lambda device: True)
    losses = []
    for mixed in (False, True):
        nlp = toys.all_stages(
            toys.transformer(tiny_transformer, mixed_precision=mixed), mixed_precision=mixed
        )
        toys.train(nlp, toys.raw_examples(nlp), steps=0)
        losses.append(nlp.update(toys.parsed_examples(nlp), sgd=Adam(0.01)))
    assert losses[1] != losses[0]
    assert losses[1] == pytest.approx(losses[0], rel=0.05)


def test_a_stage_learns_on_a_spacy_tok2vec(tmp_path):
    nlp = toys.one_stage("absa_terms", TOK2VEC)
    toys.train(nlp, toys.raw_examples(nlp), steps=15)
    assert toys.reloaded(nlp, tmp_path).evaluate(toys.raw_examples(nlp))["term_f"] == 1


def test_a_listener_without_its_encoder_names_it(tiny_path):
    with pytest.raises(ValueError, match='add_pipe."absa_encoder"'):
        spacy.load(tiny_path, exclude=["absa_encoder"])(toys.PAPER)


def test_polarity_without_a_parser_names_one(tiny_nlp):
    with pytest.raises(ValueError, match="absa_syntax"):
        tiny_nlp(toys.PAPER, disable=["absa_syntax"])


@pytest.mark.parametrize("factory", ["absa_syntax", "absa_terms"])
def test_a_stage_without_weights_says_what_to_do(factory):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    with pytest.raises(ValueError, match=r"nlp\.initialize\(\)"):
        nlp(toys.PAPER)
