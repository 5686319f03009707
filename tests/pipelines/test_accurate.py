"""The accurate pipeline. Its encoder comes from the hub, or from the hub's cache."""

import pickle
from pathlib import Path

import pytest
import spacy
import srsly
from support import toys
from support.results import assert_same, opinions, polarities
from typer.testing import CliRunner

import absa_bisyn
from spacy_absa.cli import app
from spacy_absa.layers.bridge import shim_of
from spacy_absa.loading import load_pipeline, loader_name

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = [toys.PAPER, "", "The battery life is great.\n\nThe screen is dreadful 🎉", "on and " * 60]


@pytest.fixture(scope="module")
def accurate():
    return absa_bisyn.load_accurate()


def absa(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def test_the_first_example_and_the_default_pipelines_categories(accurate, nlp):
    doc, expected = accurate(toys.PAPER), nlp(toys.PAPER)
    assert accurate.pipe_names == nlp.pipe_names
    assert polarities(doc) == [("food", "positive"), ("service", "negative"), ("environment", "negative")]
    assert opinions(doc) == [("food", "great"), ("service", "dreadful"), ("environment", "dreadful")]
    assert doc.cats == pytest.approx(expected.cats, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("The service couldn't have been worse.", "negative"),
        ("I can't thank the support team enough.", "positive"),
        ("I wouldn't change a thing.", "positive"),
        ("The sync feature looked promising. It wiped all my notes.", "negative"),
        ("We waited an hour for a table.", "negative"),
    ],
)
def test_wording_that_the_default_pipeline_misreads(accurate, text, polarity):
    """The expected labels are model-labelled."""
    assert accurate(text).spans["clauses"][0].label_ == polarity


@pytest.mark.parametrize("text", ["Worst lounge ever.", "Poor chairs.", "Dirty room.", "Service awful."])
def test_the_first_word_counts(accurate, text):
    assert [label for _, label in polarities(accurate(text))] == ["negative"]


def test_results_depend_on_no_batch_and_no_process(accurate):
    assert_same(pickle.loads(pickle.dumps(accurate)).pipe(TEXTS), list(map(accurate, TEXTS)))


def test_it_takes_the_arguments_of_spacy_load():
    config = {"components": {"absa_terms": {"threshold": 0.4}, "absa_categories": {"name_weight": 0.0}}}
    nlp = absa_bisyn.load_accurate(config=config, disable="absa_categories")
    assert (nlp.get_pipe("absa_terms").threshold, nlp.get_pipe("absa_categories").name_weight) == (0.4, 0.0)
    assert nlp.disabled == ["absa_categories"]
    assert absa_bisyn.load_accurate(exclude=["absa_categories"]).component_names[-1] == "absa_polarity"


def test_the_encoder_is_named_by_an_argument_or_a_variable(tiny_transformer, monkeypatch, tmp_path):
    monkeypatch.setenv("ABSA_ENCODER", str(tmp_path / "missing"))
    with pytest.raises(OSError, match="missing is not a folder"):
        absa_bisyn.load_accurate()
    with pytest.raises(ValueError, match="is not the encoder that these adapters were trained on"):
        absa_bisyn.load_accurate(tiny_transformer)
    with pytest.raises(ValueError, match="is not the encoder that these adapters were trained on"):
        absa_bisyn.load_accurate(config={"components.absa_encoder.model.name": str(tiny_transformer)})


@pytest.mark.parametrize("setting", ["int8", "bfloat16"])
def test_one_setting_keeps_both_encoders_in_fp32(accurate, setting):
    def in_int8(nlp):
        layers = (layer for _, stage in nlp.pipeline for layer in stage.model.walk())
        encoders = (shim_of(each.layers[0]).network for each in layers if each.name == "absa_transformer")
        return [each.predicts_in_int8 for each in encoders]

    exact = absa_bisyn.load_accurate(config={f"components.absa_encoder.model.{setting}": False})
    assert (in_int8(accurate), in_int8(exact)) == ([True, True], [False, False])


def test_an_adapted_copy_is_whole_and_analyze_reads_it(accurate, tmp_path):
    texts, adapted = tmp_path / "texts.txt", tmp_path / "adapted"
    texts.write_text("The battery is dreadful.\nThe delivery was quick.\n")
    absa("adapt", "--model", "accurate", "--seeds", EXAMPLES / "seeds.json", "--texts", texts, "-o", adapted)
    absa("analyze", texts, "-o", tmp_path / "out.jsonl", "--model", "accurate")
    found = [record["aspects"][0] for record in srsly.read_jsonl(tmp_path / "out.jsonl")]
    doc = accurate("The battery is dreadful.")
    [aspect] = doc.spans["aspects"]
    assert [each["polarity"] for each in found] == ["negative", "positive"]
    assert found[0]["score"] == pytest.approx(aspect._.polarity_scores["negative"], abs=1e-3)
    docs = spacy.load(adapted).pipe(texts.read_text().splitlines())
    assert [doc.spans["aspects"][0]._.category for doc in docs] == ["battery", "delivery"]


def test_finetune_starts_from_it_with_other_labels_and_leaves_the_encoder_out(tmp_path):
    verdicts = {"great": "keep", "superb": "keep", "dreadful": "fix", "awful": "fix"}
    terms = ("screen", "soup", "staff")
    rows = [f"The {term} is {word}.,{term},{label}" for term in terms for word, label in verdicts.items()]
    labels, tuned = tmp_path / "labels.csv", tmp_path / "tuned"
    labels.write_text("\n".join(["text,term,label", *rows]))
    absa("finetune", labels, "-o", tuned, "--model", "accurate", "--epochs", 3)
    doc = spacy.load(tuned)("The keyboard is great but the battery is awful.")
    assert polarities(doc) == [("keyboard", "keep"), ("battery", "fix")]
    assert (tuned / "absa_encoder/model").stat().st_size < 20e6


def test_loading_from_the_cache_prints_nothing(accurate, capfd):
    absa_bisyn.load_accurate(exclude=["absa_categories"])
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("name", "function"), [("accurate", "load_accurate"), ("tuned:v2", "v2")])
def test_a_users_own_folder_comes_first(name, function, blank, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert loader_name(name).partition(":")[2] == function
    blank.to_disk(name)
    assert load_pipeline(name).pipe_names == []
