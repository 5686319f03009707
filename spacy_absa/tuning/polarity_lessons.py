"""Teaching the polarity classifier the user's labels as precedents: of terms, clauses and requests."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..annotations import ASPECTS, CLAUSES, CONFLICT, GOLD_CLAUSES, REQUESTS
from ..corpus.items import Offsets
from ..layers.precedents import precedents_of, set_precedents
from ..layers.scores import offsets
from ..polarity.component import PolarityClassifier
from ..polarity.precedents import OF_ASPECTS, OF_CLAUSES, OF_REQUESTS, as_two_labels, item_keys
from .examples import clause_labels
from .fitting import Lesson, fit, labelled
from .texts import is_from_results
from .verdicts import Attempt, clauses_of, found_terms, judged_term, shared

# Sharper than the categories', since praise and blame look alike in every domain.
_SHARPNESS = 6.0


class Case(NamedTuple):
    key: np.ndarray
    logits: np.ndarray


Cases = dict[tuple[str, Offsets], Case]  # of one Doc, by kind and place


def teach_polarity(polarity: PolarityClassifier, attempts: Sequence[Attempt]) -> None:
    head, attrs = polarity.model.get_ref("head"), polarity.model.attrs
    kinds = {OF_ASPECTS: True, OF_CLAUSES: attrs["judges_clauses"], OF_REQUESTS: attrs.get("finds_requests")}
    known: dict[str, list] = {kind: [] for kind, is_judged in kinds.items() if is_judged}
    known |= precedents_of(head)
    set_precedents(head, known)  # from here on, the scores are those that precedents add to
    docs = [doc for own in attempts for doc in {own.found, *(each.doc for each in own.given.values())}]
    cases = dict(zip(docs, _cases(polarity, docs), strict=True))
    lessons: dict[str, list[Lesson]] = defaultdict(list)
    for own in attempts:
        for kind, span, label in _labels(own, polarity.labels):
            key, logits = cases[span.doc][kind, offsets(span)]
            lessons[kind].append(labelled([key], logits, label, was_ours=is_from_results(own.gold)))
    for kind, own_lessons in lessons.items():
        if any(each.is_missed for each in own_lessons):
            known[kind].append(fit(own_lessons, _SHARPNESS))
    set_precedents(head, known)


def _labels(own: Attempt, labels: Sequence[str]) -> Iterator[tuple[str, Span, int]]:
    """The kind of each question that the user has answered, its span in an analysed Doc, and the answer."""
    terms = [each for each in own.gold.spans[ASPECTS] if each.label_ != CONFLICT]
    for gold in terms:
        yield OF_ASPECTS, judged_term(own, gold), labels.index(gold.label_)
    for clause, label in clause_labels(own, keeps_answers=False):
        yield OF_CLAUSES, clause, labels.index(label)
        # A clause follows its terms, so those that have no label of their own take the clause's.
        if not any(shared(each, clause) for each in terms):
            inside = (each for each in found_terms(own).values() if shared(each, clause))
            yield from ((OF_ASPECTS, each, labels.index(label)) for each in inside)
    if REQUESTS in own.gold.spans and REQUESTS in own.found.spans:
        requests = set(map(offsets, own.gold.spans[REQUESTS]))
        for gold in own.gold.spans.get(GOLD_CLAUSES, []):
            for clause in clauses_of(gold, list(own.found.spans[CLAUSES])):
                yield OF_REQUESTS, clause, int(offsets(gold) in requests)


def _cases(polarity: PolarityClassifier, docs: Sequence[Doc]) -> Iterator[Cases]:
    predictions = polarity.predict(docs)
    items = [reading.items[index] for reading, logits in predictions for index in logits]
    vectors, rows = polarity.model.get_ref("context").predict(items) if items else (np.zeros(0), [])
    vectors = polarity.model.ops.to_numpy(vectors)
    all_keys = (item_keys(vectors, item, own) for item, own in zip(items, rows, strict=True))
    for doc, (reading, logits) in zip(docs, predictions, strict=True):
        keys, cases = {index: next(all_keys) for index in logits}, {}
        for span, (index, words) in zip(doc.spans.get(ASPECTS, []), reading.places, strict=True):
            row = reading.items[index].aspects.index(words)
            cases[OF_ASPECTS, offsets(span)] = Case(keys[index].aspects[row], logits[index].aspects[row])
        for index, own in logits.items():
            item = reading.items[index]
            for row, words in enumerate(item.clauses):
                place, key = offsets(item.sentence.span(*words)), keys[index].clauses[row]
                cases[OF_CLAUSES, place] = Case(key, own.clauses[row])
                cases[OF_REQUESTS, place] = Case(key, as_two_labels(own.requests[row]))
        yield cases
