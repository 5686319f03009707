"""What each ingredient of the feedback training adds, on people's reviews and on our own text.

Every run starts from `paths.base`, takes as many steps, and has one ingredient more than the run before.
None has a teacher. Other options override the config, as they do for `spacy train`.
"""

import argparse
from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
from accuracy import evaluate
from spacy.cli._util import parse_config_overrides
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import dict_to_dot
from thinc.api import Config

from spacy_absa.loading import load_pipeline

OWN, PUBLIC, READING = "the feedback corpus", "MEMD and OATS", "context, raw pieces and the wide view"
INGREDIENTS = [OWN, PUBLIC, READING]
SEEN, UNSEEN = ("restaurants", "laptops"), ("amazon_beauty", "oats_courses")
COLUMNS = {
    "SemEval-14: accuracy": (SEEN, "aspect_acc"),
    "SemEval-14: F1": (SEEN, "joint_f"),
    "unseen domains: accuracy": (UNSEEN, "aspect_acc"),
    "unseen domains: F1": (UNSEEN, "joint_f"),
    "our own text: accuracy": (["feedback"], "aspect_acc"),
    "our own text: hard wording": (["feedback"], "aspect_acc_per_kind.hard"),
}
PLAIN_READING = {
    "components.absa_encoder.model.raw_pieces": False,
    "components.absa_encoder.model.neighbours": False,
    "components.absa_polarity.model.view": "none",
}


def configure(path: Path, overrides: dict[str, Any], ingredients: list[str]) -> Config:
    reading = {} if READING in ingredients else PLAIN_READING
    config = spacy.util.load_config(path, overrides=overrides | reading, interpolate=True)
    mix = config["corpora"]["train"]
    mix["taught"] = None
    public = [name for name in mix["passes"] if name.startswith(("memd", "oats"))]
    if not public:
        raise SystemExit(f"{path} trains on neither MEMD nor OATS, so what they add cannot be measured.")
    if PUBLIC not in ingredients:
        mix["passes"] = {name: n for name, n in mix["passes"].items() if name not in public}
    config["corpora"]["dev"]["limits"] = {"restaurants": 1}  # the last step is scored, so nothing is chosen
    return config


def row(name: str, nlp: Language, corpus: Path) -> list[str]:
    sets = {each for names, _ in COLUMNS.values() for each in names}
    scores = {each: dict_to_dot(evaluate(nlp, corpus / each / "test.spacy")) for each in sets}
    means = (fmean(scores[each][key] for each in names) for names, key in COLUMNS.values())
    cells = [name, *(f"{100 * each:.1f}" for each in means)]
    print(*cells, sep=" | ")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("config", type=Path)
    parser.add_argument("table", type=Path, help="the Markdown file to write")
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--gpu-id", type=int, default=-1)
    args, rest = parser.parse_known_args()
    overrides = {"training.max_steps": args.steps} | parse_config_overrides(rest)
    paths = configure(args.config, overrides, INGREDIENTS)["paths"]
    rows = [row("at the start", load_pipeline(paths["base"], args.gpu_id), Path(paths["corpus"]))]
    for count, name in enumerate(INGREDIENTS, 1):
        nlp = init_nlp(configure(args.config, overrides, INGREDIENTS[:count]), use_gpu=args.gpu_id)
        train(nlp, use_gpu=args.gpu_id)
        rows.append(row(f"+ {name}", nlp, Path(paths["corpus"])))
    lines = [["", *COLUMNS], ["---"] * (1 + len(COLUMNS)), *rows]
    args.table.parent.mkdir(parents=True, exist_ok=True)
    args.table.write_text("".join(f"| {' | '.join(each)} |\n" for each in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
