import pytest
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from support.toys import mark

from spacy_absa.terms.scorer import score_terms

WORDS = ["battery", "life", "fan", "screen", "lid"]


def example(found, gold, **attrs):
    vocab = Vocab()
    return Example(*(mark(Doc(vocab, WORDS), [(*at, "") for at in own], **attrs) for own in (found, gold)))


def test_only_exact_matches_count():
    scores = score_terms([example([(0, 1), (2, 3)], [(0, 2), (2, 3)]), example([], [(3, 4)])])
    assert scores == pytest.approx({"term_p": 1 / 2, "term_r": 1 / 3, "term_f": 2 / 5})


@pytest.mark.parametrize("coverage", ["opinionated", "some"])
def test_a_corpus_that_leaves_terms_unmarked_is_not_scored(coverage):
    scores = score_terms([example([(0, 1)], [(2, 3)], coverage=coverage)])
    assert scores == {"term_p": None, "term_r": None, "term_f": None}


def test_other_tokens_over_the_same_characters_are_a_match():
    vocab = Vocab()
    found = mark(Doc(vocab, ["wi", "-", "fi"], [False] * 3), [(0, 3, "")])
    gold = mark(Doc(vocab, ["wi-fi"], [False]), [(0, 1, "")])
    assert score_terms([Example(found, gold)])["term_f"] == 1
