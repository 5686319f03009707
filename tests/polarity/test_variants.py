"""Every variant in the paper's Tables 3 and 4 is a setting."""

from typing import get_args

import pytest
import spacy
from spacy.tokens import Doc
from spacy.util import load_model_from_config
from support import toys
from support.results import assert_same

from spacy_absa.annotations import ASPECTS, CONSTITUENTS, CONVENTIONS
from spacy_absa.polarity.adjacency import Relations, Syntax

VARIANTS = [
    *((syntax, "none") for syntax in get_args(Syntax)),
    *(("conditional_sum", relations) for relations in get_args(Relations) if relations != "none"),
    ("sum", "aspect_context"),
    ("none", "aspect_context"),
]


def variant(name, **settings):
    nlp = toys.one_stage("absa_polarity", toys.shared_context(toys.transformer(name)), **settings)
    toys.train(nlp, toys.parsed_examples(nlp), steps=0)
    return nlp


@pytest.mark.parametrize(("syntax", "relations"), VARIANTS)
def test_every_parameter_gets_a_gradient_and_the_batch_does_not_matter(tiny_transformer, syntax, relations):
    nlp = variant(tiny_transformer, syntax=syntax, relations=relations, blocks=2)
    nlp.update(toys.parsed_examples(nlp), sgd=False)
    assert toys.without_gradient(nlp.get_pipe("absa_polarity").model) == []
    assert_same(nlp.pipe(toys.given_docs(nlp.vocab)), map(nlp, toys.given_docs(nlp.vocab)))


@pytest.mark.parametrize(
    ("syntax", "reads"),
    [
        ("none", []),
        ("dependency", ["dependencies"]),
        ("constituency", ["constituents"]),
        *((syntax, ["constituents", "dependencies"]) for syntax in ("product", "sum", "conditional_sum")),
    ],
)
def test_a_variant_reads_and_requires_only_its_own_trees(tiny_transformer, syntax, reads):
    nlp = variant(tiny_transformer, syntax=syntax, relations="none")
    flat = f"(S {' '.join(toys.read_tree(toys.PAPER_TREE)[0])})"

    def scores(tree, heads, bracketed=True):
        doc = toys.parsed_doc(nlp.vocab, tree, heads)
        doc.spans[ASPECTS] = [doc[6:7]]
        if not bracketed:
            del doc.spans[CONSTITUENTS]
        return nlp(doc).spans[ASPECTS][0]._.polarity_scores

    original = scores(toys.PAPER_TREE, toys.PAPER_HEADS)
    changed = {"constituents": (flat, toys.PAPER_HEADS), "dependencies": (toys.PAPER_TREE, [0] * 13)}
    assert [kind for kind, trees in changed.items() if scores(*trees) != original] == reads

    missing = {"constituents": (flat, toys.PAPER_HEADS, False), "dependencies": (toys.PAPER_TREE, None)}
    for kind, trees in missing.items():
        if kind in reads:
            with pytest.raises(ValueError, match=f"reads {kind}.*absa_syntax"):
                scores(*trees)
        else:
            assert scores(*trees) == original


@pytest.mark.parametrize(("relations", "hears"), [("none", False), ("aspect_context", True)])
def test_aspects_inform_each_other_only_through_relations(tiny_transformer, relations, hears):
    nlp = variant(tiny_transformer, relations=relations)
    together, alone = (toys.given_docs(nlp.vocab)[0] for _ in range(2))
    alone.spans[ASPECTS] = [alone[1:2]]
    first, second = (nlp(doc).spans[ASPECTS][0]._.polarity_scores for doc in (together, alone))
    assert (first != pytest.approx(second, abs=1e-5)) == hears


def test_the_extra_heads_can_be_left_out(tiny_transformer):
    nlp = variant(tiny_transformer, opinions=False, clauses=False)
    nlp.update(toys.parsed_examples(nlp), sgd=False)
    assert toys.without_gradient(nlp.get_pipe("absa_polarity").model) == []
    assert set(nlp(toys.given_docs(nlp.vocab)[0]).spans) == {"aspects", "constituents", "polarity_scores"}
    assert list(nlp(Doc(nlp.vocab)).spans) == ["polarity_scores"]


@pytest.mark.parametrize(
    ("path", "valid"),
    [
        ("model.syntax", get_args(Syntax)),
        ("model.relations", get_args(Relations)),
        ("convention", CONVENTIONS),
        ("model.context.encoder.view", ("context", "meaning")),
    ],
)
def test_a_misspelt_value_fails_when_the_config_is_read(path, valid):
    config = toys.one_stage("absa_polarity", toys.shared_context(toys.LISTENER)).config
    misspelt = spacy.util.load_config_from_str(
        config.to_str(), overrides={f"components.absa_polarity.{path}": "mispelt"}
    )
    with pytest.raises(ValueError, match=path.split(".")[-1]) as error:
        load_model_from_config(misspelt)
    assert [value for value in valid if value not in str(error.value)] == []


def test_the_heads_must_divide_the_width():
    with pytest.raises(ValueError, match="multiple of heads"):
        toys.one_stage("absa_polarity", toys.shared_context(toys.LISTENER), width=30)
