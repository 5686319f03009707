"""How much lower a review with a complaint is rated, the other complaints held equal.

rating = base - sum(penalty[topic] * complains[topic]) + noise, by least squares with HC3 standard errors,
which do not assume that the noise is alike in all reviews.
The page multiplies a penalty by how often it is paid.
"""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from .ledger import Ledger
from .stances import Stance

MIN_RATED = 30
MIN_RATED_IN_GROUP = 200  # a smaller group is better served by the fit on all reviews
MIN_COMPLAINTS = 5
MAX_TOPICS = 40

_REVIEWS_PER_TOPIC = 10
_TOLERANCE = 1e-6


class Fit(TypedDict):
    kind: str
    group: int | None
    reviews: int
    penalties: list[tuple[int, float, float]]  # topic, penalty, standard error


def fit_penalties(ledger: Ledger) -> list[Fit]:
    """A fit for categories and one for terms, on all rated reviews and on those of each large group."""
    ratings = np.array(ledger.reviews["rating"], dtype=float)
    groups = np.array(ledger.reviews["group"], dtype=int)
    review, topic, stance = (np.asarray(ledger.remarks[name]) for name in ("review", "topic", "stance"))
    rated = ~np.isnan(ratings)
    sizes = np.bincount(groups[rated])
    large = np.flatnonzero((sizes >= MIN_RATED_IN_GROUP) & (sizes < rated.sum())).tolist()
    fits: list[Fit] = []
    for kind in ("category", "term"):
        of_kind = [at for each, at in ledger.topics.items() if each.kind == kind]
        wanted = (stance == Stance.COMPLAINT) & np.isin(topic, of_kind)
        complaints = np.unique(np.column_stack([review[wanted], topic[wanted]]), axis=0)
        for group in (None, *large):
            chosen = rated if group is None else rated & (groups == group)
            if penalties := _fit(ratings, chosen, complaints):
                fits.append(
                    {"kind": kind, "group": group, "reviews": int(chosen.sum()), "penalties": penalties}
                )
    return fits


def _fit(ratings: NDArray, chosen: NDArray, complaints: NDArray) -> list[tuple[int, float, float]]:
    """`complaints` has a row (review, topic) for each, and `chosen` marks the reviews to fit on."""
    ratings = ratings[chosen]
    if len(ratings) < MIN_RATED or ratings.min() == ratings.max():
        return []
    review, topic = complaints[chosen[complaints[:, 0]]].T
    counts = np.bincount(topic)
    leading = np.argsort(-counts, kind="stable")[: min(MAX_TOPICS, len(ratings) // _REVIEWS_PER_TOPIC)]
    leading = leading[
        (counts[leading] >= MIN_COMPLAINTS) & (counts[leading] <= len(ratings) - MIN_COMPLAINTS)
    ]
    # The rarer complaints share a column, so that they are held equal too. The last one is the base.
    columns = np.full(len(counts), len(leading))
    columns[leading] = range(len(leading))
    design = np.zeros((len(ratings), len(leading) + 2))
    design[(np.cumsum(chosen) - 1)[review], columns[topic]] = 1
    design[:, -1] = 1
    slopes, errors = least_squares(design, ratings)
    return [
        (int(each), round(-float(slope), 4), round(float(error), 4))
        for each, slope, error in zip(leading, slopes, errors, strict=False)
        if not np.isnan(slope)
    ]


def least_squares(design: NDArray, outcome: NDArray) -> tuple[NDArray, NDArray]:
    """Slopes and their standard errors. A column that cannot be told apart from others has a slope of NaN."""
    gram = design.T @ design
    inverse = np.linalg.pinv(gram, rcond=1e-10, hermitian=True)
    influence = design @ inverse
    slopes = influence.T @ outcome
    leverage = np.einsum("ij,ij->i", influence, design)
    residuals = (outcome - design @ slopes) / np.maximum(1 - leverage, _TOLERANCE)
    errors = np.sqrt(np.einsum("ij,ij,i->j", influence, influence, residuals**2))
    return np.where(np.diag(inverse @ gram) > 1 - _TOLERANCE, slopes, np.nan), errors
