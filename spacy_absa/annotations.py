"""Every span key and extension that the stages use to talk to each other and to users.

Results live in span groups, and the extensions are getters over them, so a default DocBin keeps everything.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from spacy.tokens import Doc, Span, SpanGroup

FORMAT = 1

ASPECTS = "aspects"  # label: polarity; kb_id: category; id: unique in the Doc
OPINIONS = "opinions"  # id: that of the aspect which the words describe
CLAUSES = "clauses"  # label and kb_id: polarity; id: CLAUSE_ID and a number
CATEGORIES = "categories"  # label: category; kb_id: polarity; id: that of the clause
CONSTITUENTS = "constituents"  # label: phrase type; a parent comes before its children
SCORES = "polarity_scores"  # no spans; its attrs outlive a user's filtering of the other groups
IMPLICIT = "implicit_aspects"  # gold only: words that judge something unnamed; label: polarity

ASPECT_ID = "aspect-"
CLAUSE_ID = "clause-"

POLARITIES = ("positive", "negative", "neutral")
CONFLICT = "conflict"  # a gold term whose polarity is neither trained on nor scored

Convention = Literal["semeval", "mams"]
CONVENTIONS: tuple[Convention, ...] = ("semeval", "mams")

# Which terms a corpus marks: every mention, those with an opinion, or a selection.
Coverage = Literal["all", "opinionated", "some"]


def set_group(doc: Doc, key: str, spans: Iterable[Span], **attrs: Any) -> None:
    doc.spans[key] = SpanGroup(doc, name=key, spans=list(spans), attrs={"format": FORMAT, **attrs})


def has_given_aspects(doc: Doc) -> bool:
    """Whether the aspects are the user's, and so must be kept as they are."""
    return ASPECTS in doc.spans and not doc.spans[ASPECTS].attrs.get("predicted", False)


def gold_convention(doc: Doc) -> Convention | None:
    return doc.spans[ASPECTS].attrs.get("convention") if ASPECTS in doc.spans else None


def gold_coverage(doc: Doc) -> Coverage:
    return doc.spans[ASPECTS].attrs.get("coverage", "all") if ASPECTS in doc.spans else "some"


def set_scores(doc: Doc, scores: Mapping[str, Mapping[str, float]]) -> None:
    """Store each aspect's and clause's probabilities under its span id."""
    set_group(doc, SCORES, [], scores=scores)


def _is_clause(span: Span) -> bool:
    return span.id_.startswith(CLAUSE_ID)


def _polarity(span: Span) -> str | None:
    if not span.id:
        return None
    return (span.kb_id_ if _is_clause(span) else span.label_) or None


def _polarity_scores(span: Span) -> dict[str, float] | None:
    if _polarity(span) is None:
        return None
    scores = span.doc.spans[SCORES].attrs.get("scores", {}) if SCORES in span.doc.spans else {}
    if span.id_ not in scores:
        raise ValueError(
            f"The polarity scores of {span.text!r} are gone. They are kept in doc.spans[{SCORES!r}].attrs, "
            "which Doc.from_docs drops. Read them before merging, or run the pipeline on the Doc again."
        )
    return dict(scores[span.id_])


def _category(span: Span) -> str | None:
    if not _is_clause(span):
        return span.kb_id_ or None
    mentions = span.doc.spans.get(CATEGORIES, [])
    if span.label != span.kb_id:
        return span.label_
    return next((each.label_ for each in mentions if (each.id, each.start) == (span.id, span.start)), None)


def _opinions(span: Span) -> list[Span]:
    found = [each for each in span.doc.spans.get(OPINIONS, []) if span.id and each.id == span.id]
    if not found or not span.doc.has_annotation("SENT_START"):
        return found
    # Merged Docs repeat ids, but an opinion is always in a sentence of its aspect.
    start, end = span[0].sent.start, span[-1].sent.end
    return [each for each in found if start <= each.start < end]


Span.set_extension("polarity", getter=_polarity, force=True)
Span.set_extension("polarity_scores", getter=_polarity_scores, force=True)
Span.set_extension("category", getter=_category, force=True)
Span.set_extension("opinions", getter=_opinions, force=True)
