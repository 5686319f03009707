"""What an example teaches the polarity model. The trees are the predicted Doc's, as they will be in use."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..annotations import ASPECTS, GOLD_CLAUSES, IMPLICIT, OPINIONS, REQUESTS, gold_convention, teacher_scores
from ..layers.blocks import IGNORED
from .graphs import Range
from .items import Gold, GoldClause, PolarityItem, Taught, place_spans

# Where a corpus marks implicit aspects too, a clause with no mark is probably neutral.
_UNMARKED_CLAUSE = 0.25
# Where a corpus does not mark requests, praise is never one, and few other clauses are.
_PRAISE_IS_NO_REQUEST, _OTHER_IS_NO_REQUEST = 0.5, 0.1


def align(spans: Iterable[Span], doc: Doc) -> list[Span]:
    """The same characters in another Doc of the same text, widened to whole tokens."""
    aligned = []
    for span in spans:
        found = doc.char_span(span.start_char, span.end_char, span.label_, alignment_mode="expand")
        if found is None or span.text not in found.text:
            raise ValueError(
                f"The gold span {span.text!r} is not at characters {span.start_char}:{span.end_char} of "
                f"{doc.text[:80]!r}. The two Docs of an example must have the same text."
            )
        found.id = span.id
        aligned.append(found)
    return aligned


def gold_spans(example: Example, key: str) -> list[Span]:
    return align(example.reference.spans.get(key, []), example.predicted)


def add_gold(
    example: Example, items: Sequence[PolarityItem], labels: Mapping[str, int]
) -> list[PolarityItem]:
    """`items` are the predicted Doc's, with the gold aspects. Those that teach nothing are left out."""
    sentences = [item.sentence for item in items]
    aspects, opinions, implicit = (gold_spans(example, key) for key in (ASPECTS, OPINIONS, IMPLICIT))
    opinion_places = list(zip(opinions, place_spans(sentences, opinions), strict=True))
    polarity: dict[tuple[int, Range], set[str]] = {}
    reasons: dict[tuple[int, Range], list[Range]] = {}
    judgements = list(zip(place_spans(sentences, implicit), (span.label_ for span in implicit), strict=True))
    for aspect, place in zip(aspects, place_spans(sentences, aspects), strict=True):
        polarity.setdefault(place, set()).add(aspect.label_)
        own = [where for opinion, where in opinion_places if opinion.id == aspect.id]
        if own or (OPINIONS in example.reference.spans and aspect.label_ == "neutral"):
            reasons.setdefault(place, []).extend(words for index, words in own if index == place[0])
        if gold_convention(example.reference) != "mams":
            judgements += [(where, aspect.label_) for where in own or [place]]

    if GOLD_CLAUSES in example.reference.spans:
        marked = gold_spans(example, GOLD_CLAUSES)
        judgements = list(zip(place_spans(sentences, marked), (span.label_ for span in marked), strict=True))
    requests = place_spans(sentences, gold_spans(example, REQUESTS))

    unmarked = _UNMARKED_CLAUSE if IMPLICIT in example.reference.spans and "neutral" in labels else 0.0
    useful = []
    for index, item in enumerate(items):
        clauses = {}
        for clause in item.clauses:
            said = {label for where, label in judgements if _overlap(where, (index, clause))}
            label, weight = (
                (_agreed(said, labels), 1.0) if said else (labels.get("neutral", IGNORED), unmarked)
            )
            is_request = any(_overlap(where, (index, clause)) for where in requests)
            if is_request or (label != IGNORED and weight):
                known = _PRAISE_IS_NO_REQUEST if said == {"positive"} else _OTHER_IS_NO_REQUEST
                known = 1.0 if REQUESTS in example.reference.spans else known
                clauses[clause] = GoldClause(label, weight, is_request, known)
        gold = Gold(
            labels=[_agreed(polarity[index, words], labels) for words in item.aspects],
            opinions=[reasons.get((index, words)) for words in item.aspects],
            clauses=list(clauses.values()),
            taught=_taught(example, item, labels),
        )
        if clauses or any(label != IGNORED for label in gold.labels):
            useful.append(item._replace(clauses=list(clauses), gold=gold))
    return useful


def _overlap(first: tuple[int, Range], second: tuple[int, Range]) -> bool:
    return first[0] == second[0] and first[1][0] < second[1][1] and second[1][0] < first[1][1]


def _taught(example: Example, item: PolarityItem, labels: Mapping[str, int]) -> list[Taught]:
    """The teacher's probabilities are for its own tokens. On others, only its decisions can be learnt."""
    reference, scores = example.reference, teacher_scores(example.reference)
    if scores is None or not np.array_equal(example.predicted.to_array(ORTH), reference.to_array(ORTH)):
        return []
    tokens = item.sentence.tokens
    by_place = {item.sentence.locate(each.start, each.end): each.id_ for each in reference.spans[ASPECTS]}
    ids = [by_place[words] for words in item.aspects]
    return [
        Taught([scores.polarity[each].get(label, 0.0) for label in labels], scores.opinions[each][tokens])
        for each in ids
    ]


def _agreed(said: set[str], labels: Mapping[str, int]) -> int:
    return labels.get(next(iter(said)), IGNORED) if len(said) == 1 else IGNORED
