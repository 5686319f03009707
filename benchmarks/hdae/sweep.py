"""The reproduction's study of the learning rate, β and τ, on its four SemEval-16 languages."""

import csv
import sys
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from spacy_absa.categories.adaptation import Schedule, find_categorizer, train

from .cache import cached
from .tasks import Task, semeval
from .trials import Options, build, score, training_clauses

LANGUAGES = ("en", "es", "fr", "ru")
GRID = {
    "learning rate": (5e-6, 5e-5, 5e-4, 5e-3, 5e-2, 0.5),
    "β": (2e-4, 2e-3, 2e-2, 0.2),
    "τ": (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1),
}

Curves = dict[tuple[str, str], dict[float, float]]  # accuracy by setting and language, then by value


def sweep(options: Options) -> None:
    """Vary the learning rate, β and τ one at a time, and draw the plots."""
    if find_spec("matplotlib") is None:
        sys.exit("The plots need matplotlib: pip install matplotlib")
    tasks = [task for task in semeval(options.corpus) if task.lang in LANGUAGES]
    curves: Curves = {}
    with cached(tasks[0].encoder, options.cache):
        for task in tqdm(tasks[:1] if options.sliver else tasks, "SemEval-16"):
            curves |= _measure(task, options)
    options.metrics.mkdir(parents=True, exist_ok=True)
    with (options.metrics / "sweep.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["setting", "language", "value", "accuracy"])
        writer.writerows([*key, value, f"{y:.1f}"] for key, own in curves.items() for value, y in own.items())
    _draw(curves, options.split, options.metrics / "sweep.svg")
    print(f"Saved sweep.csv and sweep.svg in {options.metrics}")


def _measure(task: Task, options: Options) -> Curves:
    base = build(task)
    defaults = base.config["components"]["absa_categories"]["model"]
    find_categorizer(base).set_seeds(task.seeds, task.general)
    clauses, examples = training_clauses(base, task), task.examples(base, options.split)
    curves: Curves = defaultdict(dict)
    for setting, values in GRID.items():
        for value in values:
            # β scales the logits too, which would shift their balance with the bias and the seed count.
            scaled = {"beta": value, "logit_scale": defaults["logit_scale"] * defaults["beta"] / value}
            nlp = build(task, {"β": scaled, "τ": {"tau": value}}.get(setting))
            rate = value if setting == "learning rate" else Schedule.learn_rate
            categorizer, accuracies = find_categorizer(nlp), []
            for seed in range(options.seeds):
                categorizer.set_seeds(task.seeds, task.general)
                train(categorizer, clauses, Schedule(steps=options.steps, learn_rate=rate, seed=seed))
                accuracies.append(score(nlp, examples)["category_acc"])
            curves[setting, task.lang][value] = 100 * fmean(accuracies)
    return curves


def _draw(curves: Curves, split: str, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.2), layout="constrained")
    panels = dict(zip(GRID, figure.subplots(1, len(GRID), sharey=True), strict=True))
    for (setting, language), points in curves.items():
        panels[setting].semilogx(list(points), list(points.values()), marker="o", label=language)
    for setting, panel in panels.items():
        panel.set_xlabel(setting)
        panel.minorticks_off()
        panel.grid(alpha=0.3)
    figure.axes[0].set_ylabel(f"{split} accuracy (%)")
    figure.axes[-1].legend()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "sweep"}):
        figure.savefig(path, metadata={"Date": None})
