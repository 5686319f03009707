"""BiSynGAT.v2: requests, context and the view; and the agreement of a clause with its aspects."""

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from support import toys
from support.results import assert_same, polarities

from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.formats.feedback import read_feedback
from spacy_absa.corpus.readers import on_gold_tokens
from spacy_absa.polarity.items import PolarityItem
from spacy_absa.polarity.network import Logits
from spacy_absa.polarity.verdicts import judge
from spacy_absa.tuning.warm_start import warm_start

LABELS = ("positive", "negative", "neutral")
V2 = {"@architectures": "spacy-absa.BiSynGAT.v2"}
REVIEWS = """categories: all = all
@ context
0 all | We ordered [soup|+|a].
+ all | It was {great|a}.
@ context
0 all | We ordered [soup|-|a].
- all | It was {dreadful|a}.
@ request
0? all | Try a great [screen|0].
+ all | The [fan|+] is {superb}.
"""


def second_version(name):
    return toys.transformer(name, **{"@architectures": "spacy-absa.Transformer.v2"})


def given(nlp, reference):
    doc = nlp.make_doc(reference.text)
    doc.spans["aspects"] = [doc[each.start : each.end] for each in reference.spans["aspects"]]
    return doc


@pytest.mark.parametrize("view", ["summary", "attention"])
def test_it_learns_context_and_requests_and_reloads(tiny_transformer, tmp_path, view):
    context = toys.shared_context(second_version(tiny_transformer))
    nlp = toys.one_stage("absa_polarity", context, syntax="none", relations="none", view=view, **V2)
    (path := tmp_path / "reviews.txt").write_text(REVIEWS)
    gold = [make_doc(nlp, item) for item in read_feedback(path).items]
    toys.train(nlp, list(map(on_gold_tokens, gold)), steps=60)
    docs = list(nlp.pipe(given(nlp, each) for each in gold))
    assert list(map(polarities, docs)) == list(map(polarities, gold))
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(nlp.vocab)
    requests = [[each._.is_request for each in doc.spans["clauses"]] for doc in stored]
    assert requests == [[False, False], [False, False], [True, False]]
    scores = nlp.evaluate([Example(nlp.make_doc(each.text), each) for each in gold])
    assert (scores["request_f"], scores["aspect_acc_per_kind"]["hard"]) == (1, 1)
    loaded = toys.reloaded(nlp, tmp_path / "saved")
    assert_same([loaded(given(loaded, each)) for each in gold], docs)


def test_a_pipeline_that_never_learnt_requests_says_none(tiny_nlp):
    doc = tiny_nlp(toys.PAPER)
    assert {each._.is_request for each in doc.spans["clauses"]} == {None}


def test_a_warm_start_first_answers_as_its_base_and_then_trains_every_weight(tiny_nlp, tiny_transformer):
    nlp = spacy.blank("en")
    encoder = second_version(tiny_transformer) | {"layers": [-2, -1], "retention": 1.0}
    nlp.add_pipe("absa_encoder", config={"model": encoder})
    toys.add_stage(nlp, "absa_syntax", toys.LISTENER)
    toys.add_stage(nlp, "absa_terms", toys.LISTENER)
    polarity = toys.add_stage(nlp, "absa_polarity", toys.shared_context(toys.LISTENER), **V2)
    examples = toys.raw_examples(nlp)
    nlp.initialize(lambda: examples[:1])
    warm_start(nlp, tiny_nlp)
    texts = [each.text for each in examples]
    for doc, expected in zip(nlp.pipe(texts), tiny_nlp.pipe(texts), strict=True):
        assert [each._.polarity_scores for each in doc.spans["aspects"]] == [
            pytest.approx(each._.polarity_scores, abs=1e-4) for each in expected.spans["aspects"]
        ]
    nlp.update(examples, annotates=["absa_syntax"])
    nlp.update(examples, annotates=["absa_syntax"], sgd=False)
    assert toys.without_gradient(polarity.model) == []


def verdict(aspects, clause, *, request=False):
    item = PolarityItem(None, None, None, [(at, at + 1) for at in range(len(aspects))], [(0, 5)], 0)
    odds = np.log(np.reshape(aspects, (-1, 3))), np.zeros((len(aspects), 5)), np.log([clause])
    found = judge(item, Logits(*odds, np.array([1 if request else -1])), LABELS, 1.0)
    assert np.allclose(found.clauses.sum(-1), 1) and np.allclose(found.aspects.sum(-1), 1)
    return [LABELS[each] for each in found.aspects.argmax(-1)], LABELS[found.clauses.argmax()]


PRAISE, BLAME, MENTION = (0.7, 0.1, 0.2), (0.1, 0.8, 0.1), (0.2, 0.2, 0.6)


@pytest.mark.parametrize(
    ("aspects", "clause", "settings", "expected"),
    [
        ([PRAISE], BLAME, {}, (["positive"], "positive")),
        ([PRAISE, PRAISE], BLAME, {}, (["positive", "positive"], "positive")),
        ([PRAISE, BLAME], BLAME, {}, (["positive", "negative"], "negative")),
        ([MENTION], BLAME, {}, (["neutral"], "neutral")),
        ([MENTION, MENTION], BLAME, {}, (["neutral", "neutral"], "negative")),
        ([PRAISE], PRAISE, {"request": True}, (["neutral"], "neutral")),
        ([PRAISE, PRAISE], PRAISE, {"request": True}, (["positive", "positive"], "neutral")),
        ([], PRAISE, {"request": True}, ([], "neutral")),
    ],
)
def test_a_clause_and_its_aspects_agree(aspects, clause, settings, expected):
    assert verdict(aspects, clause, **settings) == expected


def test_a_convention_that_was_set_is_saved(tiny_path, tmp_path):
    nlp = spacy.load(tiny_path)
    nlp.get_pipe("absa_polarity").convention = "mams"
    loaded = toys.reloaded(nlp, tmp_path)
    assert loaded.get_pipe("absa_polarity").convention == "mams"
    assert_same([loaded(toys.PAPER)], [nlp(toys.PAPER)])
    loaded.get_pipe("absa_polarity").convention = "semeval"
    assert loaded.from_bytes(loaded.to_bytes()).get_pipe("absa_polarity").convention == "semeval"
