"""A table of the paper's form and its BERT pair baseline, from the folders that `spacy train` wrote.

A corpus's runs are TRAINING/NAME and TRAINING/NAME_pairs. One that is missing is left out, and one that
was stopped early counts as far as it came.
"""

import argparse
import gc
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple, cast

import numpy as np
from spacy.util import load_config, load_meta

from spacy_absa.annotations import ASPECTS, CONFLICT
from spacy_absa.corpus.readers import create_raw_mix
from spacy_absa.errors import AbsaError
from spacy_absa.loading import load_pipeline
from spacy_absa.polarity.component import PolarityClassifier
from spacy_absa.polarity.scorer import paired_aspects, score_polarity

CORPORA = {"rest": "restaurants", "laptop": "laptops", "mams": "mams", "twitter": "twitter"}
HEADER = ("run", "epochs", "result", "best epoch on test", "gain over the pairs")
_HALF_WIDTH = NormalDist().inv_cdf(0.975)  # of a 95% interval, in standard errors


class Run(NamedTuple):
    epochs: float
    result: dict[str, Any]
    best_on_test: dict[str, Any] | None
    tallies: np.ndarray  # (texts, 2): the aspects that it has right, and all of them


def epochs_trained(checkpoint: Path) -> float:
    """A run whose config has no `spacy-absa.NoteStep.v1` is taken to have finished."""
    training = load_config(checkpoint / "config.cfg", interpolate=True)["training"]
    return load_meta(checkpoint / "meta.json").get("step", training["max_steps"]) / training["eval_frequency"]


def score_run(folder: Path, root: Path, corpus: str, gpu_id: int) -> Run:
    """Where training watched the test set, the result is the last epoch. Otherwise it is the best on dev."""
    config = load_config(folder / "model-last/config.cfg", interpolate=True)
    watched_test = config["corpora"]["dev"].get("split") == "test"
    nlp = load_pipeline(str(folder / ("model-last" if watched_test else "model-best")), gpu_id)
    examples = create_raw_mix(root, {corpus: 0}, "test")(nlp)
    parsed = nlp.pipe((each.predicted for each in examples), disable=["absa_terms", "absa_polarity"])
    for example, doc in zip(examples, parsed, strict=True):
        example.predicted = doc
    given = list(cast(PolarityClassifier, nlp.get_pipe("absa_polarity")).label_gold_aspects(examples))
    tallies = [
        (
            sum(gold.label_ == found.label_ for gold, found in paired_aspects([each])),
            sum(gold.label_ != CONFLICT for gold in each.reference.spans[ASPECTS]),
        )
        for each in given
    ]
    return Run(
        epochs_trained(folder / "model-last"),
        score_polarity([], given=given),
        load_meta(folder / "model-best/meta.json")["performance"] if watched_test else None,
        np.array(tallies),
    )


def gain(tallies: np.ndarray, baseline: np.ndarray) -> tuple[float, float]:
    """The difference in accuracy, and half of its 95% interval over texts, whose aspects err together."""
    differences, aspects = tallies[:, 0] - baseline[:, 0], tallies[:, 1]
    mean = differences.sum() / aspects.sum()
    return mean, _HALF_WIDTH * np.linalg.norm(differences - mean * aspects) / aspects.sum()


def format_scores(scores: dict[str, Any] | None) -> str:
    return f"{100 * scores['aspect_acc']:.1f} ({100 * scores['aspect_macro_f']:.1f})" if scores else ""


def format_table(runs: dict[str, Run]) -> str:
    rows = [HEADER, ("---",) * len(HEADER)]
    for name, run in runs.items():
        added = ""
        if (baseline := runs.get(f"{name}_pairs")) and baseline.epochs == run.epochs:
            mean, margin = gain(run.tallies, baseline.tallies)
            added = f"{100 * mean:+.1f} ± {100 * margin:.1f}"
        scores = format_scores(run.result), format_scores(run.best_on_test)
        rows.append((name, f"{run.epochs:.4g}", *scores, added))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("training", type=Path, help="holds the runs")
    parser.add_argument("corpus", type=Path, help="the folder that `convert` wrote")
    parser.add_argument("table", type=Path, help="the Markdown file to write")
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args()
    runs = {}
    for name, corpus in CORPORA.items():
        for folder in (args.training / name, args.training / f"{name}_pairs"):
            if (folder / "model-last").is_dir():
                try:
                    runs[folder.name] = score_run(folder, args.corpus, corpus, args.gpu_id)
                except (AbsaError, FileNotFoundError) as error:
                    parser.error(str(error))
                gc.collect()  # pipelines hold cycles, and each is over a gigabyte
    if not runs:
        parser.error(f"{args.training} holds no run. Run `spacy project run reproduce-rest` first.")
    table = format_table(runs)
    args.table.parent.mkdir(parents=True, exist_ok=True)
    args.table.write_text(table, encoding="utf-8")
    print(table)


if __name__ == "__main__":
    main()
