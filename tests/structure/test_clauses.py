"""One opinion, one clause: on given trees here, and on the shipped parser's in test_reading.py."""

import random

import pytest
from support.toys import read_tree

from spacy_absa.structure.clauses import split_clauses
from spacy_absa.structure.tree import Bracket, build_tree
from spacy_absa.structure.words import word_set


@pytest.mark.parametrize(
    "marked",
    [
        "(NP (NP Great food) but | (NP slow service) .)",
        "(NP (NP Dribbly shower) , | (NP lumpen bed))",
        "(NP (NP Great fish and chips) and | (NP awful coffee))",
        "(NP Great food , wine list and service)",
        "(NP Food 5/5 , | (NP service 1/5))",
        "(NP Food 👍 👍 | service 👎)",
        "(NP 👍 food | 👎 service)",
        "(S (NP I) (VP ❤ (NP the big screen)))",
        "(NP great food | slow service)",
        "(NP food great | service slow)",
        "(S (VP Loved (NP the pool)) | (VP hated (NP the buffet)))",
        "(S (NP Our kids) (VP loved (NP the pool)))",
        "(S (NP food) (VP was (NP great | service)) (VP was slow))",
        "(S (NP I) (VP am (ADJP glad (S (NP the room) (VP was ready)))))",
        "(S (NP It) (VP is (ADJP slow , | expensive and | ugly)))",
        "(S (NP They) (VP were (ADJP warm and friendly)))",
        "(S (NP It) (VP is (ADJP red , white and blue)))",
        "(S (NP It) (VP is (ADJP nice and clean)))",
        "(S (NP It) (VP is not (ADJP clean or quiet)))",
        "(NP a big , bright room)",
        "(NP Big , bright rooms)",
        "(S (NP The small but cosy room) (VP was clean))",
        "(S (NP (NP The great food) and (NP the kind staff)) (VP won))",
        "(S (NP We) (VP had (NP nothing but trouble)))",
        "(S (S (NP The lid) (VP is loose)) , | (S (NP the zip) (VP came off)))",
        "(S (S (NP The lid) (VP is loose)) so (S (NP I) (VP taped it)))",
        "(S (S (NP The bed) (VP was great)) , (S (NP we) (VP slept until ten)))",
        "(S (S (NP The food) (VP was great)) , | (S (NP they) (VP forgot our drinks)))",
        "(S (NP It) (VP (VP arrived late) and | (VP cost too much)))",
        "(S (NP We) (VP (VP checked in) and (VP went upstairs)))",
        "(S (SBAR Although (S (NP it) (VP is slow))) , | (NP it) (VP works))",
        "(S (SBAR When (S (NP it) (VP is cold))) , (NP the lid) (VP sticks))",
        "(S (NP The fan) , (ADVP however) , (VP is loud))",
        "(S (NP We) (VP ate (SBAR while (S (NP they) (VP cleaned)))))",
        "(NP (NP Great location) / | (NP noisy rooms))",
        "(NP Good hot / cold food)",
        "(NP (NP Tasty pizza) | yet (NP rude waiters))",
        "(NP (NP No wifi) , | (NP no parking) , | (NP rude staff))",
        "(NP (NP Narrow seats) | (NP no pillow))",
        "(NP (NP Low price) and | (NP high quality))",
        "(NP Friendly and polite staff | good coffee)",
        "(NP Excellent gluten free menu)",
        "(S (NP They) (VP serve (NP (NP good coffee) and (NP hot chocolate))))",
        "(S (NP It) (VP is (ADJP fast | stylish and | affordable)))",
        "(S (NP It) (VP is (ADJP dead easy)))",
        "(S (NP It) (VP is (ADJP poorly made and | badly packaged)))",
        "(S (NP They) (VP are (ADJP comfy , | durable) , and | (VP look (ADJP great))))",
        "(S (NP The screen) (VP is (NP great , | impressive sound)))",
        "(S (NP These) (VP are (NP lovely , excellent rooms)))",
        "(S (NP The seat) (VP was (ADJP hard) | (SBAR (S (NP there) (VP was (NP no pillow))))))",
        "(S (NP The tea) (VP was (NP great | the beds in our room)) (VP were lumpy))",
        "(S (NP It) (VP had (NP huge lockers | The seat) (VP faced a wall)))",
        "(S (NP We) (VP loved (NP watching The Crown)))",
        "(S (NP They) (VP did (NP nothing (PP except chat))))",
        "(NP (NP Great phone) | (PP apart from (NP the battery)))",
        "(S (NP It) (VP fell apart (PP from (NP the start))))",
        "(S (NP It) (VP is (ADJP superb) , (PP even in (NP dark scenes))))",
        "(S (S (NP The map) (VP is unclear)) , (S (NP I) (VP had to ask (ADJP elsewhere))))",
        "(S (S (NP The soup) (VP was great)) , | (S (NP we) (VP never got bread)))",
        "(S (S (NP The soup) (VP was cold)) , | (S (NP we) (VP waited an hour)))",
        "(S (S (NP You) (VP should add a map)) , (S (NP hikers) (VP would love it)))",
        "(S (S (NP La comida) (VP es buena)) y | (S (NP el vino) (VP es malo)))",
    ],
)
def test_a_clause_starts_at_each_bar(marked):
    words, brackets = read_tree(marked.replace("| ", ""))
    with_bars, _ = read_tree(marked)
    bars = [position for position, word in enumerate(with_bars) if word == "|"]
    starts = [start for start, _ in split_clauses(build_tree(brackets, len(words)), words)]
    assert starts == [0, *(position - count for count, position in enumerate(bars))]


