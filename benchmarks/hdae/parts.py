"""What each part of HDAE adds on OpoSum."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from tqdm import tqdm

from spacy_absa.categories.adaptation import Schedule, find_categorizer, train

from .cache import cached
from .folds import held_out
from .tables import markdown, publish
from .tasks import oposum
from .trials import Options, build, score, training_clauses

VARIANTS: dict[str, dict[str, Any]] = {
    "everything": {},
    "Euclidean space": {"curvature": 0.0},
    "no trained attention": {"attention": False},
    "one sense a seed": {"senses": 1},
    "no reconstruction": {"reconstruction": 0.0},
    "no distillation": {"distillation": 0.0},
    "no refitting of the teacher": {"refit_teacher": False},
    "no regularisers": {"seed_dependence": 0.0, "sense_independence": 0.0, "scope": 0.0},
    "no self-training": {"self_training": 0.0},
    "no seed count in the prediction": {"count_weight": 0.0},
    "no focus": {"focus": 0.0},
    "no contrast": {"contrast": 0.0},
}


def parts(options: Options) -> None:
    """Switch off one part at a time. With `--split dev`, the seeds are derived from held-out labels."""
    tasks = oposum(options.corpus)
    untrained, trained = defaultdict(list), defaultdict(list)
    with cached(tasks[0].encoder, options.cache):
        for task in tqdm(tasks[:1] if options.sliver else tasks, "OpoSum"):
            pipelines = {name: build(task, settings) for name, settings in VARIANTS.items()}
            first = pipelines["everything"]
            is_dev = options.split == "dev"
            for seeds, examples in (
                held_out(first, task) if is_dev else [(task.seeds, task.examples(first, "test"))]
            ):
                find_categorizer(first).set_seeds(seeds, task.general)
                clauses = training_clauses(first, task)
                for name, nlp in pipelines.items():
                    categorizer = find_categorizer(nlp)
                    for seed in range(options.seeds):
                        categorizer.set_seeds(seeds, task.general)
                        if seed == 0:
                            untrained[name].append(score(nlp, examples)["category_acc"])
                        train(categorizer, clauses, Schedule(steps=options.steps, seed=seed))
                        trained[name].append(score(nlp, examples)["category_acc"])
    header = [f"OpoSum {options.split}, mean accuracy", "untrained", "trained"]
    rows = ([name, *(f"{100 * fmean(each[name]):.1f}" for each in (untrained, trained))] for name in VARIANTS)
    publish(options.metrics / "categories-parts.md", markdown(header, rows))
