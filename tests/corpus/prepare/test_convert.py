import re

import pytest
import spacy
import srsly
from fixtures.make_assets import make_assets
from spacy.cli import app
from spacy.tokens import DocBin
from typer.testing import CliRunner

import spacy_absa.cli  # noqa: F401  (adds the absa commands)
from spacy_absa.annotations import ASPECTS, CONSTITUENTS, IMPLICIT, gold_convention, gold_coverage
from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.items import AspectItem
from spacy_absa.corpus.prepare.convert import convert


def run(*arguments):
    return CliRunner().invoke(app, ["absa", "corpora", *map(str, arguments)])


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("convert")
    make_assets(folder / "assets")
    result = run(folder / "assets", folder / "corpus", "--no-verify")
    assert result.exit_code == 0, result.output
    return folder / "corpus", result.output


@pytest.fixture
def load(converted, nlp):
    return lambda name: list(DocBin().from_disk(converted[0] / f"{name}.spacy").get_docs(nlp.vocab))


def test_every_split_is_written_with_the_printed_count(converted):
    corpus, output = converted
    rows = re.findall(r"^(\w+) +(train|dev|test) +(\d+) +(\d+) +(\d+)", output, re.MULTILINE)
    paths = {(path.parent.name, path.stem): path for path in corpus.glob("*/*") if path.stem != "seeds"}
    assert {row[:2] for row in rows} == paths.keys()
    for name, split, read, kept, dropped in rows:
        path = paths[name, split]
        items = list(srsly.read_jsonl(path)) if path.suffix == ".jsonl" else DocBin().from_disk(path)
        assert len(items) == int(kept) == int(read) - int(dropped) > 0
    assert "dropped 6: not a review" in output


@pytest.mark.parametrize(
    ("name", "convention", "coverage"),
    [
        ("restaurants", "semeval", "all"),
        ("mams", "mams", "some"),
        ("twitter", "semeval", "some"),
        ("amazon_home", "semeval", "opinionated"),
        ("restaurants16", "semeval", "opinionated"),
    ],
)
def test_docs_say_how_their_corpus_marks_terms(load, name, convention, coverage):
    docs = load(f"{name}/train")
    assert {(gold_convention(doc), gold_coverage(doc)) for doc in docs} == {(convention, coverage)}


def test_opinions_and_implicit_aspects_survive_the_docbin(load):
    docs = load("amazon_home/train")
    pairs = [(aspect, aspect._.opinions) for doc in docs for aspect in doc.spans[ASPECTS]]
    assert pairs
    # The grammar's clauses run: term, "was", adverb, adjective.
    assert all([words.start for words in found] == [aspect.end + 2] for aspect, found in pairs)
    assert any(len(doc.spans[IMPLICIT]) for doc in docs)


def test_each_treebank_has_only_its_own_kind_of_tree(load):
    dependencies, phrases = load("ewt/test")[0], load("masc/train")[0]
    assert [sentence.root.tag_ for sentence in dependencies.sents] == ["JJ"]
    assert CONSTITUENTS not in dependencies.spans
    top = phrases.spans[CONSTITUENTS][0]
    assert (top.label_, top.text, len(list(phrases.sents))) == ("S", phrases.text, 1)
    assert not phrases.has_annotation("DEP")


def test_both_of_mascs_file_endings_are_read(load, assets):
    trees = sum(path.read_text().count("( (S") for path in (assets / "treebanks/masc").iterdir())
    assert len(load("masc/train")) == trees


@pytest.mark.parametrize("name", ["oposum_tv", "semeval16_fr"])
def test_seeds_and_docs_name_the_same_categories(converted, load, name):
    assert srsly.read_json(converted[0] / name / "seeds.json").keys() == load(f"{name}/dev")[0].cats.keys()


def test_a_token_is_split_where_a_term_ends_inside_it(nlp):
    doc = make_doc(nlp, AspectItem(text="Fine teacakes here", coverage="all", terms={(5, 8): "positive"}))
    assert [token.text_with_ws for token in doc] == ["Fine ", "tea", "cakes ", "here"]
    assert [(span.text, span.label_) for span in doc.spans[ASPECTS]] == [("tea", "positive")]


def test_limit_thins_every_split_and_says_so(assets, tmp_path):
    corpora = convert(assets, tmp_path / "corpus", limit=2, verify=False)
    assert {len(split.items) for corpus in corpora.values() for split in corpus.values()} == {2}
    assert corpora["mams"]["train"].dropped["over the limit"] == 22


def test_other_data_is_refused_unless_asked_for(assets, tmp_path):
    result = run(assets, tmp_path / "corpus")
    assert result.exit_code == 1
    assert "laptops_test.xml has MD5" in result.output
    assert "--no-verify" in result.output
    assert not (tmp_path / "corpus").exists()


def test_missing_file_is_named(assets, tmp_path):
    (assets / "twitter/test.raw").unlink()
    result = run(assets, tmp_path / "corpus", "--no-verify")
    assert result.exit_code == 1
    assert "test.raw is missing" in result.output
