"""Saved weights, their format versions, and `pack`."""

import shutil
from pathlib import Path

import pytest
import safetensors.torch
import spacy
import srsly
import torch
from support import toys
from support.results import opinions, polarities, probabilities, trees

import absa_bisyn
from spacy_absa.layers import bridge, stage
from spacy_absa.layers.storage import dump_weights, load_weights
from spacy_absa.syntax.borrowing import borrow_trees
from spacy_absa.tuning.pack import pack

STAGES = ["absa_encoder", "absa_syntax", "absa_terms", "absa_polarity"]


def test_int8_is_close_a_quarter_of_the_size_and_stable():
    torch.manual_seed(0)
    matrix = torch.randn(64, 512) * torch.logspace(-4, 2, 64)[:, None]
    matrix[7] = 0
    weights = {"matrix": matrix, "bias": torch.randn(64), "count": torch.arange(4)}
    data = dump_weights(weights, compact=True)
    loaded = load_weights(data)
    assert len(data) < 0.27 * len(dump_weights(weights, compact=False))
    assert ((loaded["matrix"] - matrix).abs() <= matrix.abs().amax(dim=1, keepdim=True) / 253).all()
    assert loaded["bias"].equal(weights["bias"]) and loaded["count"].equal(weights["count"])
    assert dump_weights(loaded, compact=True) == data


@pytest.fixture(scope="module")
def packed(tiny_path, tmp_path_factory):
    path = tmp_path_factory.mktemp("packed") / "new" / "pipeline"
    pack(tiny_path, path)
    return path


def test_a_packed_pipeline_gives_nearly_the_same_results_and_categories_too(packed, tiny_nlp):
    nlp = spacy.load(packed)
    assert nlp.pipe_names == [*STAGES, "absa_categories"]
    for gold in toys.gold_docs(nlp.vocab):
        doc, expected = nlp(gold.text, disable=["absa_categories"]), tiny_nlp(gold.text)
        for read in (trees, polarities, opinions):
            assert read(doc) == read(expected)
        assert probabilities(doc) == pytest.approx(probabilities(expected), abs=0.02)
    doc = nlp(toys.PAPER)
    assert [aspect._.category in doc.cats for aspect in doc.spans["aspects"]] == [True] * 3


def test_each_pipeline_has_a_name_of_its_own(packed, tiny_path, tmp_path):
    pack(tiny_path, tmp_path / "other", categories=False, name="Hotel reviews")
    shipped = [path.parent for path in Path(absa_bisyn.__file__).parent.glob("*/meta.json")]
    names = [srsly.read_json(path / "meta.json")["name"] for path in (packed, tmp_path / "other", *shipped)]
    assert names[:2] == ["absa_bisyn_pipeline", "hotel_reviews"]
    assert len(set(names)) == len(names) > 3


def test_the_categories_can_be_left_out(tiny_path, tmp_path):
    pack(tiny_path, tmp_path / "packed", categories=False)
    assert spacy.load(tmp_path / "packed").pipe_names == STAGES


def test_without_its_trees_a_pipeline_reads_those_that_it_borrows(tiny_path, tmp_path):
    pack(tiny_path, tmp_path / "packed", categories=False, trees=False)
    nlp, expected = spacy.load(tmp_path / "packed"), spacy.load(tiny_path)(toys.PAPER)
    assert "absa_syntax" not in nlp.component_names
    borrow_trees(nlp, spacy.load(tiny_path))
    assert nlp.pipe_names == STAGES
    doc = toys.reloaded(nlp, tmp_path / "again")(toys.PAPER)
    assert (trees(doc), polarities(doc)) == (trees(expected), polarities(expected))


def test_packing_leaves_int8_and_no_training_words(packed, tiny_path):
    stored = srsly.read_msgpack(packed / "absa_polarity" / "model")
    shims = [srsly.msgpack_loads(shim) for shims in stored["shims"] for shim in shims]
    assert torch.int8 in {each.dtype for each in safetensors.torch.load(shims[0]["weights"]).values()}
    before, after = (srsly.read_json(path / "vocab" / "strings.json") for path in (tiny_path, packed))
    assert "dreadful" in set(before) - set(after)


@pytest.mark.parametrize("shipped", [False, True], ids=["tiny", "shipped"])
def test_loading_unpickles_nothing(packed, monkeypatch, shipped):
    def refuse(*args, **kwargs):
        raise AssertionError("a pickle was read")

    for reader in ("pickle.load", "pickle.loads", "srsly.pickle_loads", "torch.load"):
        monkeypatch.setattr(reader, refuse)
    state = torch.get_rng_state()
    assert spacy.load("absa_bisyn" if shipped else packed)(toys.PAPER).has_annotation("DEP")
    assert torch.get_rng_state().equal(state)


def test_packing_again_in_place_changes_no_weight(packed, tmp_path):
    copy = shutil.copytree(packed, tmp_path / "pipeline")
    (copy / "stale").touch()
    pack(copy, copy)
    assert [path.name for path in tmp_path.iterdir()] == ["pipeline"]
    assert not (copy / "stale").exists()
    for name in STAGES:
        assert (copy / name / "model").read_bytes() == (packed / name / "model").read_bytes()


def test_a_folder_of_other_files_is_not_replaced(tiny_path, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="holds other files"):
        pack(tiny_path, tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_pipeline_without_the_shared_encoder_is_refused(blank, tmp_path):
    blank.to_disk(tmp_path / "blank")
    with pytest.raises(ValueError, match="has no absa_encoder"):
        pack(tmp_path / "blank", tmp_path / "packed")


def test_weights_of_a_later_format_are_refused(tiny_path, monkeypatch):
    monkeypatch.setattr(bridge, "FORMAT", 0)
    with pytest.raises(ValueError, match="format 1, and this release reads up to 0. Upgrade absa-bisyn"):
        spacy.load(tiny_path)


def test_a_component_of_a_later_format_is_refused(tiny_nlp, tiny_path, monkeypatch):
    monkeypatch.setattr(stage, "FORMAT", 0)
    for name, component in spacy.util.load_model_from_config(tiny_nlp.config).pipeline:
        message = f"{name} was saved in format 1.*Upgrade absa-bisyn"
        with pytest.raises(ValueError, match=message):
            component.from_bytes(tiny_nlp.get_pipe(name).to_bytes())
        with pytest.raises(ValueError, match=message):
            component.from_disk(tiny_path / name, exclude=["vocab"])
