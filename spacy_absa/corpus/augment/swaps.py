"""The registered reader of whole reviews in which other things are talked about, for a teacher to label."""

import random
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans, registry

from ...annotations import ASPECTS
from ..readers import Reader, read_sentences


@registry.readers("spacy-absa.SwappedTerms.v1")
def create_swapped_terms(path: Path, passes: int = 1, share: float = 0.7, seed: int = 0) -> Reader:
    """The DocBin's texts, `passes` times, with `share` of their terms replaced by others of its terms.

    A student then learns how a thing is judged, and not which thing it is. The texts have no labels,
    because a swap can turn the polarity: "no fees" is praise, and "no wifi" is not.
    """
    if not 0 <= share <= 1:
        raise ValueError(f"share is {share}, and must be from 0 to 1.")

    def reader(nlp: Language) -> list[Example]:
        rng = random.Random(seed)
        docs = list(read_sentences(nlp, Path(path), aspects_only=True, cut=lambda whole: [whole]))
        terms = [term.text.lower() for doc in docs for term in doc.spans[ASPECTS]]
        texts = (_swapped(doc, terms, share, rng) for _ in range(passes) for doc in docs)
        return [Example(doc, doc) for doc in map(nlp.make_doc, texts)]

    return reader


def _swapped(doc: Doc, terms: Sequence[str], share: float, rng: random.Random) -> str:
    """A term that recurs has one stand-in."""
    text = doc.text
    stand_ins: dict[str, str] = {}
    for span in reversed(filter_spans(doc.spans[ASPECTS])):
        term = span.text.lower()
        new = stand_ins.setdefault(term, rng.choice(terms) if rng.random() < share else term)
        if new != term:
            cased = new.capitalize() if span.text[0].isupper() else new
            text = text[: span.start_char] + cased + text[span.end_char :]
    return text
