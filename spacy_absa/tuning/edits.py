"""What the user meant by editing a file of results, which shows only beside the pipeline's own answers."""

import random
from collections.abc import Sequence

from spacy.tokens import Span

from ..annotations import ASPECTS, CONFLICT, GOLD_CLAUSES, REQUESTS, gold_coverage
from ..layers.scores import offsets
from .spelling import CATEGORY, POLARITY, Field
from .texts import COVERAGE_STATED, is_from_results, replace_spans
from .verdicts import Attempt, Measure, errors, found_terms, shared

_MEASURES = {
    POLARITY: (Measure.TERM_POLARITY, Measure.CLAUSE_POLARITY),
    CATEGORY: (Measure.TERM_CATEGORY, Measure.CLAUSE_CATEGORY),
}
_UNCHANGED_PER_CORRECTED = 3
_FEWEST_UNCHANGED = 150


def restore_filtered_terms(attempts: Sequence[Attempt]) -> int:
    """A term whose line is gone was deleted as wrong only if its clause still has one.

    Otherwise a copy of just the complaints would teach that nothing which is praised is a term.
    Returns how many were put back.
    """
    restored = 0
    for own in attempts:
        gold, terms = own.gold, list(own.gold.spans[ASPECTS])
        if (
            not is_from_results(gold)
            or gold.spans[ASPECTS].attrs[COVERAGE_STATED]
            or gold_coverage(gold) == "some"
        ):
            continue
        lines = [*terms, *gold.spans.get(GOLD_CLAUSES, [])]
        missing = [
            place for place, span in found_terms(own).items() if not any(shared(span, s) for s in lines)
        ]
        spans = [span for place in missing if (span := gold.char_span(*place, CONFLICT)) is not None]
        replace_spans(gold, ASPECTS, sorted([*terms, *spans], key=offsets))
        restored += len(spans)
    return restored


def spread_corrections(own: Attempt) -> None:
    """An opinion has a line for its clause and one for its term. A correction of either is one of both."""
    if not is_from_results(own.gold):
        return
    changed = {(each.measure, each.start, each.end): each.found for each in errors(own)}
    terms, clauses = (list(own.gold.spans.get(key, [])) for key in (ASPECTS, GOLD_CLAUSES))
    requests = {offsets(span): span for span in own.gold.spans.get(REQUESTS, [])}
    for clause in clauses:
        inside = [term for term in terms if shared(term, clause)]
        for field, (of_terms, of_clauses) in _MEASURES.items():
            earlier = changed.get((of_clauses, *offsets(clause)))
            terms_changed = any((of_terms, *offsets(term)) in changed for term in inside)
            said = _names(inside, field)
            if earlier is not None and not terms_changed and said == {earlier}:
                for term in inside:
                    setattr(term, field, getattr(clause, field))
            elif earlier is None and terms_changed and len(said) == 1:
                setattr(clause, field, said.pop())
        if clause.label_ == "positive" and offsets(clause) in requests:
            # A request is never praise. Of the two cells, the one that was changed decides.
            if (Measure.REQUEST, *offsets(clause)) in changed:
                for span in (clause, *(inside if len(inside) == 1 else ())):
                    span.label_ = CONFLICT
            else:
                del requests[offsets(clause)]
    replace_spans(own.gold, ASPECTS, terms)
    replace_spans(own.gold, GOLD_CLAUSES, clauses)
    replace_spans(own.gold, REQUESTS, list(requests.values()))


def _names(spans: Sequence[Span], field: Field) -> set[str]:
    return {getattr(span, field) for span in spans} - {"", CONFLICT}


def choose_reviews(attempts: Sequence[Attempt], seed: int) -> list[Attempt]:
    """The corrected reviews, and a sample of the others: in a long file, nobody has read most of those."""
    is_corrected = [bool(errors(own)) for own in attempts]
    corrected = {own.text for own, flag in zip(attempts, is_corrected, strict=True) if flag}
    unchanged = {at for at, own in enumerate(attempts) if is_from_results(own.gold) and not is_corrected[at]}
    others = sorted(at for at in unchanged if attempts[at].text not in corrected)
    count = min(max(_UNCHANGED_PER_CORRECTED * len(corrected), _FEWEST_UNCHANGED), len(others))
    left_out = unchanged - set(random.Random(seed).sample(others, count))
    return [own for at, own in enumerate(attempts) if at not in left_out]
