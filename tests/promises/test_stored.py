"""What an earlier release stored opens whole. tests/analysis/results has the files of `analyze`."""

from pathlib import Path

import pytest
import spacy
import srsly
from promises.reading import predictions, stored_results, weight_sums
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/docs.spacy"))
PIPELINES = [
    pytest.param(release, path.parent.name, id=f"{release.name} {path.parent.name}")
    for release in RELEASES
    for path in sorted(release.glob("*/config.cfg"))
]


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


def load(release, name):
    # Adapters are stored without their encoder.
    return spacy.load(release / name, config={"components.absa_encoder.model.name": str(release / "encoder")})


def test_docs_keep_every_result(release):
    expected = list(srsly.read_jsonl(release / "docs.jsonl"))
    docs = [*DocBin().from_disk(release / "docs.spacy").get_docs(Vocab())]
    docs.append(Doc(Vocab()).from_bytes((release / "doc.bin").read_bytes()))
    as_json = [srsly.json_loads(srsly.json_dumps(stored_results(doc))) for doc in docs]
    assert as_json == [*expected, expected[-1]]


def test_a_stored_doc_can_be_run_again(release, nlp):
    stored, *_ = DocBin().from_disk(release / "docs.spacy").get_docs(nlp.vocab)
    assert predictions(nlp(stored))[0] == predictions(nlp(stored.text))[0]


@pytest.mark.parametrize(("release", "name"), PIPELINES)
def test_a_pipeline_gives_the_same_results_also_when_saved_again(release, name, tmp_path):
    [expected] = srsly.read_jsonl(release / f"{name}.jsonl")
    stored = load(release, name)
    stored.to_disk(tmp_path)
    for nlp in (stored, spacy.load(tmp_path)):
        for text, (labels, scores) in expected["predictions"].items():
            doc = nlp(text)
            assert predictions(doc) == (labels, pytest.approx(scores, rel=0.02))
            assert set(doc.cats) == set(expected["seeds"])
            if "cats" in expected:  # the first record has none
                assert doc.cats == pytest.approx(expected["cats"][text], abs=0.02)
        categories = nlp.get_pipe("absa_categories")
        assert categories.seeds == expected["seeds"]
        assert weight_sums(categories.model) == pytest.approx(expected["category_weights"], rel=1e-3)


def test_a_seed_file_gives_the_same_seeds(release):
    categories = load(release, "packed").get_pipe("absa_categories")
    stored = categories.seeds
    categories.set_seeds({"other": ["screen"]})
    categories.set_seeds(release / "seeds.yml")
    assert [categories.seeds[name] for name in ("kitchen", "machine")] == [
        stored["kitchen"],
        stored["machine"],
    ]
