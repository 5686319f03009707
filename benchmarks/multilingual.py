"""A multilingual pipeline's scores in each language: terms and polarity, unseen domains, categories."""

import argparse
from pathlib import Path
from statistics import fmean
from typing import Any

import accuracy
import srsly
from spacy.language import Language
from wasabi import table

from spacy_absa.corpus.prepare.catalog import LANGUAGES
from spacy_absa.corpus.prepare.translations import MABSA_LANGUAGES
from spacy_absa.loading import load_pipeline

_CATEGORIES = "absa_categories"
_GENERAL = "RESTAURANT#GENERAL"
_ALL_LANGUAGES = (*MABSA_LANGUAGES, "it", "ko", "pl")
_PARTS = ("restaurants", "courses", "feedback", "categories")
_KEYS = {"accuracy": "aspect_acc", "F1": "joint_f", "request F1": "request_f"}


def evaluate(nlp: Language, path: Path, *, without: list[str]) -> dict[str, Any]:
    with nlp.select_pipes(disable=without):
        return accuracy.evaluate(nlp, path)


def term_corpora(language: str) -> dict[str, str]:
    """The corpora with terms that this language has, by their part of the benchmark."""
    names = {}
    if language in LANGUAGES:
        names["restaurants"] = "restaurants16" if language == "en" else f"restaurants16_{language}"
    if language in MABSA_LANGUAGES:
        names["courses"] = f"mabsa_courses_{language}"
    if language != "en":
        names["feedback"] = f"feedback_{language}"
    return names


def score_language(
    nlp: Language, language: str, corpus: Path, split: str, parts: list[str]
) -> dict[str, float]:
    scores: dict[str, float] = {}
    for part, name in term_corpora(language).items():
        path = corpus / name / f"{split}.spacy"
        # Not every language has feedback in the dev domains.
        if part in parts and (split == "test" or path.is_file()):
            found = evaluate(nlp, path, without=[_CATEGORIES])
            scores |= {
                f"{part}: {title}": found[key] for title, key in _KEYS.items() if found[key] is not None
            }
    if "categories" in parts and language in LANGUAGES:
        categorizer: Any = nlp.get_pipe(_CATEGORIES)
        for title, source in (("own seeds", language), ("English seeds", "en")):
            categorizer.set_seeds(corpus / f"semeval16_{source}/seeds.json", _GENERAL)
            path = corpus / f"semeval16_{language}/{split}.spacy"
            scores[title] = evaluate(nlp, path, without=["absa_terms", "absa_polarity"])["category_acc"]
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpus", type=Path, help="the folder that `convert` wrote")
    parser.add_argument("output", type=Path, help="a JSON file for the scores")
    parser.add_argument("--gpu-id", type=int, default=-1)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--only", nargs="+", choices=_ALL_LANGUAGES, default=_ALL_LANGUAGES)
    parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
    args = parser.parse_args()
    if not (args.corpus / "mabsa_courses_en").is_dir():
        parser.error(f"{args.corpus} lacks M-ABSA. Run the commands `fetch-translations` and `convert`.")
    nlp = load_pipeline(args.model, args.gpu_id)
    scores = {each: score_language(nlp, each, args.corpus, args.split, args.parts) for each in args.only}
    args.output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(args.output, scores)
    rows = []
    for title in dict.fromkeys(title for own in scores.values() for title in own):
        cells = [own.get(title) for own in scores.values()]
        cells.append(fmean(each for each in cells if each is not None))
        rows.append([title, *("" if each is None else f"{100 * each:.1f}" for each in cells)])
    print(table(rows, header=["", *scores, "mean"]))


if __name__ == "__main__":
    main()
