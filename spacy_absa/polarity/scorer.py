"""Scores for polarity: on the gold aspects, from raw text, for opinion words and for clauses."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..annotations import ASPECTS, CLAUSES, CONFLICT, IMPLICIT, OPINIONS, REQUESTS, gold_coverage
from ..layers.scores import match_terms, offsets, prf
from ..structure.sentences import split_sentences

_CALIBRATION_BINS = 10
_CROWDED = 3  # aspects in a text
_MIN_SCORES = (0.6, 0.7, 0.8, 0.9, 0.95)


class Verdict(NamedTuple):
    reference: Doc
    gold: str
    predicted: str
    confidence: float

    @property
    def is_right(self) -> bool:
        return self.gold == self.predicted


def score_polarity(
    examples: Iterable[Example], *, given: Iterable[Example] = (), **kwargs: Any
) -> dict[str, Any]:
    """`examples` were predicted from raw text. In `given`, the gold aspects were labelled one for one."""
    examples = list(examples)
    verdicts = list(_verdicts(given))
    labels = _by_label(verdicts)
    joint, triplets = _match_pairs(examples), _match_triplets(examples)
    crowded = (each for each in verdicts if len(each.reference.spans[ASPECTS]) >= _CROWDED)
    scores: dict[str, Any] = {
        "aspect_acc": _mean(each.is_right for each in verdicts),
        "aspect_macro_f": _mean(score.fscore for score in labels.values()),
        "aspect_crowded_acc": _mean(each.is_right for each in crowded),
        "aspect_ece": _calibration_error(verdicts),
        "aspect_per_min_score": _by_min_score(verdicts),
        "aspect_robustness": _robustness(verdicts),
        "clause_acc": _mean(_clause_verdicts(examples)),
        "aspect_acc_per_kind": _by_kind(verdicts),
        **prf("request", _match_requests(examples)),
        **prf("joint", joint),
        **prf("triplet", triplets),
    }
    rows = {f"given: {label}": score.to_dict() for label, score in labels.items()}
    if verdicts:
        rows["given: accuracy"] = dict.fromkeys("prf", scores["aspect_acc"])
        rows["given: macro mean"] = {
            key: fmean(each.to_dict()[key] for each in labels.values()) for key in "prf"
        }
    found = {"terms": match_terms(examples), "terms and polarity": joint, "triplets": triplets}
    rows |= {f"raw text: {name}": score.to_dict() for name, score in found.items() if len(score)}
    # `spacy evaluate` prints only keys that it knows. This is the one for its default --spans-key.
    if rows and not any("sc" in example.predicted.spans for example in examples):
        scores["spans_sc_per_type"] = rows
    return scores


def _mean(values: Iterable[float]) -> float | None:
    values = list(values)
    return fmean(values) if values else None


def paired_aspects(given: Iterable[Example]) -> Iterator[tuple[Span, Span]]:
    """Each gold aspect with its prediction, where they were labelled one for one."""
    for example in given:
        yield from zip(example.reference.spans[ASPECTS], example.predicted.spans[ASPECTS], strict=True)


def _verdicts(given: Iterable[Example]) -> Iterator[Verdict]:
    for gold, found in paired_aspects(given):
        if gold.label_ not in {CONFLICT, ""}:
            yield Verdict(gold.doc, gold.label_, found.label_, found._.polarity_scores[found.label_])


def _by_label(verdicts: Sequence[Verdict]) -> dict[str, PRFScore]:
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    for each in verdicts:
        scores[each.gold].tp += each.is_right
        scores[each.gold].fn += not each.is_right
        scores[each.predicted].fp += not each.is_right
    return dict(sorted(scores.items()))


def _by_kind(verdicts: Sequence[Verdict]) -> dict[str, float] | None:
    """Accuracy by a text's kind of wording, where a corpus names those. "hard" is every kind but "plain"."""
    rights = defaultdict(list)
    for each in verdicts:
        kinds = set(each.reference.spans[ASPECTS].attrs.get("kinds", ()))
        for kind in kinds | ({"hard"} if kinds - {"plain"} else set()):
            rights[kind].append(each.is_right)
    return {kind: fmean(own) for kind, own in sorted(rights.items())} or None


