"""A pipeline of word lists that writes the real annotations, so that tests know each right answer.

Words and environment variables make it fail on cue, in whichever process it runs.
"""

import json
import os
import signal
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Span

from spacy_absa import annotations

SEEDS = {
    "build": ["lid", "lids", "handle", "zip", "zips", "fabric", "colour", "color", "design"],
    "power": ["battery", "batteries", "batery"],
    "shipping": ["delivery", "courier", "packaging"],
    "cost": ["price"],
    "audio": ["sound", "microphone"],
}
WORDS = {
    "positive": "good great sturdy fast excellent lovely fair clear comfortable okay",
    "negative": "bad awful flimsy slow late terrible poor weak broke stiff loose",
}
POLARITIES = {word: label for label, words in WORDS.items() for word in words.split()}
UNSURE = "okay"  # scores 0.5, and every other word 0.9


class Toy:
    general = "general"

    def __init__(self):
        self.set_seeds(SEEDS)

    def set_seeds(self, seeds, general=None):
        self.categories = {word: name for name, words in seeds.items() for word in words}

    def __call__(self, doc):
        if "EXPLODE" in doc.text or "TOY_BROKEN" in os.environ:
            raise RuntimeError("it exploded")
        if "FATAL" in doc.text and "TOY_KILL" in os.environ:
            os.kill(int(os.environ["TOY_KILL"]) or os.getpid(), signal.SIGKILL)
        aspects, opinions, categories, requests, scores, relevance = [], [], [], [], {}, {}
        cuts = [token.i for token in doc if token.lower_ in {".", ",", "and", "but"}]
        for start, end in zip([0, *(cut + 1 for cut in cuts)], [*cuts, len(doc)], strict=True):
            judging = [token for token in doc[start:end] if token.lower_ in POLARITIES]
            polarity = POLARITIES[judging[0].lower_] if judging else "neutral"
            score = 0.5 if judging and judging[0].lower_ == UNSURE else 0.9
            probabilities = dict.fromkeys(annotations.POLARITIES, (1 - score) / 2) | {polarity: score}
            terms = {
                each.i: self.categories[each.lower_]
                for each in doc[start:end]
                if each.lower_ in self.categories
            }
            for at, category in terms.items():
                key = f"{annotations.ASPECT_ID}{at}"
                aspects.append(Span(doc, at, at + 1, polarity, kb_id=category, span_id=key))
                opinions += [Span(doc, each.i, each.i + 1, span_id=key) for each in judging]
                scores[key] = probabilities
            key = f"{annotations.CLAUSE_ID}{start}"
            scores[key] = probabilities
            names = dict.fromkeys(terms.values()) or [self.general] * bool(judging)
            categories += [Span(doc, start, end, name, kb_id=polarity, span_id=key) for name in names]
            relevance[key] = 0.75
            if any(token.lower_ == "please" for token in doc[start:end]):
                requests.append(Span(doc, start, end, span_id=key))
        annotations.set_group(doc, annotations.ASPECTS, aspects, predicted=True)
        annotations.set_group(doc, annotations.OPINIONS, opinions)
        annotations.set_group(doc, annotations.CATEGORIES, categories, relevance=relevance)
        annotations.set_group(doc, annotations.REQUESTS, requests)
        annotations.set_scores(doc, scores)
        return doc

    def to_disk(self, path, exclude=()):
        Path(path).write_text(json.dumps(self.categories))

    def from_disk(self, path, exclude=()):
        self.categories = json.loads(Path(path).read_text())
        if "TOY_LOADS" in os.environ:
            with Path(os.environ["TOY_LOADS"]).open("a") as log:
                print(os.getpid(), file=log)
        return self


@Language.factory("toy_absa")
def make_toy(nlp, name):
    return Toy()


def build(language="xx"):
    nlp = spacy.blank(language)  # English's tokenizer takes several times as long to load
    nlp.add_pipe("toy_absa", name="absa_categories")
    return nlp


def english():
    return build("en")
