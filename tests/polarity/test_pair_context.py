"""The paper's own context encoder: a pass for each aspect, and one for each segmentation term."""

import numpy as np
import pytest
from support import toys
from support.results import assert_same, polarities

from spacy_absa.annotations import ASPECTS


def pair_pipeline(name, with_term_encoder, **settings):
    context = {"@architectures": "spacy-absa.PairContext.v1", "encoder": toys.transformer(name)}
    if with_term_encoder:
        context["term_encoder"] = toys.transformer(name)
    return toys.one_stage("absa_polarity", context, **settings)


@pytest.fixture(scope="module", params=[True, False], ids=["term encoder", "no term encoder"])
def with_term_encoder(request):
    return request.param


@pytest.fixture(scope="module")
def paired(tiny_transformer, with_term_encoder):
    nlp = pair_pipeline(tiny_transformer, with_term_encoder)
    toys.train(nlp, toys.parsed_examples(nlp), steps=20)
    return nlp


def test_overfits_saves_and_reloads(paired, tmp_path):
    docs = list(paired.pipe(toys.given_docs(paired.vocab)))
    assert list(map(polarities, docs)) == list(map(polarities, toys.gold_docs(paired.vocab)))
    loaded = toys.reloaded(paired, tmp_path)
    assert_same(loaded.pipe(toys.given_docs(loaded.vocab)), docs, tolerance=0)


def test_results_do_not_depend_on_the_batch(paired):
    assert_same(map(paired, toys.given_docs(paired.vocab)), paired.pipe(toys.given_docs(paired.vocab)))


def test_every_parameter_gets_a_gradient(tiny_transformer, with_term_encoder):
    nlp = pair_pipeline(tiny_transformer, with_term_encoder)
    examples = toys.parsed_examples(nlp)
    toys.train(nlp, examples, steps=0)
    nlp.update(examples, sgd=False)
    model = nlp.get_pipe("absa_polarity").model
    assert len(toys.networks(model)) == 2 + with_term_encoder
    assert toys.without_gradient(model) == []


@pytest.mark.parametrize("relations", ["none", "global"])
def test_the_term_encoder_rests_where_no_terms_are_read(tiny_transformer, relations, tmp_path):
    nlp = pair_pipeline(tiny_transformer, True, relations=relations)
    examples = toys.parsed_examples(nlp)
    toys.train(nlp, examples, steps=0)
    loaded = toys.reloaded(nlp, tmp_path)
    loaded.update(toys.parsed_examples(loaded), sgd=False)
    pairs, terms = loaded.get_pipe("absa_polarity").model.get_ref("context").layers
    assert toys.without_gradient(pairs) == []
    assert all(each.grad is None for each in toys.networks(terms)[0].parameters())


def test_each_aspect_has_its_own_reading_of_the_sentence(paired, with_term_encoder):
    polarity = paired.get_pipe("absa_polarity")
    context = polarity.model.get_ref("context")
    [item] = polarity.gold_items(toys.parsed_examples(paired)[:1])
    vectors, [rows] = context.predict([item])
    food, service, _ = (vectors[row : row + 14] for row in rows.aspects)
    assert not np.allclose(food, service, atol=1e-3)

    but = vectors[slice(*rows.terms[0])]
    if with_term_encoder:
        alone = type(item.sentence)(item.sentence.doc, item.sentence.tokens[4:5])
        np.testing.assert_allclose(but, context.layers[1].predict([alone])[:1], atol=1e-5)
    else:
        np.testing.assert_array_equal(but, food[5:6])


def test_touching_and_overlapping_aspects_have_no_term_to_encode(paired):
    doc = toys.given_docs(paired.vocab)[2]
    doc.spans[ASPECTS] = [doc[1:2], doc[2:3], doc[1:3], doc[-1:], doc[:]]
    assert [sum(each._.polarity_scores.values()) for each in paired(doc).spans[ASPECTS]] == pytest.approx(
        [1] * 5
    )


def test_an_aspect_as_long_as_the_longest_sentence_is_judged(tiny_transformer):
    nlp = pair_pipeline(tiny_transformer, True, syntax="none")
    toys.train(nlp, toys.parsed_examples(nlp), steps=0)
    doc = nlp.make_doc("unpronounceable " * 100)
    doc.spans[ASPECTS] = [doc[:]]
    assert sum(nlp(doc).spans[ASPECTS][0]._.polarity_scores.values()) == pytest.approx(1)


def test_a_listener_cannot_read_pairs():
    context = {"@architectures": "spacy-absa.PairContext.v1", "encoder": toys.LISTENER}
    with pytest.raises(ValueError, match="must be a spacy-absa.Transformer"):
        toys.one_stage("absa_polarity", context)


def test_the_two_encoders_must_be_equally_wide(tiny_transformer):
    context = {
        "@architectures": "spacy-absa.PairContext.v1",
        "encoder": toys.transformer(tiny_transformer),
        "term_encoder": toys.transformer(tiny_transformer, layers=[-2, -1]),
    }
    with pytest.raises(ValueError, match="equally wide, and are 32 and 64"):
        toys.one_stage("absa_polarity", context).initialize()
