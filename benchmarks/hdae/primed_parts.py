"""What each part of HDAE.v2 adds, on domains that the prior never saw."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean
from typing import Any, cast

import torch

from spacy_absa.categories.model import network_of
from spacy_absa.categories.prior import Prior
from spacy_absa.loading import load_pipeline

from .priming import left_out, open_domains, replace_categories
from .tables import markdown, publish
from .transfer import measure
from .trials import Options

SETTINGS: dict[str, dict[str, Any]] = {
    "everything": {},
    "Euclidean space": {"curvature": 0.0},
    "one sense a seed": {"senses": 1},
    "no seed count": {"count_weight": 0.0},
    "no contrast": {"contrast": 0.0},
}
# The weights that are set to zero.
WEIGHTS: dict[str, Callable[[Prior], list[torch.Tensor]]] = {
    "no projection": lambda prior: [prior.up, prior.shifts],
    "every word as salient": lambda prior: [prior.salience],
    "every clause at one radius": lambda prior: [prior.readings[:, 0]],
    "no likest word": lambda prior: [prior.specific[1]],
}


def primed_parts(options: Options) -> None:
    """Switch off one part of HDAE.v2 at a time, in a prior that was trained with all of them."""
    nlp = load_pipeline(options.model)
    found: defaultdict[str, list] = defaultdict(list)
    for path, domains in left_out(nlp, open_domains(nlp, options), options):
        for name in (*SETTINGS, *WEIGHTS):
            categorizer = replace_categories(nlp, path, **SETTINGS.get(name, {}))
            if name in WEIGHTS:
                for weights in WEIGHTS[name](cast(Prior, network_of(categorizer.model).prior)):
                    weights.zero_()
            found[name] += [measure(categorizer, domain)[:2] for domain in domains]
    header = [f"Left out, {options.split}", "typed seeds", "one topic, F1"]
    rows = (
        [name, *(f"{100 * fmean(each):.1f}" for each in zip(*own, strict=True))]
        for name, own in found.items()
    )
    publish(options.metrics / "categories-primed-parts.md", markdown(header, rows))
