"""Scoring one predicted category against a text's gold categories, of which there may be several."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry


def score_categories(examples: Iterable[Example], *, labels: Iterable[str], **_: Any) -> dict[str, Any]:
    """Any-gold accuracy and macro-F1 of the top entry of `doc.cats`. Texts without gold are left out.

    A right answer is a hit for its category. A wrong one is a miss for each gold category.
    """
    labels = list(labels)
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    hits = []
    for example in examples:
        gold = [label for label, value in example.reference.cats.items() if value >= 0.5]
        if not gold or not any(label in example.reference.cats for label in labels):
            continue
        guess = max(labels, key=lambda label: example.predicted.cats.get(label, 0.0))
        hits.append(guess in gold)
        if guess in gold:
            scores[guess].tp += 1
        else:
            scores[guess].fp += 1
            for label in gold:
                scores[label].fn += 1
    if not hits:
        return dict.fromkeys(("category_acc", "category_macro_f", "category_per_type"))
    return {
        "category_acc": fmean(hits),
        "category_macro_f": fmean(score.fscore for score in scores.values()),
        "category_per_type": {label: scores[label].to_dict() for label in sorted(scores)},
    }


@registry.scorers("spacy-absa.categories_scorer.v1")
def make_categories_scorer() -> Callable[..., dict[str, Any]]:
    return score_categories
