"""Carrying what an English teacher says of a line over to its translations."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..annotations import ASPECTS, CLAUSES, GOLD_CLAUSES, IMPLICIT, REQUESTS, set_group
from ..corpus.readers import Reader, on_gold_tokens, read_docs, read_once
from ..corpus.splicing import as_sentences
from ..loading import load_pipeline
from ..structure.sentences import split_sentences


class Verdict(NamedTuple):
    """What all the clauses of a line have in common. None where they differ."""

    polarity: str | None
    is_request: bool | None


@registry.readers("spacy-absa.Translations.v1")
def create_translations(
    root: Path, languages: Sequence[str], teacher: str, share: float = 1.0, seed: int = 0
) -> Reader:
    """A `share` of M-ABSA's training lines in each language, with the teacher's verdict on their English."""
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
        return [on_gold_tokens(each) for doc in docs for each in as_sentences(doc)]

    return read_once(read)


def judge_lines(teacher: Language, english: Iterable[Doc]) -> dict[str, Verdict]:
    texts = ((doc.text, _line(doc)) for doc in english)
    verdicts = {}
    for doc, line in teacher.pipe(texts, as_tuples=True, disable=["absa_categories"]):
        polarities = {clause.label_ for clause in doc.spans[CLAUSES]}
        requests = {clause._.is_request for clause in doc.spans[CLAUSES]}
        verdicts[line] = Verdict(*(each.pop() if len(each) == 1 else None for each in (polarities, requests)))
    return verdicts


def carry(verdicts: Mapping[str, Verdict], doc: Doc) -> None:
    """Only what holds for a whole line is carried, so no words need be aligned. Gold labels come first."""
    polarity, is_request = verdicts.get(_line(doc), (None, None))
    sentences = [(each.start, each.end) for each in split_sentences(doc)]
    gold = {span.label_ for key in (ASPECTS, IMPLICIT) for span in doc.spans.get(key, [])}
    if polarity is not None and gold <= {polarity}:
        set_group(doc, GOLD_CLAUSES, (Span(doc, *each, polarity) for each in sentences))
    if is_request is False:
        set_group(doc, REQUESTS, [])
    elif is_request and "positive" not in gold:
        set_group(doc, REQUESTS, (Span(doc, *each) for each in sentences))


def _line(doc: Doc) -> str:
    return doc.spans[ASPECTS].attrs["line"]
