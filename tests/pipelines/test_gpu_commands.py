"""The `spacy absa` commands with --gpu-id. What they save is read on the CPU."""

import csv
from itertools import product

import pytest
import spacy
import srsly
import torch
from analysis.helpers import EXAMPLES
from spacy.tokens import DocBin
from support.results import polarities
from thinc.api import require_cpu

from spacy_absa.annotations import teacher_scores

pytestmark = pytest.mark.gpu

CONTRAST = "The food is great but the service is dreadful."


@pytest.fixture
def absa_on_gpu(absa):
    def run(*arguments):
        torch.cuda.reset_peak_memory_stats(0)
        before = torch.cuda.memory_allocated(0)
        try:
            absa(*arguments, "--gpu-id", 0)
        finally:
            require_cpu()
        assert torch.cuda.max_memory_allocated(0) > before

    torch.cuda.init()
    return run


def test_analyze(absa_on_gpu, tmp_path):
    (tmp_path / "in.txt").write_text(CONTRAST)
    absa_on_gpu("analyze", tmp_path / "in.txt", "-o", tmp_path / "out.jsonl")
    [row] = srsly.read_jsonl(tmp_path / "out.jsonl")
    found = [(aspect["text"], aspect["polarity"]) for aspect in row["aspects"]]
    assert found == [("food", "positive"), ("service", "negative")]


def test_adapt(absa_on_gpu, tmp_path):
    files = ["--seeds", EXAMPLES / "seeds.json", "--texts", EXAMPLES / "reviews.csv"]
    absa_on_gpu("adapt", *files, "-o", tmp_path / "adapted")
    [category] = spacy.load(tmp_path / "adapted")("The battery is weak.").spans["categories"]
    assert category.label_ == "battery"


@pytest.mark.parametrize("flags", [[], ["--train-encoder", "--epochs", 2]])
def test_finetune(absa_on_gpu, tmp_path, flags):
    terms = ["lid", "spout", "handle", "cord", "base", "filter", "switch", "gauge"]
    labels = {"superb": "good", "dreadful": "bad"}
    with (tmp_path / "labels.csv").open("w", newline="") as file:
        rows = [(f"The {term} is {word}.", term, labels[word]) for term, word in product(terms, labels)]
        csv.writer(file).writerows([("text", "term", "label"), *rows])
    absa_on_gpu("finetune", tmp_path / "labels.csv", "-o", tmp_path / "tuned", *flags)
    tuned = spacy.load(tmp_path / "tuned")
    for word, label in labels.items():
        assert polarities(tuned(f"The hinge is {word}.")) == [("hinge", label)]


def test_teach(absa_on_gpu, blank, made_corpus, tmp_path):
    options = ["--model", "absa_bisyn", "--paths.corpus", made_corpus]
    absa_on_gpu("teach", EXAMPLES.parent / "configs/teach.cfg", "-o", tmp_path / "taught.spacy", *options)
    docs = list(DocBin().from_disk(tmp_path / "taught.spacy").get_docs(blank.vocab))
    assert docs and all(len(teacher_scores(doc).terms) == len(doc) for doc in docs)
