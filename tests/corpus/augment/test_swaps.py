"""Whole reviews with other terms in them."""

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_absa.corpus.augment.swaps import create_swapped_terms


@pytest.fixture
def path(tmp_path):
    nlp = spacy.blank("en")
    docs = [nlp("Soup first.\nThe soup was cold."), nlp("Great fan belt!")]
    docs[0].spans["aspects"] = [docs[0][0:1], docs[0][5:6]]
    docs[1].spans["aspects"] = [docs[1][1:3]]
    DocBin(docs=docs).to_disk(tmp_path / "train.spacy")
    return tmp_path / "train.spacy"


def test_a_term_that_recurs_has_one_stand_in_and_the_labels_are_dropped(path):
    docs = [each.reference for each in create_swapped_terms(path, passes=20, share=1)(spacy.blank("en"))]
    assert {doc.text for doc in docs} == {
        "Soup first.\nThe soup was cold.",
        "Fan belt first.\nThe fan belt was cold.",
        "Great fan belt!",
        "Great soup!",
    }
    assert len(docs) == 40 and not any(doc.spans for doc in docs)


def test_a_share_past_one_is_refused(path):
    with pytest.raises(ValueError, match="share is 70, and must be from 0 to 1"):
        create_swapped_terms(path, share=70)
