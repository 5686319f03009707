"""Carrying what an English teacher says of a line over to its translations."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..annotations import ASPECT_ID, ASPECTS, CLAUSES, GOLD_CLAUSES, IMPLICIT, REQUESTS, set_group
from ..corpus.items import Offsets
from ..corpus.readers import Reader, on_gold_tokens, read_docs, read_once
from ..corpus.splicing import as_sentences
from ..loading import load_pipeline
from ..structure.sentences import split_sentences
from .aligning import LineEncoder, translated_offsets
from .verdicts import shared

_SURE_OF_NEUTRAL = 0.6


class Verdict(NamedTuple):
    """What all the clauses of a line have in common, or None where they differ; and its neutral mentions."""

    polarity: str | None
    is_request: bool | None
    mentions: tuple[Offsets, ...] = ()


@registry.readers("spacy-absa.Translations.v1")
def create_translations(
    root: Path,
    languages: Sequence[str],
    teacher: str,
    share: float = 1.0,
    seed: int = 0,
    aligner: str | None = None,
) -> Reader:
    """A `share` of M-ABSA's training lines in each language, with the teacher's verdict on their English.

    Given the name of a multilingual encoder as `aligner`, neutral mentions are carried too.
    """
    if not 0 < share <= 1:
        raise ValueError(f"share is {share}, and must be above 0 and at most 1.")

    def read(nlp: Language) -> list[Example]:
        rng, docs = random.Random(seed), []
        for language in languages:
            own = read_docs(nlp, Path(root) / f"mabsa_{language}" / "train.spacy")
            docs += rng.sample(own, round(share * len(own)))
        english = read_docs(nlp, Path(root) / "mabsa_en" / "train.spacy")
        verdicts = judge_lines(load_pipeline(teacher), english)
        for doc in docs:
            carry(verdicts, doc)
        if aligner is not None:
            carry_mentions(verdicts, english, docs, LineEncoder(aligner))
        return [on_gold_tokens(each) for doc in docs for each in as_sentences(doc)]

    return read_once(read)


def judge_lines(teacher: Language, english: Iterable[Doc]) -> dict[str, Verdict]:
    texts = ((doc.text, doc) for doc in english)
    verdicts = {}
    for doc, gold in teacher.pipe(texts, as_tuples=True, disable=["absa_categories"]):
        polarities = {clause.label_ for clause in doc.spans[CLAUSES]}
        requests = {clause._.is_request for clause in doc.spans[CLAUSES]}
        mentions = tuple(
            (aspect.start_char, aspect.end_char)
            for aspect in doc.spans[ASPECTS]
            if aspect._.polarity_scores.get("neutral", 0) >= _SURE_OF_NEUTRAL and _is_unmarked(aspect, gold)
        )
        verdicts[_line(gold)] = Verdict(_only(polarities), _only(requests), mentions)
    return verdicts


def carry(verdicts: Mapping[str, Verdict], doc: Doc) -> None:
    """Carry what holds for the whole line. Gold labels come first."""
    polarity, is_request, _ = verdicts.get(_line(doc), Verdict(None, None))
    sentences = [(each.start, each.end) for each in split_sentences(doc)]
    gold = {span.label_ for key in (ASPECTS, IMPLICIT) for span in doc.spans.get(key, [])}
    if polarity is not None and gold <= {polarity}:
        set_group(doc, GOLD_CLAUSES, (Span(doc, *each, polarity) for each in sentences))
    if is_request is False:
        set_group(doc, REQUESTS, [])
    elif is_request and "positive" not in gold:
        set_group(doc, REQUESTS, (Span(doc, *each) for each in sentences))


def carry_mentions(
    verdicts: Mapping[str, Verdict], english: Iterable[Doc], docs: Iterable[Doc], encode: LineEncoder
) -> None:
    """Add each neutral mention that can be found in a translation, clear of its gold terms."""
    sources = {_line(doc): encode(doc.text) for doc in english if verdicts[_line(doc)].mentions}
    for doc in docs:
        if (source := sources.get(_line(doc))) is None:
            continue
        target, aspects = encode(doc.text), doc.spans[ASPECTS]
        for mention in verdicts[_line(doc)].mentions:
            if (offsets := translated_offsets(mention, source, target)) is None:
                continue
            name = f"{ASPECT_ID}{len(aspects)}"
            span = doc.char_span(*offsets, "neutral", alignment_mode="expand", span_id=name)
            if span is not None and _is_unmarked(span, doc):
                aspects.append(span)


def _is_unmarked(span: Span, gold: Doc) -> bool:
    return not any(shared(span, each) for each in gold.spans[ASPECTS])


def _only(values: set[Any]) -> Any:
    return next(iter(values)) if len(values) == 1 else None


def _line(doc: Doc) -> str:
    return doc.spans[ASPECTS].attrs["line"]
