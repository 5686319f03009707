"""`absa_terms`: finds the things that a review talks about."""

from collections.abc import Callable, Iterable, Sequence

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
    set_group,
    teacher_scores,
)
from ..layers.bridge import shim_of
from ..layers.head import encoder_width
from ..layers.stage import Stage, regroup
from ..structure.sentences import Sentence, split_sentences
from . import scorer as _registers_the_scorer  # noqa: F401
from .model import TermItem
from .network import BEGIN, INSIDE, OUTSIDE, decode_terms

# Where only terms with an opinion are marked, an unmarked word may be a neutral mention: weak evidence.
_UNMARKED_BESIDE_TERMS = 0.4
_UNMARKED_ELSEWHERE = 0.15

Terms = list[list[tuple[int, int]] | None]  # each Doc's token ranges; None where the aspects are given


class TermFinder(Stage):
    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, threshold: float, scorer: Callable | None
    ) -> None:
        if not 0 < threshold < 1:
            raise ValueError(
                f"The threshold of {name} is {threshold}, and must be between 0 and 1, such as 0.5."
            )
        super().__init__(vocab, model, name, scorer=scorer)
        self.threshold = threshold

    def predict(self, docs: Iterable[Doc]) -> Terms:
        docs = list(docs)
        sentences = [[] if has_given_aspects(doc) else split_sentences(doc) for doc in docs]
        probabilities = self.model.predict([TermItem(each) for own in sentences for each in own])
        terms: Terms = []
        for doc, own, own_probabilities in zip(
            docs, sentences, regroup(probabilities, sentences), strict=True
        ):
            spans = (
                sentence.span(start, end)
                for sentence, each in zip(own, own_probabilities, strict=True)
                for start, end in decode_terms(each, self.threshold)
            )
            found = [(span.start, span.end) for span in spans if any(map(str.isalnum, span.text))]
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
