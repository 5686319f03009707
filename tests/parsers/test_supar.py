import re
from zipfile import ZipFile

import pytest
import spacy
import torch
from parsers.treebank import CONTRAST, FAN, FAN_PHRASES, arcs, phrases

from spacy_absa.annotations import CONSTITUENTS

pytestmark = pytest.mark.slow
supar = pytest.importorskip("supar")

FAN_ARCS = [(1, "det"), (2, "nsubj"), (2, "ROOT"), (2, "acomp"), (2, "punct")]


def pipeline(**settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_supar", config=settings)
    return nlp


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = tmp_path / ".cache" / "supar"
    folder.mkdir(parents=True)
    return folder


def test_learnt_dependencies_come_back_in_each_sentence(supar_models):
    doc = pipeline(**supar_models)(f"{FAN}\nTry the ribs!")
    assert arcs(doc) == [*FAN_ARCS, (4, "dep"), (6, "ROOT"), (8, "det"), (6, "dobj"), (6, "punct")]


def test_dependencies_alone(supar_models):
    doc = pipeline(constituency=None, dependency=supar_models["dependency"])(FAN)
    assert arcs(doc) == FAN_ARCS
    assert CONSTITUENTS not in doc.spans


def test_constituents_alone_keep_another_parsers_dependencies(english, supar_models):
    expected = arcs(english(f"{FAN} {CONTRAST}"))
    english.add_pipe("absa_supar", config={**supar_models, "dependency": None})
    doc = english(f"{FAN} {CONTRAST}")
    assert arcs(doc) == expected
    assert phrases(doc)[:4] == FAN_PHRASES


def test_published_names_are_found_where_supar_installs_them(supar_models, cache):
    for kind, name in {"constituency": "crf-con-en", "dependency": "biaffine-dep-en"}.items():
        with ZipFile(cache / f"{supar.NAME[name]}.zip", "w") as archive:
            archive.write(supar_models[kind], supar.NAME[name])
    doc = pipeline()(FAN)
    assert (phrases(doc), arcs(doc)) == (FAN_PHRASES, FAN_ARCS)


def test_a_missing_model_gives_the_command(cache):
    command = "supar.utils.fn.download(supar.MODEL['github']['crf-con-en'])"
    with pytest.raises(FileNotFoundError, match=re.escape(command)):
        pipeline().initialize()


def test_a_misspelt_name_lists_the_published_ones():
    with pytest.raises(FileNotFoundError, match="'con-crf-en' is neither.*crf-con-en"):
        pipeline(constituency="con-crf-en", dependency=None)(FAN)


@pytest.mark.parametrize("name", ["crf-con-roberta-en", "crf-con-xlmr", "crf-con-electra-zh"])
def test_published_models_on_transformers_are_refused_before_any_download(name, cache):
    with pytest.raises(ValueError, match=f"cannot read '{name}'.*crf-con-en") as raised:
        pipeline(constituency=name, dependency=None)(FAN)
    assert not re.search("roberta|xlmr|electra", str(raised.value).partition("it reads")[2])


def test_a_checkpoint_that_names_a_missing_class(tmp_path, monkeypatch):
    tokenizer = type("Later", (), {"__module__": "supar.utils.tokenizer"})
    with monkeypatch.context() as patch:
        patch.setattr("supar.utils.tokenizer.Later", tokenizer, raising=False)
        torch.save({"transform": tokenizer()}, tmp_path / "model")
    with pytest.raises(ValueError, match="not a checkpoint that the installed SuPar.*Later"):
        pipeline(constituency=str(tmp_path / "model"), dependency=None)(FAN)


def test_a_model_of_the_wrong_kind(supar_models):
    with pytest.raises(ValueError, match="biaffine-dependency model.*needs a constituency parser"):
        pipeline(constituency=supar_models["dependency"], dependency=None)(FAN)


def test_a_model_that_needs_tags(supar_model_with_tags):
    with pytest.raises(ValueError, match="reads part-of-speech tags"):
        pipeline(constituency=None, dependency=supar_model_with_tags)(FAN)


def test_no_model_at_all():
    with pytest.raises(ValueError, match="at least one"):
        pipeline(constituency=None, dependency=None)
