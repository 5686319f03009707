"""A pipeline's scores on each test set: those of `spacy evaluate`, with the pipeline loaded once."""

import argparse
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.training import Corpus
from wasabi import table

from spacy_absa.errors import AbsaError
from spacy_absa.loading import load_pipeline

_GIVEN = ("aspect_acc", "aspect_macro_f")
_RAW = ("term_f", "joint_f")
_MANY_DOMAINS = ("memd_clothing", "memd_hotel", "oats_courses")
SHOWN = {
    "restaurants": (*_GIVEN, *_RAW, "triplet_f", "aspect_ece"),
    "laptops": (*_GIVEN, *_RAW, "triplet_f", "aspect_ece"),
    "mams": (*_GIVEN, "aspect_ece"),
    "arts_restaurants": ("aspect_robustness",),
    "arts_laptops": ("aspect_robustness",),
    "restaurants16": ("clause_acc",),
    "amazon_home": ("aspect_acc", "joint_f", "clause_acc"),
    "amazon_beauty": ("aspect_acc", "joint_f", "clause_acc"),
    **dict.fromkeys(_MANY_DOMAINS, ("aspect_acc", "joint_f", "clause_acc")),
    "feedback": (*_GIVEN, *_RAW, "clause_acc", "request_f"),
    "twitter": _GIVEN,
    "ewt": ("dep_uas", "dep_las"),
    "mctb_reviews": ("bracket_f",),
}


def evaluate(nlp: Language, path: Path) -> dict[str, Any]:
    """In one batch, so that the scorer finds the encoder's vectors when it labels the gold aspects."""
    examples = list(Corpus(path)(nlp))
    return nlp.evaluate(examples, batch_size=max(len(examples), 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpus", type=Path, help="the folder that `convert` wrote")
    parser.add_argument("output", type=Path, help="a JSON file for all the scores")
    parser.add_argument("--gpu-id", type=int, default=-1)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--only", nargs="+", choices=SHOWN, default=list(SHOWN), help="the corpora to score")
    args = parser.parse_args()
    paths = {name: args.corpus / name / f"{args.split}.spacy" for name in args.only}
    if missing := [path for path in paths.values() if not path.is_file()]:
        parser.error(f"{missing[0]} is missing. Run `spacy project run convert` first.")
    try:
        nlp = load_pipeline(args.model, args.gpu_id)
    except AbsaError as error:
        parser.error(str(error))
    nlp.select_pipes(disable=[name for name in nlp.pipe_names if name == "absa_categories"])
    scores = {name: evaluate(nlp, path) for name, path in paths.items()}
    args.output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(args.output, scores)
    shown = ((name, key, scores[name].get(key)) for name in scores for key in SHOWN[name])
    print(table([(name, key, "-" if value is None else f"{100 * value:.1f}") for name, key, value in shown]))


if __name__ == "__main__":
    main()
