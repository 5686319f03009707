"""A whole pipeline's categories: with `set_seeds` alone, after `adapt`, and discovered."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from spacy_absa.categories.adaptation import Schedule, adapt_to, find_categorizer
from spacy_absa.categories.component import Categorizer
from spacy_absa.categories.seeds import check_seeds, strongest
from spacy_absa.loading import load_pipeline

from . import baseline
from .discovered import discovered_accuracy, kmeans_accuracy
from .domains import Domain
from .priming import left_out, open_domains, replace_categories
from .tables import markdown, publish
from .tasks import oposum
from .transfer import Reader, calibration_error, measure
from .trials import Options, build

Cells = dict[str, dict[str, float]]  # by row, then by domain


def shipped(options: Options) -> None:
    """Score the pipeline on OpoSum and on the feedback domains, none of which its prior saw."""
    nlp = load_pipeline(options.model)
    domains, categorizer = open_domains(nlp, options), find_categorizer(nlp)
    products: Cells = defaultdict(dict)
    for domain, unlabelled in zip(domains.oposum(options.split), domains.oposum("dev"), strict=True):
        reader = Reader(categorizer, domain)
        five = strongest(check_seeds(domain.seeds), 5)
        for name, seeds in (("30 weighted seeds", domain.seeds), ("five seeds", five)):
            products[name][domain.name] = reader.accuracy(reader.probabilities(seeds, domain.general))
            products[f"{name}, adapted"][domain.name] = adapted(reader, unlabelled, seeds, options)
    written: Cells = defaultdict(dict)
    for domain in domains.feedback(options.split):
        _typed(written, "", categorizer, domain)
        written["typed seeds, adapted"][domain.name] = adapted(
            Reader(categorizer, domain), domain, domain.seeds, options
        )
    publish(
        options.metrics / "categories-shipped.md",
        _table("OpoSum", products),
        _table("Feedback, model-written", written),
    )


def transfer(options: Options) -> None:
    """Score typed seeds, single topics, `adapt` and `discover` on domains that the prior never saw."""
    nlp = load_pipeline(options.model)
    domains = open_domains(nlp, options)
    unlabelled = {each.name: replace(each, texts=each.texts[:1200]) for each in domains.public("train")}
    cells: Cells = defaultdict(dict)
    for path, own in left_out(nlp, domains, options):
        categorizer = replace_categories(nlp, None)
        for domain in own:
            _typed(cells, "v1: ", categorizer, domain)
        categorizer = replace_categories(nlp, path)
        for domain in own:
            _typed(cells, "", categorizer, domain)
            reader, name = Reader(categorizer, domain), domain.name
            cells["typed seeds, adapted"][name] = adapted(reader, unlabelled[name], domain.seeds, options)
            if not options.sliver:  # too few texts to discover anything in
                cells["discovered"][name] = discovered_accuracy(reader, nlp.Defaults.stop_words)
                cells["k-means"][name] = kmeans_accuracy(domain)
    publish(options.metrics / "categories-transfer.md", _table("Left out", cells))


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


def adapted(reader: Reader, unlabelled: Domain, seeds: Mapping[str, Any], options: Options) -> float:
    """The mean accuracy over the runs. No label of `unlabelled` is read."""
    categorizer, accuracies = reader.categorizer, []
    for seed in range(options.seeds):
        categorizer.set_seeds(seeds, reader.domain.general)
        adapt_to(
            categorizer, Reader(categorizer, unlabelled).items(), Schedule(steps=options.steps, seed=seed)
        )
        accuracies.append(reader.accuracy(reader.probabilities()))
    return fmean(accuracies)


def _typed(cells: Cells, prefix: str, categorizer: Categorizer, domain: Domain) -> None:
    found = measure(categorizer, domain)
    cells[f"{prefix}typed seeds"][domain.name] = found.accuracy
    cells[f"{prefix}calibration error"][domain.name] = calibration_error(found.all_claims)
    cells[f"{prefix}one topic, F1"][domain.name] = found.topic_f1
    cells[f"{prefix}one topic, calibration error"][domain.name] = calibration_error(found.topic_claims)
    cells["searching for its name, F1"][domain.name] = found.searched_f1


def _table(title: str, cells: Cells) -> str:
    def line(values: Sequence[float]) -> list[str]:
        return [f"{100 * each:.1f}" for each in (*values, fmean(values))]

    header = [title, *next(iter(cells.values())), "mean"]
    return markdown(header, ([name, *line(list(row.values()))] for name, row in cells.items()))
