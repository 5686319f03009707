"""A pipeline's answers to the user's labels, each right or wrong."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch
from tqdm import tqdm

from ..annotations import (
    ASPECTS,
    CATEGORIES,
    CLAUSES,
    CONFLICT,
    GOLD_CLAUSES,
    REQUESTS,
    gold_coverage,
    has_given_aspects,
    set_group,
)
from ..corpus.items import Offsets
from ..layers.scores import offsets
from ..polarity.gold import align
from .texts import is_from_results, labelled_spans

_JUDGES = ("absa_polarity", "absa_categories")
_BATCH = 64
TERM, NO_TERM = "term", "no term"


class Measure(StrEnum):
    TERM_POLARITY = "polarity of terms"
    TERM_CATEGORY = "category of terms"
    CLAUSE_POLARITY = "polarity of clauses"
    CLAUSE_CATEGORY = "category of clauses"
    REQUEST = "request or not"
    RECALL = "your terms that are found"
    PRECISION = "found terms that are yours"


OF_POLARITY = (Measure.TERM_POLARITY, Measure.CLAUSE_POLARITY, Measure.REQUEST)
OF_CATEGORIES = (Measure.TERM_CATEGORY, Measure.CLAUSE_CATEGORY)
OF_FINDING = (Measure.RECALL, Measure.PRECISION)


class Attempt(NamedTuple):
    text: str  # kept, since a Doc joins its tokens anew each time
    gold: Doc
    found: Doc  # from the raw text
    given: dict[Offsets, Span]  # the gold terms, as they are judged when they are given
    general: str | None  # the pipeline's category for text about nothing in particular

    @property
    def has_polarity(self) -> bool:
        return any(each.label_ != CONFLICT for each in labelled_spans(self.gold))


class Verdict(NamedTuple):
    measure: Measure
    text: str
    start: int
    end: int
    wanted: str
    found: str
    score: float | None = None

    @property
    def is_right(self) -> bool:
        return self.wanted == self.found

    @property
    def question(self) -> tuple:
        """What is the same whichever pipeline answers."""
        return self.measure, self.text, self.start, self.end, self.wanted


def attempt(nlp: Language, docs: Sequence[Doc], *, progress: bool = False) -> list[Attempt]:
    judges: list[Any] = [pipe for name, pipe in nlp.pipeline if nlp.pipe_factories[name] in _JUDGES]
    general = next((judge.general for judge in judges if hasattr(judge, "general")), None)
    attempts = []
    # A batch at a time, so that the shared encoder still holds its vectors when the terms are given.
    for batch in minibatch(tqdm(docs, "Reading", unit=" texts", disable=not progress, leave=False), _BATCH):
        found = list(nlp.pipe((doc.text for doc in batch), batch_size=_BATCH))
        given = [_with_terms(own, gold) for own, gold in zip(found, batch, strict=True)]
        for judge in judges:
            list(judge.pipe([doc for doc in given if has_given_aspects(doc)], batch_size=_BATCH))
        for gold, own, judged in zip(batch, found, given, strict=True):
            terms = zip(map(offsets, gold.spans[ASPECTS]), judged.spans[ASPECTS], strict=True)
            attempts.append(Attempt(gold.text, gold, own, dict(terms), general))
    return attempts


def _with_terms(found: Doc, gold: Doc) -> Doc:
    if ASPECTS in found.spans and [*map(offsets, found.spans[ASPECTS])] == [
        *map(offsets, gold.spans[ASPECTS])
    ]:
        return found
    doc = found.copy()
    set_group(doc, ASPECTS, (Span(doc, each.start, each.end) for each in align(gold.spans[ASPECTS], doc)))
    return doc


def found_terms(own: Attempt) -> dict[Offsets, Span]:
    return {offsets(span): span for span in own.found.spans.get(ASPECTS, [])}


def found_clauses(own: Attempt) -> list[Span]:
    return list(own.found.spans.get(CATEGORIES, own.found.spans.get(CLAUSES, [])))


def shared(first: Span, second: Span) -> int:
    """How many characters two spans have in common, also if they are of two Docs of one text."""
    return max(min(first.end_char, second.end_char) - max(first.start_char, second.start_char), 0)


def clauses_of(span: Span, clauses: Sequence[Span]) -> list[Span]:
    """The clauses that lie mostly within the span, or else the one that holds most of it."""
    touching = [each for each in clauses if shared(span, each)]
    within = [each for each in touching if 2 * shared(span, each) > each.end_char - each.start_char]
    return within or sorted(touching, key=lambda each: -shared(span, each))[:1]


def of_its_category(gold: Span, clauses: Sequence[Span]) -> Sequence[Span]:
    """A polarity beside a category is that of the clauses about it, if the pipeline finds any."""
    return [each for each in clauses if gold.kb_id and each._.category == gold.kb_id_] or clauses


def judge(own: Attempt) -> Iterator[Verdict]:
    """A verdict on each label that the pipeline has a component for."""
    yield from _judge_terms(own)
    yield from _judge_clauses(own)
    if ASPECTS in own.found.spans:
        yield from _judge_finding(own)


def judged_term(own: Attempt, gold: Span) -> Span:
    """Results hold the answers for raw text, and a line that was left as it is must not count as wrong."""
    return _as_analysed(own, gold) if is_from_results(own.gold) else own.given[offsets(gold)]


def _as_analysed(own: Attempt, gold: Span) -> Span:
    return found_terms(own).get(offsets(gold)) or own.given[offsets(gold)]


def _judge_terms(own: Attempt) -> Iterator[Verdict]:
    for gold in own.gold.spans[ASPECTS]:
        yield from _judge_polarity(own, Measure.TERM_POLARITY, gold, [judged_term(own, gold)])
        yield from _judge_category(own, Measure.TERM_CATEGORY, gold, _as_analysed(own, gold))


def _judge_clauses(own: Attempt) -> Iterator[Verdict]:
    clauses = found_clauses(own)
    requests = set(map(offsets, own.gold.spans.get(REQUESTS, [])))
    for gold in own.gold.spans.get(GOLD_CLAUSES, []):
        if answers := clauses_of(gold, clauses):
            yield from _judge_polarity(own, Measure.CLAUSE_POLARITY, gold, of_its_category(gold, answers))
            yield from _judge_category(own, Measure.CLAUSE_CATEGORY, gold, _answer_to(gold, answers, own))
            if REQUESTS in own.gold.spans and REQUESTS in own.found.spans:
                truths = offsets(gold) in requests, any(each._.is_request for each in answers)
                wanted, found = ("request" if each else "no request" for each in truths)
                yield Verdict(Measure.REQUEST, own.text, *offsets(gold), wanted, found)


def _judge_polarity(own: Attempt, measure: Measure, gold: Span, answers: Sequence[Span]) -> Iterator[Verdict]:
    """A label for several clauses is right if one of them has it."""
    answer = next((each for each in answers if each._.polarity == gold.label_), answers[0])
    if gold.label_ != CONFLICT and (found := answer._.polarity):
        yield Verdict(measure, own.text, *offsets(gold), gold.label_, found, answer._.polarity_scores[found])


def _answer_to(gold: Span, clauses: Sequence[Span], own: Attempt) -> Span:
    """Several clauses are about a category if one of them is, and general only if all are."""
    specific = [each for each in clauses if each._.category != own.general] or clauses
    return next((each for each in specific if each._.category == gold.kb_id_), specific[0])


def _judge_category(own: Attempt, measure: Measure, gold: Span, answer: Span) -> Iterator[Verdict]:
    if gold.kb_id and answer._.category:
        yield Verdict(measure, own.text, *offsets(gold), gold.kb_id_, answer._.category, answer._.relevance)


def _judge_finding(own: Attempt) -> Iterator[Verdict]:
    coverage = gold_coverage(own.gold)
    if coverage == "some":
        return
    found, gold = found_terms(own), [*map(offsets, own.gold.spans[ASPECTS])]
    for place in gold:
        yield Verdict(Measure.RECALL, own.text, *place, TERM, TERM if place in found else NO_TERM)
    for place, span in found.items():
        if coverage == "all" or span.label_ != "neutral":
            yield Verdict(Measure.PRECISION, own.text, *place, TERM if place in gold else NO_TERM, TERM)


def judge_all(attempts: Sequence[Attempt]) -> list[Verdict]:
    return [verdict for own in attempts for verdict in judge(own)]


def errors(own: Attempt) -> list[Verdict]:
    return [verdict for verdict in judge(own) if not verdict.is_right]
