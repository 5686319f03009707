"""Teaching the categories: new ones, and the user's labels as precedents."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.tokens import Doc, Span

from ..annotations import ASPECTS, GOLD_CLAUSES
from ..categories.component import Categorizer
from ..categories.model import OF_SEGMENTS, item_keys
from ..categories.segments import as_segments
from ..layers.bridge import shim_of
from ..layers.precedents import precedents_of, relabel_precedents, set_precedents
from ..layers.stage import regroup
from ..polarity.gold import align
from ..structure.sentences import split_sentences
from .fitting import Lesson, fit, labelled
from .texts import is_from_results
from .verdicts import Attempt, clauses_of, shared

_SHARPNESS = 3.0
_LEAST_PROBABILITY = 1e-30

Case = tuple[np.ndarray, np.ndarray]  # a key, and its logits


def add_categories(categorizer: Categorizer, names: Sequence[str]) -> None:
    """Each has only its name for a seed, so no word of a text is stored. The others keep what they learnt."""
    head = categorizer.model.get_ref("head")
    learnt, precedents, earlier = shim_of(head).network.state_dict(), precedents_of(head), categorizer.labels
    seeds = {name: [name.replace("_", " ").replace("#", " ").lower()] for name in names}
    categorizer.set_seeds(categorizer.seeds | seeds, categorizer.general)
    for name, weights in shim_of(head).network.state_dict().items():
        weights[tuple(map(slice, learnt[name].shape))] = learnt[name]  # the new seeds come last
    set_precedents(head, {OF_SEGMENTS: []} | precedents)  # a new name is a correction, even with no precedent
    relabel_precedents(head, precedents, np.eye(len(categorizer.labels), len(earlier), dtype=np.float32))


def teach_categories(
    categorizer: Categorizer, attempts: Sequence[Attempt], others: Sequence[Doc], known: int
) -> None:
    """The analysed Docs in `others` keep their answers. All but the first `known` categories are new."""
    head = categorizer.model.get_ref("head")
    earlier = precedents_of(head).get(OF_SEGMENTS, [])
    set_precedents(head, {OF_SEGMENTS: earlier})  # from here on, the scores are those that precedents add to
    terms = [[each for each in own.gold.spans[ASPECTS] if each.kb_id] for own in attempts]
    of_terms = _cases(
        categorizer, [align(own, each.found) for own, each in zip(terms, attempts, strict=True)]
    )
    of_clauses = _clause_cases(categorizer, [own.found for own in attempts])
    lessons = [
        lesson
        for own, own_terms, own_cases, clauses in zip(attempts, terms, of_terms, of_clauses, strict=True)
        for lesson in _lessons(categorizer, own, list(zip(own_terms, own_cases, strict=True)), clauses, known)
    ]
    kept = [
        Lesson([key], logits, np.exp(logits), False)
        for clauses in _clause_cases(categorizer, others)
        for key, logits in clauses.values()
    ]
    if any(each.is_missed for each in lessons):
        set_precedents(head, {OF_SEGMENTS: [*earlier, fit(lessons, _SHARPNESS, kept)]})


def _cases(categorizer: Categorizer, spans: Sequence[Sequence[Span]]) -> list[list[Case | None]]:
    """For the spans of each Doc. One without words has none."""
    segments = [list(as_segments(own, split_sentences(own[0].doc))) if own else [] for own in spans]
    items = categorizer.items([each for own in segments for each in own if each])
    cases = zip(item_keys(items), categorizer.model.predict(items), strict=True)
    return regroup((next(cases) if each else None for own in segments for each in own), segments)


def _clause_cases(categorizer: Categorizer, docs: Sequence[Doc]) -> list[dict[Span, Case]]:
    """With the component's scores and not the model's, since a clause's terms count too."""
    predictions = categorizer.predict(docs)
    cases = _cases(categorizer, [each.clauses for each in predictions])
    return [
        {
            clause: (case[0], np.log(scores.clip(min=_LEAST_PROBABILITY)))
            for clause, case, scores in zip(each.clauses, own, each.clause_scores, strict=True)
            if case
        }
        for each, own in zip(predictions, cases, strict=True)
    ]


def _lessons(
    categorizer: Categorizer,
    own: Attempt,
    terms: list[tuple[Span, Case | None]],
    clauses: dict[Span, Case],
    known: int,
) -> Iterator[Lesson]:
    def lesson(name: str, *cases: Case) -> Lesson:
        keys, logits = zip(*cases, strict=True)
        label = categorizer.labels.index(name)
        return labelled(keys, np.sum(logits, axis=0), label, was_ours=is_from_results(own.gold), known=known)

    taught = set()
    for gold in (each for each in own.gold.spans.get(GOLD_CLAUSES, []) if each.kb_id):
        meant = clauses_of(gold, list(clauses))
        if meant and gold.kb_id_ != own.general:  # it is about one of them, and does not say which
            column = categorizer.labels.index(gold.kb_id_)
            meant = [max(meant, key=lambda each: clauses[each][1][column])]
        taught |= set(meant)
        yield from (lesson(gold.kb_id_, clauses[each]) for each in meant)
    for clause, case in clauses.items():
        inside = [(term.kb_id_, of_term) for term, of_term in terms if of_term and shared(term, clause)]
        if clause not in taught and len({name for name, _ in inside}) == 1:
            yield lesson(inside[0][0], case)
        # A lone term has its clause's category. With company, its own words count too.
        if (
            len(inside) > 1
            or sum(bool(shared(each, clause)) for each in own.found.spans.get(ASPECTS, [])) > 1
        ):
            yield from (lesson(name, of_term, case) for name, of_term in inside)
