"""Verdicts as figures, with what their counts allow one to say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scipy.stats import binomtest
from spacy.scorer import PRFScore

from .verdicts import Measure, Verdict

_SIGNIFICANCE = 0.05


class Rate(NamedTuple):
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        low, high = binomtest(self.right, self.total).proportion_ci(1 - _SIGNIFICANCE, "wilson")
        return float(low), float(high)


class Change(NamedTuple):
    before: Rate
    after: Rate
    mended: int  # errors that are gone
    broken: int  # errors that are new

    @property
    def is_worse(self) -> bool:
        return self.after.share < self.before.share

    @property
    def may_be_chance(self) -> bool:
        """By the sign test on the answers that changed, which sees more than the two intervals do."""
        changed = self.mended + self.broken
        return not changed or binomtest(self.mended, changed).pvalue >= _SIGNIFICANCE


def rates(verdicts: Iterable[Verdict]) -> dict[Measure, Rate]:
    outcomes = defaultdict(list)
    for verdict in verdicts:
        outcomes[verdict.measure].append(verdict.is_right)
    return {each: Rate(sum(outcomes[each]), len(outcomes[each])) for each in Measure if each in outcomes}


def compare(before: Sequence[Verdict], after: Sequence[Verdict]) -> dict[Measure, Change]:
    earlier, later = rates(before), rates(after)
    changes = {}
    for measure in (each for each in earlier if each in later):
        old, new = (
            {each.question for each in side if each.measure == measure and not each.is_right}
            for side in (before, after)
        )
        changes[measure] = Change(earlier[measure], later[measure], len(old - new), len(new - old))
    return changes


def by_label(verdicts: Iterable[Verdict], measure: Measure) -> dict[str, PRFScore]:
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    for each in (verdict for verdict in verdicts if verdict.measure == measure):
        scores[each.wanted].tp += each.is_right
        scores[each.wanted].fn += not each.is_right
        scores[each.found].fp += not each.is_right
    return dict(sorted(scores.items()))
