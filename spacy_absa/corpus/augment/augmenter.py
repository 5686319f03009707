"""The registered augmenter, which rewrites some training sentences."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ...annotations import ASPECTS, IMPLICIT, OPINIONS, gold_coverage, set_group
from ..readers import Augmenter, on_gold_tokens, read_sentences
from ..splicing import as_sentences
from . import rewrites
from .drafts import Draft


@registry.augmenters("spacy-absa.ReviewAugmenter.v1")
def create_review_augmenter(
    sources: Sequence[Path],
    mentions: float = 0.5,
    negations: float = 0.15,
    reversals: float = 0.15,
    wishes: float = 0.04,
    comparisons: float = 0.03,
    lists: float = 0.02,
    seed: int = 0,
    swaps: float = 0.0,
) -> Augmenter:
    """Each level is the chance that a sentence which allows that rewrite gets it, in the original's place.

    The terms and opinion words that are put in come from `sources`, which are DocBins of training data.
    """
    levels = {
        rewrites.negate: negations,
        rewrites.reverse: reversals,
        rewrites.wish: wishes,
        rewrites.compare: comparisons,
        rewrites.list_terms: lists,
        rewrites.swap_term: swaps,
    }
    if min(mentions, *levels.values()) < 0 or max(mentions, sum(levels.values())) > 1:
        raise ValueError(
            "The levels must be 0 or more. mentions may be 1 at most, and so may the others' sum."
        )
    rng = random.Random(seed)

    @cache
    def read_lexicon(nlp: Language) -> rewrites.Lexicon:
        docs = (doc for path in sources for doc in read_sentences(nlp, Path(path), aspects_only=True))
        return rewrites.Lexicon(map(Draft.of, docs))

    def rewrite(doc: Doc, lexicon: rewrites.Lexicon) -> Doc:
        if doc.spans.get(IMPLICIT):
            return doc
        draft = None
        if doc.spans[ASPECTS]:
            [chosen] = rng.choices([*levels, None], [*levels.values(), 1 - sum(levels.values())])
            draft = chosen(Draft.of(doc), lexicon, rng) if chosen else None
        elif gold_coverage(doc) == "opinionated" and IMPLICIT in doc.spans and rng.random() < mentions:
            # Only a corpus that marks implicit aspects too shows that a sentence has no opinion.
            draft = rewrites.mark_mentions(Draft.of(doc), lexicon)
        if draft is None:
            return doc
        rewritten = draft.to_doc(doc.vocab, **doc.spans[ASPECTS].attrs)
        if IMPLICIT in doc.spans:
            set_group(rewritten, IMPLICIT, [])
        return rewritten

    def augment(nlp: Language, example: Example) -> Iterator[Example]:
        reference = example.reference
        sentences = list(as_sentences(reference)) if {ASPECTS, OPINIONS} <= set(reference.spans) else []
        rewritten = [rewrite(sentence, read_lexicon(nlp)) for sentence in sentences]
        yield from [example] if rewritten == sentences else map(on_gold_tokens, rewritten)

    return augment
