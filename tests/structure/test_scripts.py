"""Tokens and sentences in a pipeline of no one language."""

import random

import pytest
import spacy

from spacy_absa.structure.sentences import split_sentences
from spacy_absa.structure.stop_words import stop_words_of
from spacy_absa.structure.tokenizer import use_review_tokenizer


@pytest.fixture(scope="module")
def mixed():
    return use_review_tokenizer(spacy.blank("xx"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("菜很好，但是贵。", "菜 很 好 ， 但是 贵 。"),
        ("スタッフは親切けどWiFiが遅い", "スタッフ は 親 切 けど WiFi が 遅 い"),
        ("L'accueil n’est pas top.", "L' accueil n’ est pas top ."),
        ("¡Qué rico!", "¡ Qué rico !"),
        ("Das Bett im Zimmer, z.B. hart", "Das Bett im Zimmer , z.B. hart"),
        ("It isn't O'Neill's", "It is n't O'Neill 's"),
    ],
)
def test_tokens(mixed, text, words):
    assert [token.text for token in mixed(text)] == words.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["房间很干净。", "早餐太差！", "不会再来了"],
        ["「最高です。」", "また来ます。"],
        ["Еда вкусная. ", "Официант грубый."],
        ["Gut, inkl. Frühstück. ", "Teuer."],
    ],
)
def test_sentences(mixed, sentences):
    doc = mixed("".join(sentences))
    assert [doc[each.start : each.end].text_with_ws for each in split_sentences(doc)] == sentences


def test_any_mixture_keeps_its_text(mixed):
    rng = random.Random(0)
    parts = [
        "好",
        "但是",
        "カ",
        "ー",
        "゙",
        "。",
        "l'",
        "eau",
        " ",
        "\n",
        "<br>",
        "&amp;",
        "！" * 30,
        "👍",
        "é",
        ".",
    ]
    for _ in range(300):
        text = "".join(rng.choices(parts, k=rng.randint(0, 12)))
        assert mixed(text).text == text


def test_its_stop_words_are_those_of_many_languages(mixed):
    assert {"the", "los", "und", "очень"} <= set(stop_words_of(mixed))
    assert "los" not in stop_words_of(spacy.blank("en"))
