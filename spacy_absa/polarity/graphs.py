"""What BiSyn-GAT+ reads off a constituency tree, in plain Python. Positions count words from 0."""

from itertools import pairwise
from typing import NamedTuple

from ..structure.tree import Phrase

LAYERS = 3

_STRUCTURAL = frozenset({"S", "NP", "VP"})
_CLAUSES = frozenset({"S", "SINV", "SQ", "SBARQ", "FRAG"})

Range = tuple[int, int]


class Layer(NamedTuple):
    phrase: Phrase  # the aspect's ancestor
    groups: list[Range]  # the whole sentence, cut at that ancestor's depth


def aspect_layers(tree: Phrase, start: int, end: int) -> list[Layer]:
    """The layers that an aspect reads, lowest first. Of more than three, the ends and the middle are kept."""
    by_extent: dict[Range, int] = {(tree.start, tree.end): 0}
    path = tree.path_to(start, end)
    for depth, phrase in enumerate(path):
        if phrase.label in _STRUCTURAL and (phrase.start, phrase.end) != (start, end):
            by_extent.setdefault((phrase.start, phrase.end), depth)
    depths = sorted(by_extent.values(), reverse=True)
    if len(depths) > LAYERS:
        depths = [depths[0], depths[len(depths) // 2], depths[-1]]
    return [Layer(path[depth], _cut(tree, depth)) for depth in depths]


def _cut(phrase: Phrase, depth: int) -> list[Range]:
    if depth == 0 or not phrase.children:
        return [(phrase.start, phrase.end)]
    return [group for branch in phrase.branches() for group in _cut(branch, depth - 1)]


def top_clauses(tree: Phrase) -> list[Range]:
    """The clauses directly under the sentence. Conditional fusion drops the dependencies between them."""
    return [(child.start, child.end) for child in tree.top().children if child.label in _CLAUSES]


def segmentation_term(tree: Phrase, left: Range, right: Range) -> Range:
    """The words that relate two neighbouring aspects; an empty range if the aspects touch or overlap.

    These are the branches of the lowest common ancestor that lie between the two or, if there are none,
    all the words between them.
    """
    start, end = left[1], right[0]
    if start >= end:
        return start, start
    ancestor = tree.path_to(left[0], right[1])[-1]
    inner = [branch for branch in ancestor.branches() if start <= branch.start and branch.end <= end]
    return (inner[0].start, inner[-1].end) if inner else (start, end)


def segmentation_terms(tree: Phrase, aspects: list[Range]) -> list[Range]:
    return [segmentation_term(tree, left, right) for left, right in pairwise(aspects)]
