"""Clauses: the stretches of a sentence that each make one statement."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .tree import Phrase

_SENTENCES = frozenset({"S", "SINV", "SQ", "SBARQ", "FRAG"})
_COORDINATORS = frozenset({"and", "but", "or", "yet", "so", "nor", "&", "plus", "then"})
_CONTRASTS = frozenset({"but", "yet", "although", "though", "while", "whereas", "except", "however"})
_PAUSES = frozenset({",", ";", ":", "-", "--", "–", "—", "...", "…", "."})
_SEPARATORS = _COORDINATORS | _PAUSES


def split_clauses(tree: Phrase, words: Sequence[str]) -> list[tuple[int, int]]:
    """Word ranges in order, without the conjunctions and punctuation between them.

    Coordinated sentences and predicates are separate clauses, and so is a concession ("although ...").
    A shared subject stays with the first predicate.
    """
    lowered = [word.lower() for word in words]
    edges = sorted({0, len(words), *_cuts(tree, lowered)})
    clauses = []
    for start, end in pairwise(edges):
        while start < end and _is_filler(lowered[start]):
            start += 1
        while start < end and _is_filler(lowered[end - 1]):
            end -= 1
        if start < end:
            clauses.append((start, end))
    return clauses


def _is_filler(word: str) -> bool:
    return word in _PAUSES or word in {"and", "but", "or"} or not word.strip("!?.\u200b\ufeff")


def _cuts(phrase: Phrase, words: Sequence[str]) -> Iterator[int]:
    if phrase.label == "SBAR" and words[phrase.start] in _CONTRASTS:
        yield phrase.start
        if phrase.start == 0 or words[phrase.start - 1] in _COORDINATORS:
            yield phrase.end
    statement_before = False
    separator: int | None = None
    for branch in phrase.branches():
        if not branch.children and branch.end - branch.start == 1 and words[branch.start] in _SEPARATORS:
            if separator is None and branch.start > phrase.start:
                separator = branch.start
            if words[branch.start] in _CONTRASTS and _holds_statements(phrase) and separator is not None:
                yield separator
        elif branch.label in _SENTENCES or branch.label == "VP":
            if separator is not None and (statement_before or _is_second_predicate(branch, phrase, words)):
                yield separator
            elif statement_before and branch.label == "S" and phrase.label in _SENTENCES:
                yield branch.start
            # A subjectless opening such as "To be fair," is no statement of its own.
            statement_before = statement_before or not _is_opening(branch, phrase)
            separator = None
        elif branch.label not in {"ADVP", ""}:
            if statement_before and separator is not None and branch.label == "NP" and phrase.label == "S":
                yield separator
                statement_before = False
            separator = None
        if branch.children:
            yield from _cuts(branch, words)


def _holds_statements(phrase: Phrase) -> bool:
    return phrase.label in _SENTENCES or phrase.label in {"VP", "ADJP", "UCP", "ROOT"}


def _is_second_predicate(branch: Phrase, parent: Phrase, words: Sequence[str]) -> bool:
    """Parsers often miss the first VP of "arrived late and cost too much", or attach the second too low."""
    in_predicate = parent.label in {"VP", "ADJP", "ADVP", "UCP"}
    return in_predicate and branch.label == "VP" and words[branch.start - 1] in {"and", "but"}


def _is_opening(branch: Phrase, parent: Phrase) -> bool:
    return branch.label == "S" and any(
        each.label == "VP" and each.start >= branch.end for each in parent.children
    )
