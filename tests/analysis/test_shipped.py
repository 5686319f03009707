"""The job and the Python calls on the shipped pipeline. The other tests use a toy with known answers."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest
from analysis.helpers import EXAMPLES, assert_same_findings, complaints, read_jsonl, write_csv, write_reviews
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_absa import analysis
from spacy_absa.analysis.results.findings import CHUNK_ROWS

pytestmark = pytest.mark.slow

REVIEWS, SEEDS = EXAMPLES / "reviews.csv", EXAMPLES / "seeds.json"


@pytest.fixture(scope="module")
def demo(tmp_path_factory, absa):
    folder = tmp_path_factory.mktemp("demo")
    flags = ["--seeds", SEEDS, "--date-column", "date", "--group-column", "product"]
    absa("analyze", REVIEWS, "-o", folder / "out.parquet", "--report", folder / "out.html", *flags)
    return folder


def test_the_example_report_finds_what_the_reviews_complain_of(demo):
    def leaders(kind):
        counts = complaints(demo / "out.html", kind)
        return set(sorted(counts, key=counts.get, reverse=True)[:4])

    assert leaders("term") == {"delivery", "battery", "lid", "zip"}
    assert leaders("category") >= {"delivery", "battery", "build"}


def test_a_dataframe_gives_the_commands_table(demo):
    table = analysis.analyze(pd.read_csv(REVIEWS, dtype=str), seeds=SEEDS)
    saved = pd.read_parquet(demo / "out.parquet")
    pd.testing.assert_frame_equal(table, saved.astype(table.dtypes))


def test_workers_keep_the_order_and_the_results(absa, tmp_path):
    texts = pd.read_csv(REVIEWS)["review"].tolist() * 3
    assert len(texts) > CHUNK_ROWS
    source = write_reviews(tmp_path / "in.csv", texts)
    absa("analyze", source, "-o", tmp_path / "one.jsonl", "--seeds", SEEDS)
    command = ["absa", "analyze", source, "-o", tmp_path / "two.jsonl", "--seeds", SEEDS, "--workers", "2"]
    subprocess.run([sys.executable, "-m", "spacy", *command], check=True, timeout=600)
    assert_same_findings(read_jsonl(tmp_path / "two.jsonl"), read_jsonl(tmp_path / "one.jsonl"))


def test_repeated_and_blank_rows(absa, tmp_path):
    texts = ["The fan is noisy.", "The fan is noisy.", "", "The fan is noisy."]
    output, report = tmp_path / "out.spacy", tmp_path / "out.html"
    absa("analyze", write_reviews(tmp_path / "in.csv", texts), "-o", output, "--report", report)
    docs = list(DocBin().from_disk(output).get_docs(Vocab()))
    assert [doc.text for doc in docs] == texts
    assert docs[3].spans["aspects"][0]._.polarity_scores["negative"] > 0.5
    assert complaints(report) == {"fan": 3}


def test_wrong_column_and_misspelt_seed(absa, tmp_path):
    source = write_csv(tmp_path / "in.csv", [["stars", "review"], ["1", "The courier was late."]])
    command = ["analyze", source, "-o", tmp_path / "out.jsonl"]
    assert "The columns are: 'stars', 'review'" in absa(*command, "--text-column", "stars", status=1)
    seeds = tmp_path / "seeds.json"
    seeds.write_text(json.dumps({"post": ["delivvery", "courier"], "price": ["cost"]}))
    assert "never occur in the reviews: delivvery" in absa(*command, "--seeds", seeds)
    assert [each["category"] for each in read_jsonl(tmp_path / "out.jsonl")[0]["categories"]] == ["post"]


def test_the_notebook_pictures(nlp):
    doc = nlp("Hello. The food is great but the service is dreadful.")
    picture = analysis.show_aspects(doc)
    assert picture.index("positive") < picture.index("of food") < picture.index("negative")
    svg = ElementTree.fromstring(analysis.show_tree(doc.spans["aspects"][1]))
    assert [each.text for each in svg.findall("*[@class='word']")] == [token.text for token in doc[2:]]
    assert [each.text for each in svg.findall("*[@font-weight='bold']")] == ["service"]
    assert len(svg.findall("*[@class='layer']")) > 1
