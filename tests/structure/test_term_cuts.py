"""Clauses in other languages than English."""

import random
import re

import pytest

from spacy_absa.structure.clauses import split_clauses
from spacy_absa.structure.term_cuts import cut_between_terms
from spacy_absa.structure.tree import Bracket, build_tree


@pytest.mark.parametrize(
    "marked",
    [
        "*Oberfläche modern , | *Berichte dürftig",
        "la *piscina es preciosa y | los *camareros atentos",
        "*Еда вкусная , горячая , а | *зал тесный",
        "*房间 很 干净 ， | *前台 太 慢",
        "la *comida y el *servicio son buenos",
        "*Bett , *Schrank und *Bad waren sauber",
        "die *App ist gut , wenn der *Server läuft",
        "le *prix élevé du *menu",
    ],
)
def test_terms_are_parted_unless_they_share_an_opinion(marked):
    words = [word for word in marked.split() if word != "|"]
    terms = [(at, at + 1) for at, word in enumerate(words) if word.startswith("*")]
    clauses = cut_between_terms([(0, len(words))], words, terms)
    expected = re.split(r" (?:, а|[,，y]) \| ", marked)
    assert [" ".join(words[slice(*each)]) for each in clauses] == expected


def test_only_joints_fall_between_the_parts_and_no_term_is_cut():
    rng = random.Random(0)
    for _ in range(300):
        words = rng.choices(["gut", ",", "und", "dass", "Bett"], k=rng.randint(1, 12))
        terms = [(at, min(at + rng.randint(1, 3), len(words))) for at, w in enumerate(words) if w == "Bett"]
        parts = cut_between_terms([(0, len(words))], words, terms)
        kept = [at for start, end in parts for at in range(start, end)]
        assert kept == sorted(set(kept)) and all(start < end for start, end in parts)
        assert {words[at] for at in range(len(words)) if at not in kept} <= {",", "und"}
        assert all(any(start <= first and last <= end for start, end in parts) for first, last in terms)


@pytest.mark.parametrize(("word", "count"), [("weil", 1), ("leider", 2)])
def test_a_comma_before_a_subordinate_clause_is_no_cut(word, count):
    words = f"Bett ist gut , {word} Strom ist teuer".split()
    brackets = [(0, 3, "S"), (0, 1, "NP"), (1, 3, "VP"), (4, 8, "S"), (4, 6, "NP"), (6, 8, "VP")]
    assert len(split_clauses(build_tree([Bracket(*each) for each in brackets], len(words)), words)) == count
