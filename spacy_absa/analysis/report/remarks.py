"""A review's findings as the report counts them: remarks on a topic, for it, against it or asking for it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..results.findings import Aspect, CategoryMention, Findings, Mention
from .stances import Stance, Stances
from .variants import MAX_NAME, tidy

_NEGATIONS = frozenset({"not", "no", "never"})

Reason = tuple[str | None, str | None]  # its name, and its words as they were written
_NO_REASON: list[Reason] = [(None, None)]


class Topic(NamedTuple):
    kind: Literal["category", "term", "general"]
    name: str


class Remark(NamedTuple):
    topic: Topic
    stance: Stance
    mention: Mention
    passage: Mention  # the clause that it lies in, which is what a search reads of it
    reason: str | None
    opinion: str | None


def sure_mentions(findings: Findings, min_score: float) -> tuple[list[Aspect], list[CategoryMention]]:
    def sure(mention: Mention) -> bool:
        return mention["score"] is None or mention["score"] >= min_score

    return list(filter(sure, findings["aspects"])), list(filter(sure, findings["categories"]))


@dataclass(frozen=True)
class RemarkReader:
    """Gives a remark for each reason that a mention has."""

    terms: Mapping[tuple[str | None, str], str]  # the merged name of each language's tidied spellings
    stances: Stances
    min_score: float

    def read(self, findings: Findings) -> Iterator[Remark]:
        aspects, clauses = sure_mentions(findings, self.min_score)
        named = [(self.terms[findings.get("language"), tidy(each["text"])], each) for each in aspects]
        for name, aspect in named:
            around = [each for each in findings["categories"] if _holds(each, aspect)]
            topic, passage = Topic("term", name), around[0] if around else aspect
            for stance in self._stances(aspect, any(each.get("request") for each in around)):
                for reason in (stance != Stance.REQUEST and _reasons(aspect)) or _NO_REASON:
                    yield Remark(topic, stance, aspect, passage, *reason)
        for clause in clauses:
            topic = Topic(
                "general" if clause["general"] else "category", (clause["category"] or "")[:MAX_NAME]
            )
            inside = [(name, aspect) for name, aspect in named if _holds(clause, aspect)]
            for stance in self._stances(clause, bool(clause.get("request"))):
                for reason in self._clause_reasons(clause, stance, inside) or _NO_REASON:
                    yield Remark(topic, stance, clause, clause, *reason)

    def _stances(self, mention: Mention, is_request: bool) -> list[Stance]:
        """A request may complain as well, and is never praise."""
        stance = self.stances.of(mention["polarity"])
        if is_request:
            return [Stance.REQUEST, stance] if stance is Stance.COMPLAINT else [Stance.REQUEST]
        return [Stance.NEUTRAL if stance is None else stance]

    def _clause_reasons(
        self, clause: CategoryMention, stance: Stance, named: list[tuple[str, Aspect]]
    ) -> list[Reason]:
        if stance == Stance.REQUEST:
            return [(name, aspect["text"]) for name, aspect in named]
        return [
            (reason if name == clause["category"] else f"{name}: {reason}", opinion)
            for name, aspect in named
            if aspect["category"] in {clause["category"], None}
            and self.stances.of(aspect["polarity"]) == stance
            for reason, opinion in _reasons(aspect)
        ]


def _holds(clause: Mention, aspect: Mention) -> bool:
    return clause["start"] <= aspect["start"] < clause["end"]


def _reasons(aspect: Aspect) -> list[Reason]:
    """An opinion may begin inside a word, as in "is|n't loud". A negation alone says nothing."""
    named = [(re.sub(r"^n'?t\b", "not", tidy(opinion)), opinion) for opinion in aspect["opinions"]]
    return [(reason, opinion) for reason, opinion in named if reason not in _NEGATIONS]
