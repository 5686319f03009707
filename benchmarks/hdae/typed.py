"""Broad categories with five typed words each, as a user would begin.

The seeds were written before anything was scored. The sentences beside this file are model-written and
model-labelled. Settings are chosen on airlines and courses, and hotels is the test.
"""

import csv
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

AIRLINES = {
    "seat": ["legroom", "recline", "cramped", "comfortable", "aisle"],
    "crew": ["staff", "attendant", "pilot", "friendly", "rude"],
    "food": ["meal", "snack", "drinks", "tasty", "menu"],
    "punctuality": ["delay", "late", "on time", "cancelled", "schedule"],
    "baggage": ["luggage", "bag", "suitcase", "lost", "carry-on"],
    "price": ["fare", "expensive", "cheap", "value", "fee"],
}
COURSES = {
    "instructor": ["teacher", "professor", "explains", "engaging", "lecturer"],
    "content": ["material", "topics", "lessons", "curriculum", "outdated"],
    "assignments": ["homework", "quiz", "exercises", "exam", "grading"],
    "platform": ["website", "video", "app", "login", "bugs"],
    "support": ["help", "forum", "reply", "mentor", "questions"],
    "price": ["cost", "expensive", "cheap", "value", "money"],
}
HOTELS = {
    "room": ["bed", "bathroom", "shower", "spacious", "furniture"],
    "cleanliness": ["clean", "dirty", "stains", "dust", "smell"],
    "service": ["staff", "reception", "friendly", "rude", "helpful"],
    "location": ["central", "walk", "station", "beach", "area"],
    "food": ["breakfast", "restaurant", "dinner", "coffee", "tasty"],
    "price": ["expensive", "cheap", "value", "cost", "money"],
}
RESTAURANTS = {
    "food": ["food", "dish", "taste", "menu", "portion"],
    "drinks": ["wine", "beer", "cocktail", "drinks", "coffee"],
    "service": ["service", "staff", "waiter", "friendly", "rude"],
    "price": ["price", "expensive", "cheap", "value", "bill"],
    "ambience": ["atmosphere", "decor", "music", "cozy", "noisy"],
    "location": ["location", "view", "neighborhood", "street", "parking"],
}


def written_examples(nlp: Language, domain: str) -> list[Example]:
    with Path(__file__).with_name(f"{domain}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [_example(nlp, row["text"], row["categories"].split()) for row in rows]


def broadened(nlp: Language, examples: list[Example]) -> list[Example]:
    """SemEval-16's twelve categories as the six of RESTAURANTS and the general one."""
    return [
        _example(nlp, each.text, [_broad(name) for name, value in each.reference.cats.items() if value])
        for each in examples
    ]


def _broad(name: str) -> str:
    entity, attribute = name.lower().split("#")
    return "price" if attribute == "prices" else "general" if entity == "restaurant" else entity


def _example(nlp: Language, text: str, categories: list[str]) -> Example:
    return Example.from_dict(nlp.make_doc(text), {"cats": dict.fromkeys(categories, 1.0)})
