"""`absa_polarity`: how the writer feels about each aspect and in each clause, and in which words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from .. import annotations as keys
from ..annotations import ASPECTS, CONVENTIONS, POLARITIES, Convention, gold_convention, set_group
from ..layers.bridge import shim_of
from ..layers.precedents import set_precedents
from ..layers.stage import Stage, on_own_device
from ..structure.clauses import split_clauses
from ..structure.parses import read_heads, read_trees
from ..structure.scripts import ANY_LANGUAGE
from ..structure.sentences import split_sentences
from ..structure.term_cuts import cut_between_terms
from . import scorer as _registers_the_scorer  # noqa: F401
from .context import context_width
from .gold import add_gold, gold_spans
from .graphs import Range
from .items import PolarityItem, place_spans
from .network import Logits
from .verdicts import Verdicts, judge

_SCORING_BATCH = 128


class Reading(NamedTuple):
    """What the model reads of one Doc."""

    items: list[PolarityItem]
    places: list[tuple[int, Range]]  # each aspect's item and words


Predictions = list[tuple[Reading, dict[int, Logits]]]


class PolarityClassifier(Stage):
    """Labels each aspect and clause with its polarity, and finds opinion words and requests."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, convention: Convention, scorer: Callable | None
    ) -> None:
        super().__init__(vocab, model, name, scorer=scorer)
        self._configured = _checked(convention)
        self.cfg.update(labels=list(POLARITIES), temperature=1.0)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def convention(self) -> Convention:
        """ "semeval" calls a recommended or ordered thing positive; "mams" asks for a stated opinion."""
        return self.cfg.get("convention", self._configured)

    @convention.setter
    def convention(self, value: Convention) -> None:
        """One that differs from the config's goes into `cfg`, which is saved with the pipeline."""
        self.cfg["convention"] = _checked(value)
        if value == self._configured:
            del self.cfg["convention"]

    def predict(self, docs: Iterable[Doc]) -> Predictions:
        return self._predict([self._read(doc, doc.spans.get(ASPECTS, []), self.convention) for doc in docs])

    def _predict(self, readings: Sequence[Reading]) -> Predictions:
        wanted = [
            {index: item for index, item in enumerate(reading.items) if item.aspects or item.clauses}
            for reading in readings
        ]
        logits = iter(self.model.predict([item for own in wanted for item in own.values()]))
        return [
            (each, {index: next(logits) for index in own}) for each, own in zip(readings, wanted, strict=True)
        ]

    def _read(self, doc: Doc, aspects: Iterable[Span], convention: Convention) -> Reading:
        sentences = split_sentences(doc)
        if sentences:
            self._require_trees(doc)
        places = place_spans(sentences, aspects)
        ranges: list[set[Range]] = [set() for _ in sentences]
        for index, words in places:
            ranges[index].add(words)
        parts = zip(sentences, read_trees(doc, sentences), read_heads(doc, sentences), ranges, strict=True)
        items = []
        for sentence, tree, heads, own in parts:
            clauses = split_clauses(tree, sentence.words) if self.model.attrs["judges_clauses"] else []
            if self.vocab.lang == ANY_LANGUAGE:
                clauses = cut_between_terms(clauses, sentence.words, own)
            items.append(
                PolarityItem(sentence, tree, heads, sorted(own), clauses, CONVENTIONS.index(convention))
            )
        return Reading(items, places)

    def _require_trees(self, doc: Doc) -> None:
        present = {"constituents": keys.CONSTITUENTS in doc.spans, "dependencies": doc.has_annotation("DEP")}
        for kind, is_present in present.items():
            if self.model.attrs[f"reads_{kind}"] and not is_present:
                raise ValueError(
                    f"{self.name} reads {kind}, and this Doc has none. Put a parser such as absa_syntax "
                    "before it and, in training, list that parser in annotating_components."
                )

    def set_annotations(self, docs: Iterable[Doc], predictions: Predictions) -> None:
        for doc, (reading, logits) in zip(docs, predictions, strict=True):
            verdicts = {
                index: judge(reading.items[index], own, self.labels, self.cfg["temperature"])
                for index, own in logits.items()
            }
            scores: dict[str, dict[str, float]] = {}
            if ASPECTS in doc.spans:
                self._label_aspects(doc, reading, verdicts, scores)
            if self.model.attrs["judges_clauses"]:
                self._label_clauses(doc, reading, verdicts, scores)
            keys.set_scores(doc, scores)

    def _label_aspects(self, doc: Doc, reading: Reading, verdicts: dict[int, Verdicts], scores: dict) -> None:
        group = doc.spans[ASPECTS]
        aspects, opinions = [], []
        for span, span_id, (index, words) in zip(group, _unique_ids(group), reading.places, strict=True):
            item = reading.items[index]
            row = item.aspects.index(words)
            label, scores[span_id] = self._name(verdicts[index].aspects[row])
            aspects.append(Span(doc, span.start, span.end, label, kb_id=span.kb_id, span_id=span_id))
            opinions += [item.sentence.span(*each, span_id=span_id) for each in verdicts[index].opinions[row]]
        set_group(doc, ASPECTS, aspects, **group.attrs)
        if self.model.attrs["finds_opinions"]:
            set_group(doc, keys.OPINIONS, opinions)

    def _label_clauses(self, doc: Doc, reading: Reading, verdicts: dict[int, Verdicts], scores: dict) -> None:
        clauses: list[Span] = []
        requests = []
        for index, own in verdicts.items():
            item = reading.items[index]
            for (start, end), row, is_request in zip(item.clauses, own.clauses, own.requests, strict=True):
                span_id = f"{keys.CLAUSE_ID}{len(clauses)}"
                label, scores[span_id] = self._name(row)
                clauses.append(item.sentence.span(start, end, label, kb_id=label, span_id=span_id))
                if is_request:
                    requests.append(clauses[-1])
        set_group(doc, keys.CLAUSES, clauses)
        if self.model.attrs.get("finds_requests"):
            set_group(doc, keys.REQUESTS, requests)
        else:
            doc.spans.pop(
                keys.REQUESTS, None
            )  # another pipeline's would attach to these clauses by their ids

    def _name(self, scores: np.ndarray) -> tuple[str, dict[str, float]]:
        return self.labels[scores.argmax()], dict(zip(self.labels, scores.tolist(), strict=True))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """The labels are the three polarities, unless the data has labels of its own."""
        docs = {example.reference for example in get_examples()}
        found = {span.label_ for doc in docs for span in doc.spans.get(ASPECTS, [])} - {keys.CONFLICT, ""}
        self.cfg["labels"] = list(POLARITIES) if found <= set(POLARITIES) else sorted(found)
        width = context_width(self.model.get_ref("context"), self.sample_sentence())
        shim_of(self.model.get_ref("head")).create(input_width=width, labels=len(self.labels))
        set_precedents(self.model.get_ref("head"), {})

    def gold_items(self, examples: Sequence[Example]) -> list[PolarityItem]:
        labels = {label: index for index, label in enumerate(self.labels)}
        return [
            item
            for example in examples
            if ASPECTS in example.reference.spans
            for item in add_gold(example, self._read_gold(example).items, labels)
        ]

    def _read_gold(self, example: Example) -> Reading:
        convention = gold_convention(example.reference) or self.convention
        return self._read(example.predicted, gold_spans(example, ASPECTS), convention)

    def label_gold_aspects(self, examples: Iterable[Example]) -> Iterator[Example]:
        """Examples whose predictions are for the gold aspects, each under its corpus's convention."""
        with_aspects = (example for example in examples if example.reference.spans.get(ASPECTS))
        for batch in minibatch(with_aspects, _SCORING_BATCH):
            copies = [Example(example.predicted.copy(), example.reference) for example in batch]
            for copy in copies:
                set_group(copy.predicted, ASPECTS, gold_spans(copy, ASPECTS))
            predictions = self._predict([self._read_gold(copy) for copy in copies])
            self.set_annotations([copy.predicted for copy in copies], predictions)
            yield from copies

    @on_own_device
    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples = list(examples)
        return super().score(examples, given=list(self.label_gold_aspects(examples)), **kwargs)


def _checked(convention: Convention) -> Convention:
    if convention not in CONVENTIONS:
        raise ValueError(f"The convention is {convention!r}, and must be one of: {', '.join(CONVENTIONS)}.")
    return convention


def _unique_ids(spans: Iterable[Span]) -> list[str]:
    """Scores are filed by id. A span keeps the id that it came with, unless another has it too."""
    given = [span.id_ for span in spans]
    uses = Counter(given)
    fresh = (name for number in count() if (name := f"{keys.ASPECT_ID}{number}") not in uses)
    return [
        each if each and uses[each] == 1 and not each.startswith(keys.CLAUSE_ID) else next(fresh)
        for each in given
    ]


def make_polarity(
    nlp: Language, name: str, model: Model, convention: Convention, scorer: Callable | None
) -> PolarityClassifier:
    return PolarityClassifier(nlp.vocab, model, name, convention=convention, scorer=scorer)
