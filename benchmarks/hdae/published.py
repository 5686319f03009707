"""The paper's benchmarks through `spacy train` and `spacy evaluate`, called here to share the encoder."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from spacy.cli.evaluate import evaluate as spacy_evaluate
from spacy.cli.train import train as spacy_train
from tqdm import tqdm

from spacy_absa.categories.adaptation import find_categorizer
from spacy_absa.categories.seeds import strongest

from . import baseline
from .cache import cached
from .tables import publish, table
from .tasks import Task, oposum, semeval
from .trials import Options, Scores, build, score


def train(options: Options) -> None:
    """Train on each OpoSum domain and SemEval-16 language."""
    for tasks in (oposum(options.corpus), semeval(options.corpus)):
        runs = [(task, seed) for task in tasks for seed in range(options.seeds)]
        with cached(tasks[0].encoder, options.cache):
            for task, seed in tqdm(runs, tasks[0].config.name):
                folder = _folder(options, task, seed)
                folder.mkdir(parents=True, exist_ok=True)
                overrides = task.overrides | {"system.seed": seed}
                if options.sliver:
                    overrides["training.max_steps"] = options.steps
                with (folder / "log.txt").open("w", encoding="utf-8") as log, redirect_stdout(log):
                    spacy_train(task.config, folder, use_gpu=options.gpu_id, overrides=overrides)


def evaluate(options: Options) -> None:
    """Score what `train` saved on the test sets, beside the baselines and the untrained model."""
    publish(
        options.metrics / "categories.md",
        _compare("OpoSum", oposum(options.corpus), options),
        _compare("SemEval-16", semeval(options.corpus), options),
    )


def _compare(title: str, tasks: Sequence[Task], options: Options) -> str:
    rows: dict[str, dict[str, list[Scores]]] = defaultdict(dict)
    with cached(tasks[0].encoder, options.cache):
        pipelines = {task: build(task) for task in tasks}
        tuned = baseline.tune([baseline.gather(nlp, task, "dev") for task, nlp in pipelines.items()])
        for task, nlp in tqdm(pipelines.items(), title):
            evidence = baseline.gather(nlp, task, "test")
            rows["seed count"][task.name] = [{"category_acc": evidence.count_accuracy()}]
            rows["count, cosine and bias"][task.name] = [{"category_acc": evidence.accuracy(*tuned)}]
            examples = task.examples(nlp, "test")
            for name, seeds in (
                ("five seeds, untrained", strongest(task.seeds, 5)),
                ("untrained", task.seeds),
            ):
                find_categorizer(nlp).set_seeds(seeds, task.general)
                rows[name][task.name] = [score(nlp, examples)]
            models = [_folder(options, task, seed) / "model-last" for seed in range(options.seeds)]
            rows["trained"][task.name] = [
                spacy_evaluate(str(model), task.folder / "test.spacy", use_gpu=options.gpu_id)
                for model in models
            ]
    return table(title, rows)


def _folder(options: Options, task: Task, seed: int) -> Path:
    return options.training / "hdae" / "runs" / f"{task.folder.name}-{seed}"
