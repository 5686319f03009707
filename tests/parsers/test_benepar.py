import re
import shutil

import pytest
import spacy
import torch
from parsers.treebank import CONTRAST, FAN, FAN_PHRASES, arcs, phrases

pytestmark = pytest.mark.slow
pytest.importorskip("benepar")


def pipeline(**settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_benepar", config=settings)
    return nlp


@pytest.fixture
def nltk_data(tmp_path, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    return tmp_path


def test_a_published_name_is_found_where_benepar_installs_it(benepar_model, nltk_data):
    shutil.copytree(benepar_model, nltk_data / "models" / "benepar_en3")
    assert phrases(pipeline()(FAN)) == FAN_PHRASES


def test_a_model_that_stores_its_position_ids_is_read_and_no_other_stray_key(old_benepar_model, tmp_path):
    assert phrases(pipeline(model=str(old_benepar_model))(FAN))[0][1] == FAN
    weights = shutil.copytree(old_benepar_model, tmp_path / "model") / "benepar_model.bin"
    torch.save(torch.load(weights) | {"stray.weight": torch.ones(1)}, weights)
    with pytest.raises(RuntimeError, match="stray.weight"):
        pipeline(model=str(weights.parent))(FAN)


def test_a_missing_model_gives_the_command(nltk_data):
    with pytest.raises(FileNotFoundError, match=re.escape("benepar.download('benepar_en3_large')")):
        pipeline(model="benepar_en3_large").initialize()


def test_another_parsers_dependencies_are_kept(english, benepar_model):
    expected = arcs(english(CONTRAST))
    english.add_pipe("absa_benepar", config={"model": str(benepar_model)})
    assert arcs(english(CONTRAST)) == expected


def test_a_later_parser_keeps_the_sentences_of_the_constituents(english, benepar_model):
    text = "the food is great the service is dreadful I will not be back"
    english.add_pipe("absa_benepar", config={"model": str(benepar_model)}, first=True)
    doc = english(text)
    assert doc.has_annotation("DEP")
    assert [sent.text for sent in doc.sents] == [text]


def test_a_failing_batch_goes_to_the_error_handler(short_benepar_model):
    nlp = pipeline(model=str(short_benepar_model))
    texts = [FAN, CONTRAST, "Avoid"]
    with pytest.raises(ValueError, match="exceeds the maximum"):
        list(nlp.pipe(texts))
    failed = []
    nlp.set_error_handler(lambda name, component, docs, error: failed.append((name, docs[0].text)))
    assert [phrases(doc)[0][1] for doc in nlp.pipe(texts, batch_size=1)] == [FAN, "Avoid"]
    assert failed == [("absa_benepar", CONTRAST)]