def test_bullets_conjunctions_and_stops_are_left_out():
    words = ["*", "Cheap", ",", "but", "flimsy", "!"]
    assert split_clauses(build_tree([], len(words)), words) == [(1, 2), (4, 5)]


def clause_texts(text, brackets=()):
    words = text.split()
    return [" ".join(words[slice(*each)]) for each in split_clauses(build_tree(brackets, len(words)), words)]


def test_a_lists_heading_is_no_opinion():
    assert not any(map(clause_texts, ["Pros", "CONS :", "The bad :", "What I liked :"]))
    assert list(map(clause_texts, ["Good", "Cons : fan"])) == [["Good"], ["Cons : fan"]]


def test_a_list_number_is_left_out():
    assert clause_texts("2 . Flimsy lid") == ["Flimsy lid"]


def test_an_aside_in_brackets_stays_unless_it_contrasts():
    aside = "Good seats ( no blanket , poor light )"
    assert clause_texts(aside) == [aside]
    assert clause_texts("Good seats ( but pricey )") == ["Good seats", "pricey"]
    assert clause_texts("( Good seats , poor light )") == ["( Good seats", "poor light"]


def random_brackets(rng, start, end):
    if end - start > 1 and rng.random() < 0.8:
        middle = rng.randrange(start + 1, end)
        inner = [*random_brackets(rng, start, middle), *random_brackets(rng, middle, end)]
    else:
        inner = []
    label = rng.choice(["S", "NP", "NP", "VP", "ADJP", "SBAR", "PP", "ADVP", "", "", ""])
    return [Bracket(start, end, label), *inner] if label else inner


def test_no_tree_loses_or_repeats_a_word():
    rng = random.Random(0)
    vocabulary = sorted(
        word_set("food the it is great slow very and but so though even however with to a , : - 👍 5/5 lol")
        | word_set("no there The except yet would you high price ice apart from ( ) / & 1 .")
    )
    for _ in range(8000):
        words = rng.choices(vocabulary, k=rng.randint(1, 9))
        clauses = split_clauses(build_tree(random_brackets(rng, 0, len(words)), len(words)), words)
        kept = [position for start, end in clauses for position in range(start, end)]
        assert kept == sorted(set(kept))
        lost = {word for at, word in enumerate(words) if at not in kept}
        assert lost <= word_set("and but , : - ( ) / & 1 .")
