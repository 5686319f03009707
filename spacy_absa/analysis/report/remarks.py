"""A review's findings as the report counts them: remarks on a topic, for it or against it."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Literal, NamedTuple

from ..results.findings import Aspect, Findings, Mention
from .variants import MAX_NAME, tidy

_NEGATIONS = frozenset({"not", "no", "never"})


class Stance(IntEnum):
    COMPLAINT = 0
    PRAISE = 1
    NEUTRAL = 2


class Topic(NamedTuple):
    kind: Literal["category", "term", "general"]
    name: str


class Remark(NamedTuple):
    topic: Topic
    stance: Stance
    start: int
    end: int
    reason: str | None
    opinion: str | None  # the reason's words as they were written


def read_remarks(findings: Findings, terms: Mapping[str, str], min_score: float) -> Iterator[Remark]:
    """A remark for each reason that a mention has. `terms` gives the merged name of a tidied spelling."""

    def name(aspect: Aspect) -> str:
        spelling = tidy(aspect["text"])
        return terms.get(spelling, spelling)

    def sure(mention: Mention) -> bool:
        return mention["score"] is None or mention["score"] >= min_score

    aspects = list(filter(sure, findings["aspects"]))
    for aspect in aspects:
        yield from _remarks(Topic("term", name(aspect)), aspect, _reasons(aspect))
    for clause in filter(sure, findings["categories"]):
        reasons = [
            (reason if name(aspect) == clause["category"] else f"{name(aspect)}: {reason}", opinion)
            for aspect in aspects
            if clause["start"] <= aspect["start"] < clause["end"]
            and aspect["category"] in {clause["category"], None}
            and _stance(aspect) == _stance(clause)
            for reason, opinion in _reasons(aspect)
        ]
        topic = Topic("general" if clause["general"] else "category", (clause["category"] or "")[:MAX_NAME])
        yield from _remarks(topic, clause, reasons)


def _reasons(aspect: Aspect) -> list[tuple[str, str]]:
    """An opinion may begin inside a word, as in "is|n't loud". A negation alone says nothing."""
    named = [(re.sub(r"^n'?t\b", "not", tidy(opinion)), opinion) for opinion in aspect["opinions"]]
    return [(reason, opinion) for reason, opinion in named if reason not in _NEGATIONS]


def _remarks(topic: Topic, mention: Mention, reasons: list[tuple[str, str]]) -> list[Remark]:
    place = (topic, _stance(mention), mention["start"], mention["end"])
    return [Remark(*place, *reason) for reason in reasons] or [Remark(*place, None, None)]


def _stance(mention: Mention) -> Stance:
    """A pipeline with labels of its own, such as "very negative", is counted too."""
    label = (mention["polarity"] or "").lower()
    return Stance.COMPLAINT if "neg" in label else Stance.PRAISE if "pos" in label else Stance.NEUTRAL
