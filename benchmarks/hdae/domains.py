"""Labelled texts of many domains, read once by the pipeline and then kept on disk as vectors."""

import hashlib
import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_absa.annotations import ASPECTS
from spacy_absa.categories.adaptation import find_categorizer
from spacy_absa.categories.model import encode
from spacy_absa.categories.seeds import GENERAL
from spacy_absa.categories.segments import as_segments, find_clauses
from spacy_absa.corpus.formats import feedback, oposum, semeval16
from spacy_absa.corpus.formats.memd import read_memd_categories
from spacy_absa.corpus.formats.oats import read_oats_categories
from spacy_absa.corpus.items import AspectItem, CategoryItem
from spacy_absa.corpus.prepare.catalog import LANGUAGES, OPOSUM_DOMAINS
from spacy_absa.corpus.prepare.domains import FEEDBACK_SPLITS, split_reviews
from spacy_absa.corpus.splits import fixed_share
from spacy_absa.files import replacing
from spacy_absa.structure.scripts import ANY_LANGUAGE
from spacy_absa.structure.sentences import split_sentences

from .schemes import SCHEMES

FEEDBACK = Path(__file__).parents[2] / "assets" / "feedback"
# Texts of each source. More domains teach more than more text of one does.
_SIZES = {"train": 1200, "dev": 300, "test": 400}
_FEEDBACK_CLAUSES = 260
_LONGEST_TRAINED = 150  # characters: a longer sentence is less like the clauses that are scored
_FOREIGN = [language for language in LANGUAGES if language != "en"]
_BATCH = 64
_NOT_READING = ["absa_polarity", "absa_categories"]
_CLAUSE = re.compile(r"(?:(?:and|but|or) )?(.+?)[\s.,;:!?]*", re.DOTALL | re.IGNORECASE)


class Clause(NamedTuple):
    words: list[str]
    vectors: np.ndarray  # (words, width)
    terms: list[tuple[int, int]]  # the word ranges of those that the pipeline found


class Text(NamedTuple):
    """One to train on is a single clause, without terms. One to score has the pipeline's clauses."""

    clauses: list[Clause]
    gold: list[str]


@dataclass(frozen=True, eq=False)
class Domain:
    name: str
    seeds: Mapping[str, Any]
    texts: list[Text]
    general: str = GENERAL


