"""Attachment scores and labelled bracket F1. Both leave punctuation out, as is customary."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from spacy.scorer import PRFScore, Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..annotations import CONSTITUENTS

_PUNCTUATION_TAGS = frozenset({",", ":", ".", "``", "''"})  # those that evalb deletes


def score_syntax(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """The two Docs of each example must have the same tokens."""
    examples = list(examples)
    attachment = Scorer.score_deps(
        [each for each in examples if each.reference.has_annotation("DEP")],
        "dep",
        getter=lambda token, _: token.dep_.lower(),
        ignore_labels=("punct",),
    )
    brackets = PRFScore()
    for example in examples:
        if CONSTITUENTS in example.reference.spans:
            counted = (token.tag_ not in _PUNCTUATION_TAGS for token in example.reference)
            positions = list(accumulate(counted, initial=0))
            found, gold = (_brackets(doc, positions) for doc in (example.predicted, example.reference))
            brackets += PRFScore(
                tp=(found & gold).total(), fp=(found - gold).total(), fn=(gold - found).total()
            )
    return {
        "dep_uas": attachment["dep_uas"],
        "dep_las": attachment["dep_las"],
        "bracket_f": brackets.fscore if len(brackets) else None,
    }


def _brackets(doc: Doc, positions: list[int]) -> Counter[tuple[int, int, str]]:
    spans = ((positions[span.start], positions[span.end], span.label_) for span in doc.spans[CONSTITUENTS])
    return Counter(span for span in spans if span[0] < span[1])


@registry.scorers("spacy-absa.syntax_scorer.v1")
def make_syntax_scorer() -> Callable:
    return score_syntax
