"""Word vectors with known topics, so that the right category is known too."""

import random

import numpy as np
import spacy

TOPICS = {
    "price": ["cost", "expensive", "cheap", "bargain", "money"],
    "delivery": ["courier", "late", "parcel", "arrived", "shipping"],
    "general": ["love", "recommend", "overall", "again", "thing"],
}
FILLERS = ["the", "a", "was", "it", "very", "quite"]
SEEDS = {"price": ["cost", "expensive"], "delivery": ["courier", "late", "parcel"], "general": ["love"]}
WIDTH = 16


def build(seeds=SEEDS, name_weight=1.0, **settings):
    nlp = spacy.blank("en")
    rng = np.random.default_rng(0)
    for axis, (name, words) in enumerate(TOPICS.items()):
        for word in [name, *words]:
            nlp.vocab.set_vector(word, np.eye(WIDTH)[axis] + rng.normal(0, 0.15, WIDTH))
    for word in FILLERS:
        nlp.vocab.set_vector(word, rng.normal(0, 0.1, WIDTH))
    encoder = {"@architectures": "spacy-absa.StaticVectors.v1"}
    model = {"@architectures": "spacy-absa.HDAE.v1", "encoder": encoder, **settings}
    pipe = nlp.add_pipe("absa_categories", config={"model": model, "name_weight": name_weight})
    if seeds is not None:
        pipe.set_seeds(seeds)
    return nlp


def texts(count):
    rng = random.Random(0)
    names = rng.choices(list(TOPICS), k=count)
    return [" ".join([*rng.sample(FILLERS, 2), *rng.sample(TOPICS[name], 2)]) for name in names]


def best(doc):
    return max(doc.cats, key=doc.cats.get)
