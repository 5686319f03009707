"""A whole pipeline's categories: with `set_seeds` alone, and after the training that `adapt` does."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.training import Example
from tqdm import tqdm

from spacy_absa.analysis.recipe import Recipe
from spacy_absa.categories.adaptation import Schedule, find_categorizer, read_clauses, train
from spacy_absa.categories.seeds import strongest
from spacy_absa.loading import load_pipeline

from . import baseline, typed
from .tables import markdown, publish, table
from .tasks import oposum, semeval
from .trials import Options, Scores, build, score


def shipped(options: Options) -> None:
    """Score the pipeline on OpoSum, and with typed seeds on four other domains."""
    nlp = Recipe(options.model).load()
    rows: dict[str, dict[str, list[Scores]]] = defaultdict(dict)
    for task in tqdm(oposum(options.corpus), "OpoSum"):
        seed_sets = {"30 weighted seeds": task.seeds, "five seeds": strongest(task.seeds, 5)}
        texts = [example.text for example in task.examples(nlp, "dev")]
        found = _measure(nlp, seed_sets, task.general, texts, task.examples(nlp, "test"), options)
        for name, scores in found.items():
            rows[name][task.name] = scores

    english = next(task for task in semeval(options.corpus) if task.lang == "en")
    domains = {
        "restaurants": (
            typed.RESTAURANTS,
            [example.text for example in english.examples(nlp, "train")],
            typed.broadened(nlp, english.examples(nlp, "test")),
        ),
    }
    for domain, words in {
        "airlines": typed.AIRLINES,
        "courses": typed.COURSES,
        "hotels": typed.HOTELS,
    }.items():
        written = typed.written_examples(nlp, domain)
        domains[f"{domain}, model-labelled"] = words, [example.text for example in written], written
    typed_rows: dict[str, dict[str, list[Scores]]] = defaultdict(dict)
    for domain, (seeds, texts, examples) in domains.items():
        for name, scores in _measure(
            nlp, {"five typed seeds": seeds}, None, texts, examples, options
        ).items():
            typed_rows[name][domain] = scores
    publish(
        options.metrics / "categories-shipped.md",
        table("OpoSum", rows),
        table("Six broad categories", typed_rows, with_mean=False),
    )


def retention(options: Options) -> None:
    """The seed baseline on OpoSum's dev sets, with the frozen encoder and with the pipeline's."""
    tasks = oposum(options.corpus)
    header = ["OpoSum dev, mean accuracy", "count, cosine and bias", "cosine and bias"]
    rows = []
    pipelines = {tasks[0].encoder: build(tasks[0]), options.model: load_pipeline(options.model)}
    for name, nlp in pipelines.items():
        dev = [baseline.gather(nlp, task, "dev") for task in tasks]
        pairs = baseline.tune(dev), baseline.tune(dev, count_weights=[0.0])
        means = (100 * fmean(each.accuracy(*pair) for each in dev) for pair in pairs)
        rows.append([name, *(f"{mean:.1f}" for mean in means)])
    publish(options.metrics / "categories-retention.md", markdown(header, rows))


def _measure(
    nlp: Language,
    seed_sets: Mapping[str, Mapping[str, Any]],
    general: str | None,
    texts: Sequence[str],
    examples: Sequence[Example],
    options: Options,
) -> dict[str, list[Scores]]:
    """The models are made first, so that one parse and one encoder pass of the examples serve them all."""
    categorizer = find_categorizer(nlp)
    models: dict[str, list[bytes]] = defaultdict(list)
    for name, seeds in seed_sets.items():
        categorizer.set_seeds(seeds, general)
        models[name].append(categorizer.to_bytes(exclude=["vocab"]))
        clauses = read_clauses(nlp, texts).sample
        for seed in range(options.seeds):
            categorizer.from_bytes(models[name][0], exclude=["vocab"])
            train(categorizer, clauses, Schedule(steps=options.steps, seed=seed))
            models[f"{name}, adapted"].append(categorizer.to_bytes(exclude=["vocab"]))
    docs = nlp.pipe([example.predicted for example in examples], batch_size=len(examples))
    examples = [Example(doc, example.reference) for doc, example in zip(docs, examples, strict=True)]
    scores = defaultdict(list)
    for name, own in models.items():
        for model in own:
            categorizer.from_bytes(model, exclude=["vocab"])
            scores[name].append(score(nlp, examples))
    return scores