class Domains:
    """What is kept is filed under the weights that read it, and a feedback domain's under its text too."""

    def __init__(self, nlp: Language, assets: Path, cache: Path, *, most: int | None = None) -> None:
        """`most` limits the texts of each domain, for a trial."""
        self._nlp, self._assets, self._most = nlp, assets, most
        self._is_multilingual = nlp.lang == ANY_LANGUAGE
        self.folder = cache / _reading_key(nlp)

    def public(self, split: str) -> list[Domain]:
        """MEMD, OATS and SemEval-16, in the broad categories of their schemes."""
        domains = [
            Domain(name, scheme.seeds, self._kept(f"{name}.{split}", self._public_texts(name, split)))
            for name, scheme in SCHEMES.items()
        ]
        for language in _FOREIGN if self._is_multilingual and split == "train" else ():
            texts = self._public_texts("restaurants", split, language)
            kept = self._kept(f"restaurants_{language}.{split}", texts)
            domains.append(Domain("restaurants", SCHEMES["restaurants"].seeds, kept))
        return domains

    def feedback(self, split: str) -> list[Domain]:
        return [
            Domain(
                path.stem,
                feedback.read_seeds(path),
                [
                    text
                    for language, own in self._in_each_language(path)
                    for text in self._feedback(own, language)
                ],
            )
            for path in sorted(FEEDBACK.glob("*.txt"))
            if FEEDBACK_SPLITS.get(path.stem, "train") == split
        ]

    def oposum(self, split: str) -> list[Domain]:
        domains = []
        for name in OPOSUM_DOMAINS:
            path = self._assets / f"oposum/{name}-{'tst' if split == 'test' else split}.asp"
            seeds = oposum.read_seeds(path.parent / f"seeds/{name}.30-weights.txt", oposum.read_labels(path))
            items = oposum.read_segments(path).items
            texts = self._parsed(items if split == "test" else _sample(items, _SIZES[split]))
            domains.append(Domain(name, seeds, self._kept(f"oposum_{name}.{split}", texts), "None"))
        return domains

    def _kept(self, name: str, texts: Iterator[Text]) -> list[Text]:
        if self._most is not None:
            return list(islice(texts, self._most))
        path = self.folder / f"{name}.msgpack"
        if not path.exists():
            with replacing(path) as draft:
                srsly.write_msgpack(draft, list(texts))
        stored: Any = srsly.read_msgpack(path)
        return [Text([Clause(*each) for each in clauses], gold) for clauses, gold in stored]

    def _in_each_language(self, english: Path) -> Iterator[tuple[str, Path]]:
        yield "en", english
        if self._is_multilingual:
            yield from (
                (each.parent.name, each) for each in sorted(FEEDBACK.glob(f"languages/*/{english.name}"))
            )

    def _feedback(self, path: Path, language: str) -> list[Text]:
        name = f"feedback_{path.stem}.{key_of(path.read_bytes())}"
        return self._kept(name, self._feedback_texts(path, language))

    def _public_texts(self, name: str, split: str, language: str = "en") -> Iterator[Text]:
        sources = list(_sources(self._assets, name, split, language))
        items = []
        for source in sources:
            if split == "train":
                source = [each for each in source if len(each.text) <= _LONGEST_TRAINED]
            for each in _sample(source, _SIZES[split] // (1 if split == "train" else len(sources))):
                cats = {SCHEMES[name].broad(label): 1.0 for label, value in each.cats.items() if value}
                items += [CategoryItem(text=each.text, cats=cats)] * bool(cats)
        if split != "train":
            yield from self._parsed(items)
            return
        yield from self._marked([(each.text, [(0, len(each.text), list(each.cats))]) for each in items])

    def _feedback_texts(self, path: Path, language: str) -> Iterator[Text]:
        reviews: list[AspectItem] = feedback.read_feedback(path, language).items
        marked, count = [], 0
        for review in _sample(reviews, len(reviews)):
            clauses: list[Any] = [(*each.offsets, [each.category]) for each in review.clauses or ()]
            marked.append((review.text, clauses))
            if (count := count + len(clauses)) >= _FEEDBACK_CLAUSES:
                break
        yield from self._marked(marked)

    def _marked(self, texts: Iterable[tuple[str, list[tuple[int, int, list[str]]]]]) -> Iterator[Text]:
        """The labelled stretches, without the parser, which would take as long as the encoder."""
        for batch in minibatch(texts, _BATCH):
            found = []
            for text, stretches in batch:
                doc = self._nlp.make_doc(text)
                spans = [_trimmed(doc, start, end) for start, end, _ in stretches]
                for segment, (*_, gold) in zip(
                    as_segments(spans, split_sentences(doc)), stretches, strict=True
                ):
                    found += [(segment, gold)] if segment else []
            vectors = encode(find_categorizer(self._nlp).model, [segment for segment, _ in found])
            for (segment, gold), own in zip(found, vectors, strict=True):
                yield Text([Clause(segment.words, own.astype(np.float16), [])], gold)

    def _parsed(self, items: Sequence[CategoryItem]) -> Iterator[Text]:
        nlp = self._nlp
        for batch in minibatch(items, _BATCH):
            docs = list(nlp.pipe([each.text for each in batch], disable=_NOT_READING))
            found = []
            for doc in docs:
                sentences = split_sentences(doc)
                found.append([each for each in as_segments(find_clauses(doc, sentences), sentences) if each])
            vectors = iter(encode(find_categorizer(nlp).model, [each for own in found for each in own]))
            for item, doc, segments in zip(batch, docs, found, strict=True):
                clauses = [
                    Clause(each.words, next(vectors).astype(np.float16), each.ranges(doc.spans[ASPECTS]))
                    for each in segments
                ]
                if gold := [name for name, value in item.cats.items() if value]:
                    yield Text(clauses, gold)


def key_of(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def _reading_key(nlp: Language) -> str:
    """Of the components that give the vectors, the clauses and the terms."""
    settings = nlp.config.interpolate()["components"]
    readers: list[tuple[str, Any]] = [each for each in nlp.pipeline if each[0] not in _NOT_READING]
    return key_of(
        *(repr(settings[name]).encode() + pipe.to_bytes(exclude=["vocab"]) for name, pipe in readers)
    )


def _sources(assets: Path, name: str, split: str, language: str) -> Iterator[list[CategoryItem]]:
    if language != "en":
        train = semeval16.read_categories(assets / f"semeval16/restaurants_{language}_train.xml")
        train.take_texts(fixed_share(train.keys(), 10))  # its dev set
        yield train.items
        return
    memd = {"hotels": "hotel", "laptops": "laptop", "restaurants": "restaurant", "clothing": "clothing"}
    oats = {"hotels": "hotels", "courses": "courses", "groceries": "food"}
    if name in memd:
        yield read_memd_categories(assets / f"memd/{memd[name]}_{split}.json").items
    if name in oats:
        reviews = read_oats_categories(assets / f"oats/{oats[name]}.xml")
        own = split_reviews(set(reviews))[split]
        yield [item for review in reviews if review in own for item in reviews[review].items]
    if name == "restaurants" and split == "train":
        yield semeval16.read_categories(assets / "semeval16/restaurants_en_train.xml").items


def _trimmed(doc: Doc, start: int, end: int) -> Any:
    """Without the conjunction and the stop, as the pipeline's clauses are."""
    match = _CLAUSE.fullmatch(doc.text, start, end)
    return doc.char_span(*(match.span(1) if match else (start, end)), alignment_mode="expand")


def _sample(items: Sequence[Any], count: int) -> list[Any]:
    return random.Random(0).sample(list(items), min(count, len(items)))
