"""Domains that no shipped pipeline was trained on, each as texts to correct and texts to score on."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc, DocBin

from spacy_absa.categories.seeds import GENERAL, read_seeds
from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.formats import feedback
from spacy_absa.corpus.prepare.catalog import OPOSUM_DOMAINS
from spacy_absa.corpus.prepare.domains import FEEDBACK_SPLITS
from spacy_absa.structure.sentences import split_sentences
from spacy_absa.tuning.texts import Label, LabelledText

FEEDBACK = Path(__file__).parents[2] / "assets" / "feedback"

# The corpora's labels as the default pipeline's categories. Any other label keeps its name.
_OPOSUM = {"None": GENERAL}
_BOOTS = _OPOSUM | {
    "Color": "appearance",
    "Look": "appearance",
    "Durability": "quality",
    "Materials": "quality",
    "Weather_resistance": "performance",
    **{name: name.lower() for name in ("Comfort", "Price", "Size")},
}
_RESTAURANT = {
    "RESTAURANT#GENERAL": GENERAL,
    "RESTAURANT#MISCELLANEOUS": GENERAL,
    **{f"{name}#GENERAL": name.lower() for name in ("AMBIENCE", "LOCATION", "SERVICE")},
    **{f"{name}#PRICES": "price" for name in ("RESTAURANT", "FOOD", "DRINKS")},
    **{f"{name}#{kind}": "food" for name in ("FOOD", "DRINKS") for kind in ("QUALITY", "STYLE_OPTIONS")},
}

_BLANK = spacy.blank("en")


@dataclass(frozen=True)
class Domain:
    name: str
    seeds: Mapping[str, Any] | None  # None for the pipeline's own categories
    corrected: list[Doc]
    scored: list[Doc]


def domain_names(split: str) -> list[str]:
    return [
        *OPOSUM_DOMAINS,
        "boots_default",
        *(name for name, own in FEEDBACK_SPLITS.items() if own == split),
    ]


def read_domain(corpus: Path, name: str, split: str, sentences: int) -> Domain:
    """With the split "dev", no test text is read."""
    if name in FEEDBACK_SPLITS:
        path = FEEDBACK / f"{name}.txt"
        reviews = [make_doc(_BLANK, item) for item in feedback.read_feedback(path).items]
        return Domain(name, feedback.read_seeds(path), *_divide(reviews, sentences))
    is_default = name == "boots_default"
    folder, names = corpus / f"oposum_{name.removesuffix('_default')}", _BOOTS if is_default else _OPOSUM
    seeds = {names.get(label, label): words for label, words in read_seeds(folder / "seeds.json").items()}
    corrected, scored = _divide(list(_with_one_category(folder / "dev.spacy", names)), sentences)
    if split == "test":
        scored = list(_with_one_category(folder / "test.spacy", names))
    return Domain(name, None if is_default else seeds, corrected, scored)


def restaurant_polarity(corpus: Path, split: str) -> list[Doc]:
    return _read_docs(corpus / "restaurants" / f"{split}.spacy")


def restaurant_categories(corpus: Path, split: str) -> list[Doc]:
    return list(_with_one_category(corpus / "semeval16_en" / f"{split}.spacy", _RESTAURANT))


def _read_docs(path: Path) -> list[Doc]:
    return list(DocBin().from_disk(path).get_docs(_BLANK.vocab))


def _with_one_category(path: Path, names: Mapping[str, str]) -> Iterator[Doc]:
    for doc in _read_docs(path):
        labels = {names.get(label, label) for label, value in doc.cats.items() if value}
        if len(labels) == 1 and (text := doc.text.strip()):
            clause = (0, len(text)), Label(category=labels.pop())
            yield LabelledText(text, clauses=[clause]).to_doc(_BLANK, "some")


def _divide(docs: Sequence[Doc], sentences: int) -> tuple[list[Doc], list[Doc]]:
    """Texts at random until they hold that many sentences, and the others."""
    rest, taken = random.Random(0).sample(list(docs), len(docs)), []
    while rest and sentences > 0:
        taken.append(rest.pop())
        sentences -= len(split_sentences(taken[-1]))
    texts = {doc.text for doc in taken}
    return taken, [doc for doc in rest if doc.text not in texts]