def _calibration_error(verdicts: Sequence[Verdict]) -> float | None:
    gaps: dict[int, float] = defaultdict(float)
    for each in verdicts:
        gaps[min(int(each.confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)] += (
            each.confidence - each.is_right
        )
    return sum(map(abs, gaps.values())) / len(verdicts) if verdicts else None


def _by_min_score(verdicts: Sequence[Verdict]) -> dict[str, dict[str, float | None]] | None:
    """What a lowest score buys: the share of aspects that reach it, and the accuracy on those."""
    rows = {
        str(lowest): {
            "coverage": _mean(each.confidence >= lowest for each in verdicts),
            "accuracy": _mean(each.is_right for each in verdicts if each.confidence >= lowest),
        }
        for lowest in _MIN_SCORES
    }
    return rows if verdicts else None


def _robustness(verdicts: Sequence[Verdict]) -> float | None:
    """The share of ARTS's source items that are right together with all their variants."""
    errors = Counter[str]()
    for each in verdicts:
        if source := each.reference.spans[ASPECTS].attrs.get("variant_of"):
            errors[source] += not each.is_right
    return _mean(count == 0 for count in errors.values())


def _scored_terms(example: Example) -> tuple[list[Span], list[Span]]:
    """Predicted and gold terms, less conflicts and, where only opinions are marked, neutral ones."""
    found, gold = list(example.predicted.spans.get(ASPECTS, [])), list(example.reference.spans[ASPECTS])
    skipped = {CONFLICT, "neutral"} if gold_coverage(example.reference) == "opinionated" else {CONFLICT}
    unscored = {offsets(span) for span in gold if span.label_ in skipped}
    found, gold = (
        [span for span in spans if span.label_ not in skipped and offsets(span) not in unscored]
        for spans in (found, gold)
    )
    return found, gold


def _match_pairs(examples: Iterable[Example]) -> PRFScore:
    score = PRFScore()
    for example in examples:
        if gold_coverage(example.reference) != "some":
            score.score_set(
                *({(offsets(span), span.label_) for span in side} for side in _scored_terms(example))
            )
    return score


def _match_triplets(examples: Iterable[Example]) -> PRFScore:
    score = PRFScore()
    for example in examples:
        docs = (example.predicted, example.reference)
        if all(OPINIONS in doc.spans and ASPECTS in doc.spans for doc in docs):
            score.score_set(*map(_triplets, docs))
    return score


def _triplets(doc: Doc) -> set[tuple]:
    aspects = {span.id: span for span in doc.spans[ASPECTS]}
    pairs = ((aspects[words.id], words) for words in doc.spans[OPINIONS] if words.id in aspects)
    return {(offsets(aspect), offsets(words), aspect.label_) for aspect, words in pairs}


def _match_requests(examples: Iterable[Example]) -> PRFScore:
    """Whether each sentence holds a request, so that the score does not depend on where clauses are cut."""
    score = PRFScore()
    for example in examples:
        docs = (example.predicted, example.reference)
        if all(REQUESTS in doc.spans for doc in docs):
            ends = [example.predicted[each.end - 1].idx for each in split_sentences(example.predicted)]
            score.score_set(
                *({bisect_left(ends, each.start_char) for each in doc.spans[REQUESTS]} for doc in docs)
            )
    return score


def _clause_verdicts(examples: Iterable[Example]) -> Iterator[bool]:
    """For each implicit aspect, whether the clause that holds most of it has its polarity."""
    for example in examples:
        if clauses := list(example.predicted.spans.get(CLAUSES, [])):
            for gold in example.reference.spans.get(IMPLICIT, []):
                shared = [
                    min(gold.end_char, each.end_char) - max(gold.start_char, each.start_char)
                    for each in clauses
                ]
                if gold.label_ != CONFLICT:
                    yield clauses[shared.index(max(shared))].label_ == gold.label_


@registry.scorers("spacy-absa.polarity_scorer.v1")
def make_polarity_scorer() -> Callable:
    return score_polarity
