"""`spacy absa adapt`."""

import json
import shutil

import pandas as pd
import pytest
import spacy
from analysis.helpers import EXAMPLES, write_csv, write_jsonl
from categories import toy
from support.results import polarities

from spacy_absa.annotations import ASPECTS
from spacy_absa.categories import adaptation

TEXTS = toy.texts(60)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    toy.build().to_disk(folder)
    return folder


@pytest.fixture
def adapt(absa, start, tmp_path):
    def run(*flags, seeds=toy.SEEDS, texts=None, output="out", status=0):
        if texts is None:
            texts = tmp_path / "texts.txt"
            texts.write_text("\n".join(TEXTS))
        (tmp_path / "seeds.json").write_text(json.dumps(seeds))
        files = ["--seeds", tmp_path / "seeds.json", "--texts", texts, "-o", tmp_path / output]
        return absa("adapt", *files, "--model", start, "--steps", 3, *flags, status=status)

    return run


def test_lines_jsonl_and_a_table_give_the_same_pipeline(adapt, tmp_path):
    assert "Training" in adapt()
    adapt(texts=write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in TEXTS]), output="jsonl")
    adapt(texts=write_csv(tmp_path / "in.csv", [("id", "Review"), *enumerate(TEXTS)]), output="csv")
    first, *others = (spacy.load(tmp_path / name)("a bargain").cats for name in ("out", "jsonl", "csv"))
    assert others == [first, first]
    assert first != toy.build()("a bargain").cats


def test_further_seeds_are_suggested(adapt):
    lines = adapt("--quiet").partition("Suggested seeds:\n")[2].splitlines()
    suggested = {name: set(words.split(", ")) for name, words in (line.strip().split(": ") for line in lines)}
    assert suggested == {"price": {"cheap", "bargain", "money"}, "delivery": {"arrived", "shipping"}}


@pytest.mark.filterwarnings("ignore:These seeds of")
def test_a_misspelt_seed_gets_a_warning(adapt):
    output = adapt(seeds=toy.SEEDS | {"delivery": ["courier", "shippping"]})
    assert "'shippping' of 'delivery' never occurs in the texts. Did you mean 'shipping'?" in output
    assert "'courier' of" not in output


def test_a_folders_unread_file_is_named(adapt, tmp_path):
    (tmp_path / "in").mkdir()
    write_jsonl(tmp_path / "in/new.jsonl", [{"text": "It was late"}])
    (tmp_path / "in/old.xls").write_bytes(b"")
    assert "old.xls is not of a known type" in adapt(texts=tmp_path / "in")


def test_foreign_rows_are_left_out_and_half_an_emoji_is_read(adapt, tmp_path):
    texts = ["La comida estaba muy fría y el camarero fue muy lento.", "It was late \ud83d"]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    printed = adapt(texts=tmp_path / "in.jsonl")
    assert "1 row is in another language than English (es 1): left out" in printed
    assert "(1 texts" in printed
    assert "(2 texts" in adapt("--all-languages", texts=tmp_path / "in.jsonl", output="all")


@pytest.mark.filterwarnings("ignore:These seeds of")
def test_the_output_may_be_named_after_a_packaged_set(absa, start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))
    shutil.copytree(start, "general")
    options = ["--texts", "texts.txt", "-o", "general", "--overwrite", "--steps", 1]
    absa("adapt", "--seeds", "general", *options)
    assert spacy.load(tmp_path / "general").meta["name"] == "adapted_general"


def test_the_texts_words_are_not_saved(adapt, tmp_path):
    adapt(texts=write_jsonl(tmp_path / "in.jsonl", [{"text": "Zebediah said it was late"}]))
    assert "Zebediah" not in spacy.load(tmp_path / "out").vocab.strings


def test_bad_input_is_named_and_nothing_is_written(adapt, tmp_path):
    assert "'size' has no seeds" in adapt(seeds={"size": []}, status=1)
    (tmp_path / "stars.txt").write_text("5\n4\n")
    assert "not text" in adapt(texts=tmp_path / "stars.txt", status=1)
    assert not (tmp_path / "out").exists()


def test_nothing_is_replaced_unasked(adapt, tmp_path):
    adapt()
    assert "--overwrite" in adapt(status=1)
    adapt("--overwrite")
    inside = write_jsonl(tmp_path / "out/in.jsonl", [{"text": "It was late"}])
    assert "would be lost" in adapt("--overwrite", texts=inside, status=1)
    assert "other files than a pipeline" in adapt("--overwrite", output=".", status=1)
    assert inside.exists()


def test_the_clauses_that_are_kept_are_bounded(monkeypatch):
    monkeypatch.setattr(adaptation, "_SAMPLE_CLAUSES", 10)
    reading = adaptation.read_clauses(toy.build(), TEXTS)
    assert (len(reading.sample), reading.clauses) == (10, len(TEXTS))


@pytest.mark.slow
def test_the_shipped_pipeline_keeps_its_terms_and_polarity(absa, nlp, tmp_path):
    absa("adapt", "--seeds", EXAMPLES / "seeds.json", "--texts", EXAMPLES / "reviews.csv", "-o", tmp_path)
    adapted, texts = spacy.load(tmp_path), pd.read_csv(EXAMPLES / "reviews.csv")["review"][:20]
    for doc, before in zip(adapted.pipe(texts), nlp.pipe(texts), strict=True):
        assert polarities(doc) == polarities(before)
        assert [each._.polarity_scores for each in doc.spans[ASPECTS]] == [
            each._.polarity_scores for each in before.spans[ASPECTS]
        ]
    doc = adapted("The bass is weak.")
    assert doc.spans[ASPECTS][0]._.category == "sound"
