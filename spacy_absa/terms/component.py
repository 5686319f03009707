"""`absa_terms`: finds the things that a review talks about."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations import (
    ASPECT_ID,
    ASPECTS,
    OPINIONS,
    gold_coverage,
    has_given_aspects,
    hold_doc,
    set_group,
    teacher_scores,
)
from ..layers.bridge import shim_of
from ..layers.head import encoder_width
from ..layers.stage import Stage, regroup
from ..structure.qualities import is_mark
from ..structure.sentences import Sentence, split_sentences
from ..structure.words import BULLETS
from . import scorer as _registers_the_scorer  # noqa: F401
from .model import TermItem
from .network import BEGIN, INSIDE, OUTSIDE, decode_terms

# Where only terms with an opinion are marked, an unmarked word may be a neutral mention: weak evidence.
_UNMARKED_BESIDE_TERMS = 0.4
_UNMARKED_ELSEWHERE = 0.15

Terms = list[list[tuple[int, int]] | None]  # each Doc's token ranges; None where the aspects are given


class TermFinder(Stage):
    """`absa_terms`: finds the aspects of a Doc that was given none."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, threshold: float, scorer: Callable | None
    ) -> None:
        if not 0 < threshold < 1:
            raise ValueError(
                f"The threshold of {name} is {threshold}, and must be between 0 and 1, such as 0.5."
            )
        super().__init__(vocab, model, name, scorer=scorer)
        self.threshold = threshold

    def __call__(self, doc: Doc) -> Doc:
        """A single Doc lives as long as its results: `nlp(text).spans["aspects"]` needs no variable."""
        doc = super().__call__(doc)
        if ASPECTS in doc.spans and not has_given_aspects(doc):
            hold_doc(doc)
        return doc

    def predict(self, docs: Iterable[Doc]) -> Terms:
        docs = list(docs)
        sentences = [[] if has_given_aspects(doc) else split_sentences(doc) for doc in docs]
        probabilities = self.model.predict([TermItem(each) for own in sentences for each in own])
        terms: Terms = []
        for doc, own, own_probabilities in zip(
            docs, sentences, regroup(probabilities, sentences), strict=True
        ):
            found = [
                term
                for sentence, each in zip(own, own_probabilities, strict=True)
                for term in _as_terms(sentence, decode_terms(each, self.threshold))
            ]
            terms.append(None if has_given_aspects(doc) else found)
        return terms

    def set_annotations(self, docs: Iterable[Doc], predictions: Terms) -> None:
        for doc, terms in zip(docs, predictions, strict=True):
            if terms is not None:
                spans = (
                    Span(doc, *term, span_id=f"{ASPECT_ID}{number}") for number, term in enumerate(terms)
                )
                set_group(doc, ASPECTS, spans, predicted=True)
                doc.spans.pop(OPINIONS, None)  # an earlier run's would attach to the new terms by their ids

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        width = encoder_width(self.model.get_ref("encoder"), self.sample_sentence())
        shim_of(self.model.get_ref("head")).create(input_width=width)

    def gold_items(self, examples: Sequence[Example]) -> list[TermItem]:
        docs = (example.reference for example in examples if gold_coverage(example.reference) != "some")
        return [_gold_item(sentence) for doc in docs for sentence in split_sentences(doc)]


def _as_terms(sentence: Sentence, ranges: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The Doc's tokens for these words, less the bullets, emoji and scores at their edges."""
    words = sentence.words if ranges else []
    for start, end in ranges:
        while start < end and (words[start] in BULLETS or is_mark(words[start])):
            start += 1
        while start < end and is_mark(words[end - 1]):
            end -= 1
        if any(map(str.isalnum, "".join(words[start:end]))):
            yield int(sentence.tokens[start]), int(sentence.tokens[end - 1]) + 1


def _gold_item(sentence: Sentence) -> TermItem:
    tags = [OUTSIDE] * len(sentence)
    for term in sorted(sentence.doc.spans[ASPECTS], key=len):  # of nested terms, the longest is learnt
        start, end = sentence.locate(term.start, term.end)
        if start < end:
            tags[start:end] = [BEGIN] + [INSIDE] * (end - start - 1)
    unmarked = _UNMARKED_BESIDE_TERMS if BEGIN in tags else _UNMARKED_ELSEWHERE
    if gold_coverage(sentence.doc) == "all":
        unmarked = 1.0
    weights = [unmarked if tag == OUTSIDE else 1.0 for tag in tags]
    taught = teacher_scores(sentence.doc)
    return TermItem(sentence, tags, weights, None if taught is None else taught.terms[sentence.tokens])


def make_terms(
    nlp: Language, name: str, model: Model, threshold: float, scorer: Callable | None
) -> TermFinder:
    """A lower `threshold` finds more terms."""
    return TermFinder(nlp.vocab, model, name, threshold=threshold, scorer=scorer)
