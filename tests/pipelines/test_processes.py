"""The shipped pipeline and its Docs in other processes."""

import multiprocessing
import os

import pytest
from spacy.tokens import DocBin
from support.processes import run_script
from support.results import decisions, opinions, polarities, probabilities
from support.toys import PAPER

pytestmark = pytest.mark.slow

TEXTS = [
    PAPER,
    "",
    " \n",
    "The fan is noisy.  The battery life is superb!",
    "Model 7 🎉 the speaker is brilliant",
]

READ_DOCS = """
import json, sys
from pathlib import Path
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from support.results import decisions, opinions, probabilities

docs = [Doc(Vocab()).from_bytes(Path(name).read_bytes()) for name in sys.argv[1:]]
docs += DocBin().from_disk("docs.spacy").get_docs(Vocab())
print(json.dumps([[decisions(doc), probabilities(doc), sum(opinions(doc), ())] for doc in docs]))
"""

IN_WORKERS = """
import json, multiprocessing, sys
import spacy, torch
from support.results import assert_same

if __name__ == "__main__":
    method, *texts = sys.argv[1:]
    multiprocessing.set_start_method(method)
    torch.set_num_threads(2)  # a child hangs only if its parent has started threads
    nlp = spacy.load("absa_bisyn")
    expected = [nlp(text) for text in texts]
    docs = list(nlp.pipe(texts, n_process=2, batch_size=2))
    assert_same(docs, expected)
    print(len(docs))
"""

OFFLINE = """
import json, sys

attempts = []

def block(event, arguments):
    if event in {"socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"}:
        attempts.append(event)
        raise OSError("no network")

sys.addaudithook(block)
"""

LOAD = """
import spacy

doc = spacy.load("absa_bisyn")(sys.argv[1])
print(json.dumps([attempts, [text for span in doc.spans["aspects"] for text in (span.text, span.label_)]]))
"""

IMPORT = """
import gc
from pathlib import Path

opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))

import absa_bisyn, spacy_absa, spacy, torch

spacy.blank("en")  # imports every factory
weights = [path for path in opened if Path(absa_bisyn.__file__).with_name("small") in Path(path).parents]
networks = [type(each).__name__ for each in gc.get_objects() if issubclass(type(each), torch.nn.Module)]
print(json.dumps([attempts, weights, networks]))
"""


def test_saved_docs_are_read_in_another_process(nlp, tmp_path):
    docs = list(nlp.pipe(TEXTS))
    DocBin(docs=docs).to_disk(tmp_path / "docs.spacy")
    names = [f"{number}.bin" for number in range(len(docs))]
    for name, doc in zip(names, docs, strict=True):
        (tmp_path / name).write_bytes(doc.to_bytes())
    expected = [[decisions(doc), probabilities(doc), list(sum(opinions(doc), ()))] for doc in docs]
    assert run_script(READ_DOCS, tmp_path, *names) == expected * 2


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_several_processes_give_the_results_of_one(tmp_path, method):
    assert run_script(IN_WORKERS, tmp_path, method, *TEXTS) == len(TEXTS)


def test_loading_needs_no_network_and_writes_nothing(nlp, tmp_path):
    home, work = tmp_path / "home", tmp_path / "work"
    home.mkdir()
    work.mkdir(mode=0o555)
    caches = {name: None for name in os.environ if name.startswith(("HF_", "XDG_", "TORCH", "TRANSFORMERS_"))}
    attempts, found = run_script(OFFLINE + LOAD, tmp_path, PAPER, cwd=work, HOME=home, **caches)
    assert (attempts, found) == ([], list(sum(polarities(nlp(PAPER)), ())))
    assert [*home.iterdir(), *work.iterdir()] == []


def test_importing_loads_no_model_and_downloads_nothing(tmp_path):
    assert run_script(OFFLINE + IMPORT, tmp_path) == [[], [], []]
