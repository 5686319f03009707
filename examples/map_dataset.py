"""Add the aspects of each review to a Hugging Face dataset. Needs `pip install datasets`."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import pandas as pd
import spacy
from datasets import Dataset, Features, List, Value
from spacy.language import Language

from spacy_absa.analysis import to_record

ASPECT = {
    "text": Value("string"),
    "start": Value("int32"),
    "end": Value("int32"),
    "polarity": Value("string"),
    "score": Value("float64"),
    "category": Value("string"),
    "opinions": List(Value("string")),
}


def add_aspects(reviews: Dataset, column: str, nlp: Language, batch_size: int = 256) -> Dataset:
    def analyze(texts: list[str | None]) -> dict[str, Any]:
        return {"aspects": [to_record(doc)["aspects"] for doc in nlp.pipe(text or "" for text in texts)]}

    return reviews.map(
        analyze,
        input_columns=column,
        batched=True,
        batch_size=batch_size,
        # Otherwise the types are taken from the first batch, which may have no aspect.
        features=Features({**reviews.features, "aspects": List(ASPECT)}),
        # Otherwise the whole pipeline is pickled, to name the cached result.
        new_fingerprint=uuid4().hex,
    )


if __name__ == "__main__":
    reviews = Dataset.from_pandas(pd.read_csv(Path(__file__).with_name("reviews.csv"), dtype=str))
    for row in add_aspects(reviews, "review", spacy.load("absa_bisyn")).take(3):
        print(row["review"], [(each["text"], each["polarity"]) for each in row["aspects"]])
