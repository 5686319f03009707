"""Scoring that the term finder and the polarity classifier share."""

from collections.abc import Iterable

from spacy.scorer import PRFScore
from spacy.tokens import Span
from spacy.training import Example

from ..annotations import ASPECTS, gold_coverage


def offsets(span: Span) -> tuple[int, int]:
    """Spans are compared by characters, so a difference in tokens does not count as an error."""
    return span.start_char, span.end_char


def match_terms(examples: Iterable[Example]) -> PRFScore:
    """Exact matches, over the examples whose corpus marks every term."""
    score = PRFScore()
    for example in examples:
        if gold_coverage(example.reference) == "all":
            docs = (example.predicted, example.reference)
            score.score_set(*({offsets(span) for span in doc.spans.get(ASPECTS, [])} for doc in docs))
    return score


def prf(name: str, score: PRFScore) -> dict[str, float | None]:
    return {f"{name}_{key}": value if len(score) else None for key, value in score.to_dict().items()}
