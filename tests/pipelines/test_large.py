"""The large pipeline. Its encoder comes from the hub, or from the hub's cache."""

import pytest
import spacy
from support import toys
from support.results import assert_same, opinions, polarities, trees

import absa_bisyn
from spacy_absa.loading import load_pipeline
from spacy_absa.syntax.borrowing import borrow_trees
from spacy_absa.tuning.finetune import finetune

pytestmark = pytest.mark.slow

TEXTS = [toys.PAPER, "", "The battery life is great.\n\nThe screen is dreadful 🎉", "on and " * 60]


@pytest.fixture(scope="module")
def large():
    return load_pipeline("large")


def test_the_first_example_with_the_default_pipelines_trees_and_categories(large, nlp):
    doc, expected = large(toys.PAPER), nlp(toys.PAPER)
    assert large.pipe_names == nlp.pipe_names
    assert polarities(doc) == [("food", "positive"), ("service", "negative"), ("environment", "negative")]
    assert opinions(doc) == [("food", "great"), ("service", "dreadful"), ("environment", "dreadful")]
    assert trees(doc) == trees(expected)
    assert doc.cats == pytest.approx(expected.cats, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "polarity", "is_request"),
    [
        ("The service couldn't have been worse.", "negative", False),
        ("I can't thank the support team enough.", "positive", False),
        ("I wouldn't change a thing.", "positive", False),
        ("Great, another update that logs me out.", "negative", False),
        ("The sync feature looked promising. It wiped all my notes.", "negative", False),
        ("We waited an hour for a table.", "negative", False),
        ("I bought this shoe for my grandson.", "neutral", False),
        ("I would love a calendar view.", "neutral", True),
    ],
)
def test_hard_wording(large, text, polarity, is_request):
    """The expected labels are model-labelled."""
    clause = large(text).spans["clauses"][0]
    assert (clause.label_, clause._.is_request) == (polarity, is_request)


@pytest.mark.parametrize("text", ["Worst lounge ever.", "Poor chairs.", "Dirty room.", "Service awful."])
def test_the_first_word_counts(large, text):
    assert [label for _, label in polarities(large(text))] == ["negative"]


def test_a_saved_copy_is_whole_and_no_result_depends_on_its_batch(large, tmp_path):
    large.to_disk(tmp_path)
    assert_same(spacy.load(tmp_path).pipe(TEXTS), list(map(large, TEXTS)))


def test_the_borrowed_components_take_the_arguments_of_spacy_load():
    config = {"components": {"absa_syntax": {"keep_dependencies": True}, "absa_terms": {"threshold": 0.4}}}
    nlp = absa_bisyn.load_large(
        config=config, exclude=["absa_encoder", "absa_categories"], disable="absa_syntax"
    )
    assert (nlp.component_names, nlp.disabled) == (
        ["absa_syntax", "absa_terms", "absa_polarity"],
        ["absa_syntax"],
    )
    assert (nlp.get_pipe("absa_syntax").keep_dependencies, nlp.get_pipe("absa_terms").threshold) == (
        True,
        0.4,
    )


def test_training_the_encoder_leaves_the_borrowed_parser_alone(tiny_path):
    nlp = spacy.load(tiny_path, exclude=["absa_syntax"])
    borrow_trees(nlp, spacy.load(tiny_path))
    before = {name: stage.model.to_bytes() for name, stage in nlp.pipeline}
    docs = [toys.mark(nlp.make_doc("The fan is noisy."), [(1, 2, "positive")])]
    finetune(nlp, docs, docs, epochs=2, train_encoder=True)
    assert [name for name, stage in nlp.pipeline if stage.model.to_bytes() == before[name]] == ["absa_syntax"]


def test_its_encoder_has_a_variable_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setenv("ABSA_LARGE_ENCODER", str(tmp_path / "missing"))
    with pytest.raises(OSError, match="missing is not a folder. `hf download FacebookAI/roberta-large"):
        absa_bisyn.load_large()
