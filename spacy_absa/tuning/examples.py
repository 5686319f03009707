"""What the labelled texts teach the term finder and the polarity classifier."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Span
from spacy.training import Example

from ..annotations import (
    ASPECTS,
    CLAUSES,
    CONFLICT,
    CONSTITUENTS,
    GOLD_CLAUSES,
    IMPLICIT,
    REQUESTS,
    set_group,
)
from ..polarity.gold import align
from ..structure.parses import read_brackets, write_constituents
from ..structure.sentences import bare_copy, split_sentences
from .verdicts import Attempt, clauses_of, of_its_category, shared


def as_example(own: Attempt, *, keeps_answers: bool = False) -> Example:
    """With `keeps_answers`, a clause that the user says nothing about is taught its present polarity."""
    reference = own.gold.copy()
    # The labels are to be given under the convention that the pipeline is used with.
    reference.spans[ASPECTS].attrs["convention"] = None
    if IMPLICIT not in reference.spans:  # a corpus that marks those says enough about its clauses
        labelled = list(clause_labels(own, keeps_answers=keeps_answers))
        clauses = align([clause for clause, _ in labelled], reference)
        for clause, (_, label) in zip(clauses, labelled, strict=True):
            clause.label_ = label
        set_group(reference, GOLD_CLAUSES, clauses)
    if REQUESTS not in reference.spans and REQUESTS in own.found.spans:
        set_group(reference, REQUESTS, align(own.found.spans[REQUESTS], reference))
    return Example(own.found, reference)


def clause_labels(own: Attempt, *, keeps_answers: bool) -> Iterator[tuple[Span, str]]:
    """The pipeline's clauses that have one polarity by the user's labels, with that polarity."""
    clauses = list(own.found.spans.get(CLAUSES, []))
    said: dict[int, set[str]] = {}
    for gold in (each for each in own.gold.spans.get(GOLD_CLAUSES, []) if each.label_ != CONFLICT):
        for clause in _meant_by(gold, clauses):
            said.setdefault(clause.start, set()).add(gold.label_)
    for clause in clauses:
        of_terms = {each.label_ for each in own.gold.spans[ASPECTS] if shared(each, clause)} - {CONFLICT}
        labels = said.get(clause.start) or of_terms or ({clause.label_} if keeps_answers else set())
        if len(labels) == 1:
            yield clause, min(labels)


def _meant_by(gold: Span, clauses: Sequence[Span]) -> Sequence[Span]:
    """With a category, a label for a whole text is of one opinion in it, and not of them all."""
    meant = of_its_category(gold, clauses_of(gold, clauses))
    if agreeing := [each for each in meant if each.label == gold.label]:
        return agreeing
    likeliest_first = sorted(meant, key=lambda each: -each._.polarity_scores.get(gold.label_, 0))
    return likeliest_first[:1] if gold.kb_id else meant


def as_tree_example(parsed: Doc) -> Example:
    """The pipeline's own trees as gold, so that its parser keeps up with an encoder that is trained."""
    reference = bare_copy(parsed)
    if parsed.has_annotation("DEP"):
        columns: Any = parsed.to_array(["HEAD", "DEP"])
        reference.from_array(["HEAD", "DEP"], columns)
    if CONSTITUENTS in parsed.spans:
        write_constituents(
            reference, split_sentences(reference), read_brackets(parsed, split_sentences(parsed))
        )
    return Example(parsed, reference)
