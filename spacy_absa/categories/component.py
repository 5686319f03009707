"""`absa_categories`: sorts clauses and aspects into the user's categories."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations import ASPECTS, CATEGORIES, has_given_aspects, set_group
from ..layers.precedents import precedents_of
from ..layers.stage import Stage, on_own_device, regroup
from ..structure.sentences import MAX_WORDS, Sentence, split_sentences
from . import scorer as _registers_the_scorer  # noqa: F401
from .matching import SeedMatcher
from .model import CategoryItem, encode, encode_seeds, has_prior, plant, project
from .seeds import GENERAL, Seeds, check_seeds, is_packaged_general, read_seeds, with_general
from .segments import Segment, as_segments, find_clauses

# An aspect names something, so it is less often general than a clause is. In logits.
_ASPECT_PENALTY = 3.0
# Likewise, these are added to the general category in a clause with a term, and in one without.
_WITH_TERM, _WITHOUT_TERM = -1.5, 1.0
_PLAIN_NAME = re.compile(r"[^\W\d_]{2,}(?:[ _/&,-]+[^\W\d_]{2,})*")


class Prediction(NamedTuple):
    clauses: list[Span]
    clause_scores: np.ndarray  # probabilities (clauses, categories)
    aspect_categories: list[int]


class Categorizer(Stage):
    """`absa_categories`: sorts clauses and aspects into categories that seed words define."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        tokenizer: Callable[[str], Doc],
        name_weight: float,
        scorer: Callable | None,
    ) -> None:
        if not name_weight >= 0:
            raise ValueError(f"The name_weight of {name} is {name_weight}, and must be 0 or more.")
        super().__init__(vocab, model, name, scorer=scorer)
        self.tokenizer = tokenizer
        self.name_weight = name_weight
        self._matcher: tuple[list, SeedMatcher] | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg.get("seeds", ()))

    @property
    def label_data(self) -> None:
        """`spacy init labels` has nothing to write: the labels come with the seeds."""

    @property
    def seeds(self) -> Seeds:
        """A copy of the seeds in use, the general category's included."""
        return {name: dict(words) for name, words in self.cfg.get("seeds", {}).items()}

    @property
    def general(self) -> str | None:
        """The category for text about nothing in particular."""
        return self.cfg.get("general")

    @property
    def has_corrections(self) -> bool:
        """Whether `finetune` has taught these categories, which new seeds would undo."""
        return bool(precedents_of(self.model.get_ref("head")))  # empty lists, if a new name was enough

    @on_own_device
    def set_seeds(self, seeds: Mapping[str, Any] | str | Path, general: str | None = None) -> None:
        """Replace the categories, and with them anything that training has learnt about the earlier ones.

        `seeds` maps each category to a list of words or phrases, or to `{word: weight}`. It may also be a
        seed file or the name of a packaged set.
        """
        given = read_seeds(seeds) if isinstance(seeds, str | Path) else check_seeds(seeds)
        checked, general = with_general(given, general)
        planted = [
            words if name == general else self.with_name(name, words) for name, words in checked.items()
        ]
        phrases = [self.as_sentence(word) for words in planted for word in words]
        if not self.labels:
            self.model.get_ref("encoder").initialize(X=[self.sample_sentence()])
        vectors = encode_seeds(self.model, phrases)
        for name, words, known in zip(checked, planted, regroup(map(np.any, vectors), planted), strict=True):
            _check_known(name, dict(zip(words, known, strict=True)), given.get(name, {}))
        weights = [list(words.values()) for words in planted]
        plant(
            self.model, vectors, weights, list(checked).index(general), is_packaged_general(checked[general])
        )
        self.cfg.update(seeds=checked, general=general, phrases=[phrase.words for phrase in phrases])

    @contextmanager
    def trying(self, seeds: Mapping[str, Any]) -> Iterator[None]:
        """Use these seeds within the block, and then the earlier ones with all that they had learnt."""
        head = self.model.get_ref("head")
        weights, cfg = head.to_bytes(), dict(self.cfg)
        self.set_seeds(seeds)
        try:
            yield
        finally:
            head.from_bytes(weights)
            self.cfg = cfg

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        seeds: Any = GENERAL,
        general: str | None = None,
    ) -> None:
        """`seeds` and `general` are those of `set_seeds`."""
        self.set_seeds(seeds, general)

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        docs = list(docs)
        clauses, segments = [], []
        for doc in docs:
            sentences = split_sentences(doc)
            clauses.append(find_clauses(doc, sentences))
            segments.append(list(as_segments([*clauses[-1], *doc.spans.get(ASPECTS, [])], sentences)))
        found = iter(self.model.predict(self.items([each for own in segments for each in own if each])))
        is_general = np.array(self.labels) == self.general
        wordless = np.where(is_general, 0.0, -np.inf)
        predictions = []
        for doc, own_clauses, own in zip(docs, clauses, segments, strict=True):
            scores = np.array([next(found) if each else wordless for each in own]).reshape(-1, len(wordless))
            clause_scores, aspect_scores = np.split(scores, [len(own_clauses)])
            clause_scores = self.weigh_terms(clause_scores, _holds_term(doc, own_clauses))
            aspect_scores = aspect_scores - _ASPECT_PENALTY * is_general
            aspects = _choose_for_aspects(doc, own_clauses, clause_scores, aspect_scores)
            predictions.append(Prediction(own_clauses, np.exp(clause_scores), aspects))
        return predictions

    def weigh_terms(self, scores: np.ndarray, holds_term: np.ndarray | None) -> np.ndarray:
        """The clauses' log-probabilities, given which hold a term. A prior reads that from the words."""
        if holds_term is not None and not has_prior(self.model):
            evidence = np.where(holds_term, _WITH_TERM, _WITHOUT_TERM)
            scores = scores + evidence[:, None] * (np.array(self.labels) == self.general)
        scores = scores.astype(np.float64)
        return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        labels = self.labels
        for doc, (clauses, scores, aspects) in zip(docs, predictions, strict=True):
            self._set_cats(doc, scores)
            mentions = (
                Span(doc, clause.start, clause.end, labels[best], kb_id=clause.kb_id, span_id=clause.id)
                for clause, best in zip(clauses, scores.argmax(axis=1), strict=True)
            )
            relevance = {each.id_: float(own.max()) for each, own in zip(clauses, scores, strict=True)}
            set_group(
                doc, CATEGORIES, mentions, labels=list(labels), general=self.general, relevance=relevance
            )
            for index, best in enumerate(aspects):
                aspect = doc.spans[ASPECTS][index]  # a copy
                aspect.kb_id_ = labels[best]
                doc.spans[ASPECTS][index] = aspect

    def items(self, segments: Sequence[Segment]) -> list[CategoryItem]:
        """The model's input: each segment's word vectors and the seeds that it holds."""
        matcher = self.matcher
        pairs = zip(segments, project(self.model, encode(self.model, segments)), strict=True)
        return [CategoryItem(vectors, matcher(segment.words)) for segment, vectors in pairs]

    def clause_segments(self, doc: Doc) -> list[Segment]:
        sentences = split_sentences(doc)
        return [each for each in as_segments(find_clauses(doc, sentences), sentences) if each]

    def gold_items(self, examples: Sequence[Example]) -> list[CategoryItem]:
        """HDAE learns from the text alone: no gold category is read."""
        return self.items([each for example in examples for each in self.clause_segments(example.predicted)])

    @property
    def matcher(self) -> SeedMatcher:
        if "phrases" not in self.cfg:
            raise ValueError(f"{self.name} has no categories yet. Call its set_seeds(), or nlp.initialize().")
        phrases = self.cfg["phrases"]
        if self._matcher is None or self._matcher[0] is not phrases:  # loading replaces them too
            self._matcher = phrases, SeedMatcher(phrases, self.vocab.lang)
        return self._matcher[1]

    def with_name(self, name: str, words: dict[str, float]) -> dict[str, float]:
        """A category's name is often its best seed, unless it is a code such as FOOD#PRICES or Q3."""
        if not self.name_weight or not _PLAIN_NAME.fullmatch(name):
            return words
        phrase = name.replace("_", " ").lower()
        phrase = next((word for word in words if word.lower() == phrase), phrase)
        return words | {phrase: max(words.get(phrase, 0.0), self.name_weight * max(words.values()))}

    def as_sentence(self, seed: str) -> Sentence:
        doc = self.tokenizer(seed)
        return Sentence(doc, np.arange(min(len(doc), MAX_WORDS)))

    def _set_cats(self, doc: Doc, scores: np.ndarray) -> None:
        if CATEGORIES in doc.spans:
            earlier = doc.spans[CATEGORIES]
            for label in earlier.attrs.get("labels") or {span.label_ for span in earlier}:
                doc.cats.pop(label, None)
        for label, column in zip(self.labels, scores.T, strict=True):
            # A text is about nothing in particular only if all its clauses are.
            doc.cats[label] = float(column.min(initial=1) if label == self.general else column.max(initial=0))


