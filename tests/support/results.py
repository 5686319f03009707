"""A Doc's results as plain data, to compare and to send between processes."""

import pytest

from spacy_absa.annotations import ASPECTS, CLAUSES, CONSTITUENTS


def polarities(doc):
    return [(aspect.text, aspect.label_) for aspect in doc.spans[ASPECTS]]


def opinions(doc):
    return [(aspect.text, words.text) for aspect in doc.spans[ASPECTS] for words in aspect._.opinions]


def trees(doc):
    return {
        "constituents": [[span.start, span.end, span.label_] for span in doc.spans.get(CONSTITUENTS, [])],
        "dependencies": [[token.head.i, token.dep_] for token in doc],
    }


def decisions(doc):
    """Everything but the probabilities."""
    groups = {
        key: [[span.start, span.end, span.label_, span.kb_id_, span.id_] for span in group]
        for key, group in doc.spans.items()
    }
    return {"text": doc.text, **trees(doc), "groups": groups}


def probabilities(doc):
    spans = [span for key in (ASPECTS, CLAUSES) for span in doc.spans.get(key, [])]
    scores = [score for span in spans for score in (span._.polarity_scores or {}).values()]
    return scores + [score for _, score in sorted(doc.cats.items())]


def assert_same(docs, expected, tolerance=1e-4):
    docs, expected = list(docs), list(expected)
    assert list(map(decisions, docs)) == list(map(decisions, expected))
    for doc, other in zip(docs, expected, strict=True):
        assert probabilities(doc) == pytest.approx(probabilities(other), abs=tolerance)
