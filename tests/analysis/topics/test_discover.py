"""`discover` and `analyze --seeds auto`, with the shipped pipeline. The reviews are model-written."""

import itertools
import random

import numpy as np
import pytest
from analysis.helpers import read_jsonl, write_reviews

from spacy_absa.analysis import AnalysisError, discover
from spacy_absa.analysis.job import running
from spacy_absa.analysis.topics.keywords import find_keywords
from spacy_absa.analysis.topics.proposals import Discovery, Topic
from spacy_absa.analysis.topics.remarks import Remark
from spacy_absa.analysis.topics.seed_file import as_yaml
from spacy_absa.categories.seeds import read_seeds

THEMES = [
    (["staff", "receptionist", "waiter"], ["rude", "friendly", "helpful", "polite", "unhelpful"]),
    (["breakfast", "dinner", "lunch"], ["tasty", "bland", "delicious", "stale", "fresh"]),
    (["wifi", "internet", "signal"], ["slow", "fast", "patchy", "reliable", "weak"]),
    (["bed", "mattress", "pillow"], ["lumpy", "soft", "comfortable", "hard", "firm"]),
]
REVIEWS = [
    f"The {noun} was {adverb}{adjective}."
    for nouns, adjectives in THEMES
    for noun, adjective, adverb in itertools.product(nouns, adjectives, ["", "very ", "rather "])
]
random.Random(0).shuffle(REVIEWS)


@pytest.fixture(scope="module")
def seeds(nlp):
    before = nlp.pipe_names, nlp(REVIEWS[0]).cats
    found = discover(REVIEWS, model=nlp)
    assert (nlp.pipe_names, nlp(REVIEWS[0]).cats) == before
    return found


def test_each_theme_is_found_and_none_is_mixed_with_another(seeds):
    theme_of = {noun: number for number, (nouns, _) in enumerate(THEMES) for noun in nouns}
    assert len(seeds) <= 15
    assert {theme_of[name] for name in seeds} == set(range(len(THEMES)))
    for name, words in seeds.items():
        assert {theme_of[word] for word in words if word in theme_of} == {theme_of[name]}


def test_synonyms_are_together(seeds):
    assert any({"lunch", "dinner"} <= set(words) for words in seeds.values())
    assert any({"bed", "mattress"} <= set(words) for words in seeds.values())


@pytest.mark.parametrize("reviews", [[], ["", None], REVIEWS[:20], REVIEWS[:1] * 200])
def test_too_few_reviews_get_a_message(nlp, reviews):
    with pytest.raises(AnalysisError, match="Too few reviews"):
        discover(reviews, "text", model=nlp)


def test_rows_that_are_left_out_are_counted(absa, tmp_path):
    others = ["La comida estaba muy fría y el camarero fue muy lento.", "very " * 30]
    source = write_reviews(tmp_path / "in.csv", [*REVIEWS[:110], *others])
    printed = absa("discover", source, "-o", tmp_path / "seeds.yml", "--max-length", 100)
    assert "1 row is in another language than English (es 1): left out" in printed
    assert "broken or longer than --max-length: 1." in printed


@pytest.mark.parametrize(("language", "expected"), [("xx", ["quarto"]), ("pt", [])])
def test_among_many_languages_a_term_is_no_stop_word(language, expected):
    remark = Remark(0, "o quarto", ["o", "quarto"], np.ones((2, 4)), [(1, 2)])
    assert find_keywords([remark], [np.ones(2)], {"o", "quarto"}, language).spellings == expected


def test_no_word_or_quote_breaks_the_seed_file(tmp_path):
    quotes = ["fine\nevil: [x]", "a\u2028b\x85c: [d]\x00\x1b \ud83d"]
    discovery = Discovery([Topic("no", ["no", "café", "null"], 3, quotes), Topic("on", ["on"], 1, [])], 9)
    (tmp_path / "seeds.yml").write_text(as_yaml(discovery), encoding="utf-8")
    read = read_seeds(tmp_path / "seeds.yml")
    assert {name: list(words) for name, words in read.items()} == discovery.seeds


def test_the_command_writes_those_seeds_with_counts_and_quotes(absa, seeds, tmp_path):
    source, output = write_reviews(tmp_path / "in.csv", REVIEWS), tmp_path / "seeds.yml"
    assert "must end in .yml" in absa("discover", source, "-o", tmp_path / "seeds.json", status=1)
    absa("discover", source, "-o", output)
    assert {name: list(words) for name, words in read_seeds(output).items()} == seeds
    text = output.read_text("utf-8")
    assert text.count(" of 180 reviews\n") == len(seeds)
    assert text.count('# "The ') == 2 * len(seeds)
    assert "--overwrite" in absa("discover", source, "-o", output, status=1)


def test_analyze_discovers_saves_and_goes_on_with_the_same_seeds(absa, seeds, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    command = ["analyze", write_reviews(tmp_path / "in.csv", REVIEWS), "-o", tmp_path / "out.jsonl"]
    with monkeypatch.context() as patch:
        patch.setattr(running, "write_table", interrupt)
        absa(*command, "--seeds", "auto", status=130)
    monkeypatch.setattr(running, "discover_in_table", interrupt)
    assert "out.seeds.yml" in absa(*command, "--seeds", "auto")
    assert list(read_seeds(tmp_path / "out.seeds.yml")) == list(seeds)
    found = {
        each["category"] for record in read_jsonl(tmp_path / "out.jsonl") for each in record["categories"]
    }
    assert found - {"general"} == set(seeds)
    (tmp_path / "out.jsonl").unlink()
    assert "out.seeds.yml exists" in absa(*command, "--seeds", "auto", status=1)