def _check_known(name: str, has_vector: dict[str, bool], given: Mapping[str, float]) -> None:
    if not any(has_vector.values()):
        raise ValueError(f"No seed of the category {name!r} has a word vector. Give it more common words.")
    if unknown := [word for word in given if not has_vector[word]]:
        message = f"These seeds of {name!r} have no word vector, and are only counted: {', '.join(unknown)}."
        warnings.warn(message, stacklevel=3)


def _holds_term(doc: Doc, clauses: Sequence[Span]) -> np.ndarray | None:
    """Only found terms count: those that a user gives may be any selection."""
    if ASPECTS not in doc.spans or has_given_aspects(doc):
        return None
    starts_term = np.zeros(len(doc) + 1, dtype=bool)
    starts_term[[aspect.start for aspect in doc.spans[ASPECTS]]] = True
    return np.array([starts_term[each.start : each.end].any() for each in clauses], dtype=bool)


def _choose_for_aspects(
    doc: Doc, clauses: Sequence[Span], clause_scores: np.ndarray, aspect_scores: np.ndarray
) -> list[int]:
    """An aspect has its clause's category. Where a clause holds several, their own words count as much."""
    owners = np.full(len(doc) + 1, -1)
    for index, clause in enumerate(clauses):
        owners[clause.start : clause.end] = index
    aspects = doc.spans.get(ASPECTS, [])
    homes = [int(owners[aspect.start]) for aspect in aspects]
    inside = [home >= 0 and each.end <= clauses[home].end for each, home in zip(aspects, homes, strict=True)]
    held = Counter(compress(homes, inside))
    chosen = []
    for scores, home, is_inside in zip(aspect_scores, homes, inside, strict=True):
        if home >= 0:
            has_company = held[home] > is_inside
            scores = scores + clause_scores[home] if has_company else clause_scores[home]
        chosen.append(int(scores.argmax()))
    return chosen


def make_categories(
    nlp: Language, name: str, model: Model, name_weight: float, scorer: Callable | None
) -> Categorizer:
    """A category's name is a seed too, `name_weight` times as heavy as its heaviest. 0 leaves it out."""
    return Categorizer(
        nlp.vocab, model, name, tokenizer=nlp.tokenizer, name_weight=name_weight, scorer=scorer
    )
