"""Every span key and extension that the stages use to talk to each other and to users.

Results live in span groups, and the extensions are getters over them, so a default DocBin keeps everything.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup

FORMAT = 1

ASPECTS = "aspects"  # label: polarity; kb_id: category; id: unique in the Doc
OPINIONS = "opinions"  # id: that of the aspect which the words describe
CLAUSES = "clauses"  # label and kb_id: polarity; id: CLAUSE_ID and a number
CATEGORIES = "categories"  # label: category; kb_id: polarity; id: that of the clause; attrs: relevance by id
REQUESTS = "requests"  # the clauses that ask for a change, with their ids; absent if that was never learnt
CONSTITUENTS = "constituents"  # label: phrase type; a parent comes before its children
SCORES = "polarity_scores"  # no spans; its attrs outlive a user's filtering of the other groups
IMPLICIT = "implicit_aspects"  # gold only: words that judge something unnamed; label: polarity
GOLD_CLAUSES = "gold_clauses"  # gold only; label: polarity; kb_id: category
TEACHER = "teacher_scores"  # training only; no spans: its attrs are a model's probabilities

ASPECT_ID = "aspect-"
CLAUSE_ID = "clause-"

POLARITIES = ("positive", "negative", "neutral")
CONFLICT = "conflict"  # a gold term whose polarity is neither trained on nor scored

Convention = Literal["semeval", "mams"]
CONVENTIONS: tuple[Convention, ...] = ("semeval", "mams")

# Which terms a corpus marks: every mention, those with an opinion, or a selection.
Coverage = Literal["all", "opinionated", "some"]

# A longer group is indexed by id, or reading the results of a long Doc would take quadratic time.
_LONGEST_SEARCHED = 200
_indices: WeakKeyDictionary[Doc, dict[str, tuple[SpanGroup, int, dict[int, list[int]]]]] = WeakKeyDictionary()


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


class TeacherScores(NamedTuple):
    terms: Any  # (tokens, tags)
    polarity: Mapping[str, Mapping[str, float]]  # by the aspect's id, then by label
    opinions: Mapping[str, Any]  # by the aspect's id: (tokens,)


def set_teacher_scores(doc: Doc, scores: TeacherScores) -> None:
    set_group(doc, TEACHER, [], **scores._asdict())


def teacher_scores(doc: Doc) -> TeacherScores | None:
    if TEACHER not in doc.spans:
        return None
    attrs = _readable(doc.spans[TEACHER].attrs)
    return TeacherScores(*(attrs[name] for name in TeacherScores._fields))


def _readable(attrs: Mapping[str, Any]) -> Mapping[str, Any]:
    if attrs.get("format", FORMAT) > FORMAT:
        raise ValueError(
            f"This Doc's scores are in format {attrs['format']}, and this release reads up to {FORMAT}. "
            "Upgrade absa-bisyn."
        )
    return attrs


def _with_same_id(span: Span, key: str) -> list[Span]:
    group = span.doc.spans.get(key, [])
    if len(group) > _LONGEST_SEARCHED:
        group = [group[position] for position in _positions_by_id(span.doc, key).get(span.id, ())]
    return [each for each in group if each.id == span.id]


def _positions_by_id(doc: Doc, key: str) -> dict[int, list[int]]:
    group, known = doc.spans[key], _indices.setdefault(doc, {})
    if key not in known or known[key][0] is not group or known[key][1] != len(group):
        positions: dict[int, list[int]] = {}
        for position, span in enumerate(group):
            positions.setdefault(span.id, []).append(position)
        known[key] = group, len(group), positions
    return known[key][2]


def _is_clause(span: Span) -> bool:
    return span.id_.startswith(CLAUSE_ID)


def _polarity(span: Span) -> str | None:
    if not span.id:
        return None
    return (span.kb_id_ if _is_clause(span) else span.label_) or None


def _polarity_scores(span: Span) -> dict[str, float] | None:
    if _polarity(span) is None:
        return None
    attrs = span.doc.spans[SCORES].attrs if SCORES in span.doc.spans else {}
    scores = _readable(attrs).get("scores", {})
    if span.id_ not in scores:
        raise ValueError(
            f"The polarity scores of {span.text!r} are gone. They are kept in doc.spans[{SCORES!r}].attrs, "
            "which Doc.from_docs drops. Read them before merging, or run the pipeline on the Doc again."
        )
    return dict(scores[span.id_])


def _category(span: Span) -> str | None:
    if not _is_clause(span):
        return span.kb_id_ or None
    if span.label != span.kb_id:
        return span.label_
    return next((each.label_ for each in _with_same_id(span, CATEGORIES) if each.start == span.start), None)


def _is_request(span: Span) -> bool | None:
    if REQUESTS not in span.doc.spans or not _is_clause(span):
        return None
    return any(each.start == span.start for each in _with_same_id(span, REQUESTS))


def _relevance(span: Span) -> float | None:
    """None also in a Doc that was stored without it."""
    if not _is_clause(span) or CATEGORIES not in span.doc.spans:
        return None
    return _readable(span.doc.spans[CATEGORIES].attrs).get("relevance", {}).get(span.id_)


def _opinions(span: Span) -> list[Span]:
    doc = span.doc
    found = _with_same_id(span, OPINIONS) if span.id else []
    if not found or not doc.has_annotation("SENT_START"):
        return found
    # Merged Docs repeat ids, but an opinion is always in a sentence of its aspect.
    first = min(span.start, len(doc) - 1)  # a given aspect may be empty
    start, end = doc[first].sent.start, doc[max(first, span.end - 1)].sent.end
    return [each for each in found if start <= each.start < end]


Span.set_extension("polarity", getter=_polarity, force=True)
Span.set_extension("polarity_scores", getter=_polarity_scores, force=True)
Span.set_extension("category", getter=_category, force=True)
Span.set_extension("is_request", getter=_is_request, force=True)
Span.set_extension("relevance", getter=_relevance, force=True)
Span.set_extension("opinions", getter=_opinions, force=True)
