"""`ask`, with the shipped pipeline. The reviews are model-written."""

import pandas as pd
import pytest
from analysis.helpers import read_jsonl, write_reviews

from spacy_absa.analysis import AnalysisError, analyze, ask
from spacy_absa.analysis.topics.asking import is_raised, topic_seeds

REVIEWS = [
    "The crew were rude.",
    "The legroom was dreadful. The meal was tasty.",
    "",
    "The leg space is generous.",
    "We landed an hour late.",
    "Great legroom!",
]


@pytest.mark.parametrize(
    ("topic", "seeds"),
    [
        ("  battery\nlife ", ["battery life"]),
        ("How do people feel about the Wi-Fi?", ["Wi-Fi"]),
        ("what do guests think of our breakfast", ["breakfast"]),
        ('"price, fees, or the bill"', ["price", "fees", "bill"]),
        ("What are people saying about the wifi?", ["wifi"]),
        ("How was the breakfast?", ["breakfast"]),
        ("What's the pool like?", ["pool"]),
        ("How good is IT?", ["IT"]),
        ("How noisy is it?", ["noisy"]),
        ("How clean are the rooms?", ["clean rooms"]),
        ("How user-friendly is the app?", ["user-friendly app"]),
        ("How easy to use is the app?", ["easy to use app"]),
        ("check in and out", ["check in and out"]),
        ("parking, check in and out, and in-room dining", ["parking", "check in and out", "in-room dining"]),
        ("电池，续航？", ["电池", "续航"]),
        ("value for money", ["value for money"]),
        ("ease of use", ["ease of use"]),
    ],
)
def test_a_topic_becomes_seeds(topic, seeds):
    assert topic_seeds(topic) == {", ".join(seeds): seeds}


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        ("", "empty"),
        (" ?, ", "empty"),
        ("How was it?", "empty"),
        ("seat " * 1000, "1,000 words"),
        ("General", "about no topic"),
    ],
)
def test_a_bad_topic_is_refused_before_a_model_is_loaded(topic, message):
    with pytest.raises(AnalysisError, match=message):
        ask(REVIEWS, topic, model="no such model")


def test_a_vague_likeness_counts_for_less_among_many_reviews_unless_it_names_the_topic():
    seeds = topic_seeds("battery life")
    assert is_raised(seeds, [("It drains", 0.7)], 10)
    assert not is_raised(seeds, [("It drains", 0.7)], 1000)
    assert is_raised(seeds, [("It drains", 0.7), ("Short Battery-life", 0.6)], 1000)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("电池", "电池很差"),
        ("завтрак", "завтраки ужасные"),
        ("wifi", "Slow Wi-Fi"),
        ("Wi-Fi", "No wifi"),
        ("İçecek", "içecek"),
    ],
)
def test_a_topic_is_named_in_any_script_and_with_or_without_its_hyphen(topic, text):
    assert is_raised(topic_seeds(topic), [(text, 0.6)], 1000)
    assert not is_raised(topic_seeds("屏幕, screen"), [(text, 0.6)], 1000)


def test_mentions_come_by_relevance_also_without_the_word(nlp):
    found = ask(pd.DataFrame({"review": REVIEWS, "stars": range(6)}), "legroom", model=nlp)
    assert dict(zip(found["stars"], found["polarity"], strict=True)) == {
        1: "negative",
        3: "positive",
        5: "positive",
    }
    assert found["relevance"].is_monotonic_decreasing
    assert set(found["category"]) == {"legroom"}


def test_a_topic_that_nobody_raises_gives_an_empty_table_with_all_columns(nlp):
    found = ask(REVIEWS, "swimming pool", model=nlp)
    assert found.empty
    assert list(found.columns) == list(analyze(REVIEWS, model=nlp).columns)


def test_a_pipeline_that_is_passed_keeps_its_categories(nlp):
    before = nlp("The meal was tasty.").cats
    ask(REVIEWS, "legroom", model=nlp)
    with pytest.raises(AnalysisError):
        ask(REVIEWS, "legroom", model=nlp, min_score=2)
    assert nlp("The meal was tasty.").cats == before


def test_the_command_prints_counts_and_writes_the_mentions(absa, tmp_path):
    source = write_reviews(tmp_path / "in.csv", [*REVIEWS, "The legroom \x1b[2J is awful"])
    printed = absa("ask", source, "legroom", "-o", tmp_path / "out.jsonl", "-q")
    assert "legroom: raised in 4 of 6 reviews" in printed
    assert "row 2: The legroom was dreadful" in printed
    assert "\x1b" not in printed
    records = read_jsonl(tmp_path / "out.jsonl")
    assert {each["id"] for each in records} == {"002", "004", "006", "007"}
    relevance = [mention["relevance"] for each in records for mention in each["categories"]]
    assert relevance == sorted(relevance, reverse=True)
    assert "--overwrite" in absa("ask", source, "legroom", "-o", tmp_path / "out.jsonl", status=1)


def test_the_command_says_no_mentions_and_names_failed_rows(absa, tmp_path):
    source, output = write_reviews(tmp_path / "in.csv", REVIEWS), tmp_path / "out.parquet"
    printed = absa("ask", source, "swimming pool", "-o", output, "--max-length", 44, status=3)
    assert "no mentions in 4 reviews" in printed
    assert "row 2: The text has 45 characters" in printed
    assert pd.read_parquet(output).empty
