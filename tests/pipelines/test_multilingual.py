"""The multilingual pipelines, whose encoders come from the hub or its cache. Labels are model-labelled."""

import pickle

import pytest
import spacy
import srsly
from support.results import assert_same, polarities
from typer.testing import CliRunner

import absa_bisyn
from spacy_absa.cli import app
from spacy_absa.encoder.network import TransformerNetwork
from spacy_absa.loading import load_pipeline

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


@pytest.fixture(scope="module", params=["multilingual", "multilingual_small"])
def multilingual(request):
    return load_pipeline(request.param)


@pytest.mark.parametrize("language", REVIEWS)
def test_terms_polarity_and_clauses(multilingual, language):
    text, praised, blamed = REVIEWS[language]
    doc = multilingual(text)
    assert polarities(doc) == [(praised, "positive"), (blamed, "negative")]
    assert [clause.label_ for clause in doc.spans["clauses"]] == ["positive", "negative"]


def test_a_comma_parts_two_opinions_but_not_a_list(multilingual):
    doc = multilingual(
        "Das Essen war köstlich, der Kellner unfreundlich. Bett, Schrank und Bad waren sauber."
    )
    assert [clause[0].text for clause in doc.spans["clauses"]] == ["Das", "der", "Bett"]


def test_each_encoder_reads_a_batch_once(multilingual, monkeypatch):
    readers, predict = [], TransformerNetwork.predict
    monkeypatch.setattr(
        TransformerNetwork, "predict", lambda own, batch: readers.append(own) or predict(own, batch)
    )
    list(multilingual.pipe(TEXTS))
    assert 1 <= len(readers) == len({each.meaning_width for each in readers})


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


@pytest.mark.parametrize(
    ("variable", "argument", "on_hub"),
    [
        ("ABSA_MULTILINGUAL_ENCODER", "encoder", "xlm-roberta-base"),
        ("ABSA_MULTILINGUAL_SMALL_ENCODER", "small_encoder", "paraphrase-multilingual"),
    ],
)
def test_each_encoder_is_named_by_an_argument_or_its_own_variable(
    variable, argument, on_hub, tiny_transformer, monkeypatch, tmp_path
):
    monkeypatch.setenv(variable, str(tmp_path / "missing"))
    with pytest.raises(OSError, match=f"missing is not a folder.*{on_hub}"):
        absa_bisyn.load_multilingual()
    with pytest.raises(ValueError, match="is not the encoder that these adapters were trained on"):
        absa_bisyn.load_multilingual(**{argument: tiny_transformer})
