"""Every span key and extension that the stages use to talk to each other and to users.

Results live in span groups, and the extensions are getters over them, so a default DocBin keeps everything.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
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


class _Index(NamedTuple):
    attrs: dict  # stands for the group, which may hold the Doc
    length: int
    positions: dict[int, list[int]]


# A longer group is indexed, or reading the results of a long Doc would take quadratic time.
_LONGEST_SEARCHED = 200
_indices: WeakKeyDictionary[Doc, dict[tuple[str, str], _Index]] = WeakKeyDictionary()


class _HoldingGroup(SpanGroup):
    """Keeps its Doc alive, where spaCy's own groups refer to it weakly."""

    def __init__(self, doc: Doc, **arguments: Any) -> None:
        super().__init__(doc, **arguments)
        self._held = doc


def set_group(doc: Doc, key: str, spans: Iterable[Span], **attrs: Any) -> None:
    kind = _HoldingGroup if isinstance(doc.spans.get(ASPECTS), _HoldingGroup) else SpanGroup
    doc.spans[key] = kind(doc, name=key, spans=list(spans), attrs={"format": FORMAT, **attrs})


def hold_doc(doc: Doc) -> None:
    """Let the aspects, the constituents and every group that is set later keep the Doc alive.

    Only the cycle collector then frees it. That is too late for streams, whose Docs would pile up.
    """
    for key in (ASPECTS, CONSTITUENTS):
        if (group := doc.spans.get(key)) is not None:
            doc.spans[key] = _HoldingGroup(doc, name=group.name, spans=list(group), attrs=group.attrs)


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
    """A model's probabilities for one Doc, for a student to learn."""

    terms: np.ndarray  # (tokens, tags)
    polarity: Mapping[str, Mapping[str, float]]  # by the aspect's id, then by label
    opinions: Mapping[str, np.ndarray]  # by the aspect's id: (tokens,)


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


def _with_same(attribute: Literal["id", "start"], span: Span, key: str) -> list[Span]:
    group, value = span.doc.spans.get(key, []), getattr(span, attribute)
    if len(group) > _LONGEST_SEARCHED:
        group = [group[position] for position in _positions_by(attribute, span.doc, key).get(value, ())]
    return [each for each in group if getattr(each, attribute) == value]


def _positions_by(attribute: str, doc: Doc, key: str) -> dict[int, list[int]]:
    group, known = doc.spans[key], _indices.setdefault(doc, {})
    index = known.get((key, attribute))
    if index is None or index.attrs is not group.attrs or index.length != len(group):
        index = known[key, attribute] = _Index(group.attrs, len(group), {})
        for position, span in enumerate(group):
            index.positions.setdefault(getattr(span, attribute), []).append(position)
    return index.positions


def _lost_attrs(doc: Doc, key: str) -> bool:
    return key in doc.spans and "format" not in doc.spans[key].attrs


def _is_from_json(span: Span, key: str) -> bool:
    """Whether this is one of the group's spans, whose ids and attrs `Doc.to_json` dropped."""
    if span.id or not _lost_attrs(span.doc, key):
        return False
    twins = _with_same("start", span, key)
    return any((each.end, each.label, each.kb_id) == (span.end, span.label, span.kb_id) for each in twins)


def _is_aspect_from_json(span: Span) -> bool:
    """A user's own aspects have no ids either, but then the Doc has no scores, or whole ones."""
    return _lost_attrs(span.doc, SCORES) and _is_from_json(span, ASPECTS)


def _is_clause(span: Span) -> bool:
    return span.id_.startswith(CLAUSE_ID) or _is_from_json(span, CATEGORIES) or _is_from_json(span, CLAUSES)


def _of_same_clause(span: Span, key: str) -> list[Span]:
    return [each for each in _with_same("start", span, key) if each.id == span.id]


def _gone(what: str, span: Span) -> ValueError:
    return ValueError(
        f"The {what} of {span.text!r} are gone: Doc.to_json and Doc.from_docs keep only a part of doc.spans. "
        "Read them first, store the Doc with to_bytes or a DocBin, or run the pipeline on it again."
    )


def _polarity(span: Span) -> str | None:
    if _is_clause(span):
        return span.kb_id_ or None
    return (span.label_ or None) if span.id or _is_aspect_from_json(span) else None


def _polarity_scores(span: Span) -> dict[str, float] | None:
    if _polarity(span) is None:
        return None
    attrs = span.doc.spans[SCORES].attrs if SCORES in span.doc.spans else {}
    scores = _readable(attrs).get("scores", {})
    if span.id_ not in scores:
        raise _gone("polarity scores", span)
    return dict(scores[span.id_])


def _category(span: Span) -> str | None:
    if not _is_clause(span):
        return span.kb_id_ or None
    if span.label != span.kb_id:
        return span.label_
    return next((each.label_ for each in _of_same_clause(span, CATEGORIES)), None)


def _is_request(span: Span) -> bool | None:
    if REQUESTS not in span.doc.spans or not _is_clause(span):
        return None
    return bool(_of_same_clause(span, REQUESTS))


def _relevance(span: Span) -> float | None:
    """None also in a Doc that was stored without it."""
    doc = span.doc
    if not _is_clause(span) or CATEGORIES not in doc.spans:
        return None
    if _lost_attrs(doc, CATEGORIES) and (not span.id or _lost_attrs(doc, SCORES)):
        raise _gone("relevance scores", span)
    return _readable(doc.spans[CATEGORIES].attrs).get("relevance", {}).get(span.id_)


def _opinions(span: Span) -> list[Span]:
    doc = span.doc
    if doc.spans.get(OPINIONS) and _is_aspect_from_json(span):
        raise _gone("opinion words", span)
    found = _with_same("id", span, OPINIONS) if span.id else []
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
