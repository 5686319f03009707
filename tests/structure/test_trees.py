"""Trees in plain Python, and on the Doc."""

import pytest
from spacy.tokens import Doc, Span
from support.toys import tree_of

from spacy_absa.annotations import CONSTITUENTS
from spacy_absa.structure.parses import (
    Dependencies,
    read_brackets,
    read_heads,
    write_constituents,
    write_dependencies,
)
from spacy_absa.structure.sentences import split_sentences
from spacy_absa.structure.tree import Bracket, build_tree


def shape(phrase):
    return phrase.label, phrase.start, phrase.end, *map(shape, phrase.children)


def test_brackets_nest_in_any_order_and_the_earlier_twin_is_the_parent():
    brackets = [Bracket(1, 3, "NP"), Bracket(0, 3, "S"), Bracket(0, 3, "VP")]
    assert shape(build_tree(brackets, 3)) == ("S", 0, 3, ("VP", 0, 3, ("NP", 1, 3)))


def test_a_forest_gets_a_root():
    assert shape(build_tree([Bracket(0, 1, "NP")], 2)) == ("ROOT", 0, 2, ("NP", 0, 1))
    assert shape(build_tree([], 2)) == ("ROOT", 0, 2)


def test_crossing_brackets_are_named():
    with pytest.raises(ValueError, match="VP over words 1:3 crosses NP over words 0:2"):
        build_tree([Bracket(0, 2, "NP"), Bracket(1, 3, "VP")], 3)


def test_paths_and_branches():
    tree = tree_of("(S (VP Do try (NP the ribs) now))")
    assert [each.label for each in tree.path_to(3, 4)] == ["S", "VP", "NP"]
    assert [each.label for each in tree.path_to(1, 3)] == ["S", "VP"]
    assert list(map(shape, tree.top().branches())) == [("", 0, 1), ("", 1, 2), ("NP", 2, 4), ("", 4, 5)]


def test_trees_are_written_and_read_around_whitespace(blank):
    doc = blank("\nTry\tribs.  Go\n")
    sentences = split_sentences(doc)
    heads = [[-1, 0, 0], [-1]]
    brackets = [[Bracket(0, 3, "S"), Bracket(0, 2, "VP"), Bracket(1, 2, "NP")], [Bracket(0, 1, "VP")]]
    write_dependencies(doc, sentences, map(Dependencies, heads, [["root", "obj", "punct"], ["root"]]))
    write_constituents(doc, sentences, [reversed(each) for each in brackets])
    assert [sent.text for sent in doc.sents] == ["\nTry\tribs.  ", "Go\n"]
    assert [token.dep_ for token in doc] == ["dep", "ROOT", "dep", "obj", "punct", "dep", "ROOT", "dep"]
    assert [span.text for span in doc.spans[CONSTITUENTS]] == ["Try\tribs.", "Try\tribs", "ribs", "Go"]
    sentences = split_sentences(doc)
    assert [each.tolist() for each in read_heads(doc, sentences)] == heads
    assert read_brackets(doc, sentences) == brackets


def test_another_parsers_trees_are_clipped_to_the_parts_of_a_long_sentence(blank):
    doc = Doc(blank.vocab, ["on"] * 150, heads=[0, *range(149)], deps=["dep"] * 150)
    doc.spans[CONSTITUENTS] = [Span(doc, 0, 150, "S"), Span(doc, 98, 103, "NP")]
    sentences = split_sentences(doc)
    assert [each.tolist() for each in read_heads(doc, sentences)] == [[*range(-1, 99)], [*range(-1, 49)]]
    assert read_brackets(doc, sentences) == [[(0, 100, "S"), (98, 100, "NP")], [(0, 50, "S"), (0, 3, "NP")]]
