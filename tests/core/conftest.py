import pytest
import spacy
from core import toys


@pytest.fixture(scope="session")
def tiny_nlp(tiny_transformer):
    """The three stages on a shared encoder, trained until they know the toy corpus."""
    nlp = toys.all_stages(toys.transformer(tiny_transformer, layers=[-2, -1], retention=1.0))
    toys.train(nlp, toys.raw_examples(nlp), steps=70)
    return nlp


@pytest.fixture(scope="session")
def tiny_path(tiny_nlp, tmp_path_factory):
    path = tmp_path_factory.mktemp("tiny_nlp")
    tiny_nlp.to_disk(path)
    return path


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")
