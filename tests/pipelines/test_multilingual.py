"""The multilingual pipeline, whose encoder comes from the hub or its cache. Labels are model-labelled."""

import pickle

import pytest
import spacy
import srsly
from support.results import assert_same, polarities
from typer.testing import CliRunner

import absa_bisyn
from spacy_absa.cli import app

pytestmark = pytest.mark.slow

# Each praises the food and blames the service.
REVIEWS = {
    "en": ("The food was delicious but the service was very slow.", "food", "service"),
    "es": ("La comida estaba deliciosa pero el servicio fue muy lento.", "comida", "servicio"),
    "fr": ("La cuisine était délicieuse mais le service était très lent.", "cuisine", "service"),
    "de": ("Das Essen war köstlich, aber der Service war sehr langsam.", "Essen", "Service"),
    "ru": ("Еда была очень вкусная, но обслуживание было ужасным.", "Еда", "обслуживание"),
    "zh": ("食物很好吃，但是服务太差了。", "食物", "服务"),
    "ja": ("料理は美味しかったけど、サービスは最悪でした。", "料理", "サービス"),
}
TEXTS = [text for text, *_ in REVIEWS.values()]


@pytest.fixture(scope="module")
def multilingual():
    return absa_bisyn.load_multilingual()


@pytest.mark.parametrize("language", REVIEWS)
def test_terms_polarity_and_clauses(multilingual, language):
    text, praised, blamed = REVIEWS[language]
    doc = multilingual(text)
    assert polarities(doc) == [(praised, "positive"), (blamed, "negative")]
    assert [clause.label_ for clause in doc.spans["clauses"]] == ["positive", "negative"]


def test_results_survive_any_batch_a_pickle_and_saving(multilingual, nlp, tmp_path):
    texts = [*TEXTS, "", "好" * 400]
    expected = list(map(multilingual, texts))
    assert multilingual.pipe_names == nlp.pipe_names
    assert_same(pickle.loads(pickle.dumps(multilingual)).pipe(texts), expected)
    multilingual.to_disk(tmp_path)
    assert_same(spacy.load(tmp_path).pipe(texts), expected)


def test_english_seeds_serve_a_mixed_file(tmp_path):
    reviews, seeds, output = (tmp_path / name for name in ("reviews.txt", "seeds.json", "out.jsonl"))
    reviews.write_text("\n".join(TEXTS), encoding="utf-8")
    srsly.write_json(seeds, {"food": ["meal", "tasty"], "service": ["waiter", "staff"], "price": ["cost"]})
    arguments = ["analyze", reviews, "-o", output, "--seeds", seeds, "--model", "multilingual"]
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    records = list(srsly.read_jsonl(output))
    assert [(each["absa"]["language"], each["absa"]["skipped"]) for each in records] == [
        (language, False) for language in REVIEWS
    ]
    for record in records:
        assert [each["category"] for each in record["categories"]] == ["food", "service"]


def test_the_encoder_is_named_by_an_argument_or_its_own_variable(tiny_transformer, monkeypatch, tmp_path):
    monkeypatch.setenv("ABSA_MULTILINGUAL_ENCODER", str(tmp_path / "missing"))
    with pytest.raises(OSError, match="missing is not a folder.*paraphrase-multilingual"):
        absa_bisyn.load_multilingual()
    with pytest.raises(ValueError, match="is not the encoder that these adapters were trained on"):
        absa_bisyn.load_multilingual(tiny_transformer)
