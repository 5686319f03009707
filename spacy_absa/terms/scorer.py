"""Term F1, by exact match."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

from ..layers.scores import match_terms, prf


def score_terms(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    return prf("term", match_terms(examples))


@registry.scorers("spacy-absa.terms_scorer.v1")
def make_terms_scorer() -> Callable:
    return score_terms
