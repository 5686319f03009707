"""Giving a trained classifier another set of labels."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from spacy.training import Example

from ..annotations import CONVENTIONS
from ..layers.bridge import shim_of
from ..layers.precedents import relabel_precedents
from .component import PolarityClassifier
from .precedents import OF_ASPECTS, OF_CLAUSES
from .scorer import paired_aspects

_OUTPUTS = {"output": 1, "corrections": len(CONVENTIONS), "clause.output": 1}  # how many sets of labels


def relabel(polarity: PolarityClassifier, labels: Sequence[str], examples: Iterable[Example]) -> None:
    """Each new label starts as the old one of its name, or as the mix that its examples are now given."""
    old = [label.lower() for label in polarity.labels]
    mix = np.full((len(labels), len(old)), 1e-6)
    for gold, found in paired_aspects(polarity.label_gold_aspects(examples)):
        if gold.label_ in labels:
            mix[labels.index(gold.label_)] += list(found._.polarity_scores.values())
    for row, label in zip(mix, labels, strict=True):
        if label.lower() in old:
            row[:] = np.array(old) == label.lower()
    head = polarity.model.get_ref("head")
    shim = shim_of(head)
    shares = torch.tensor(mix / mix.sum(axis=1, keepdims=True), dtype=torch.float32, device=shim.device)
    weights = shim.network.state_dict()
    for name, tensor in weights.items():
        if sets := _OUTPUTS.get(name.rpartition(".")[0]):
            by_set = tensor.unflatten(0, (sets, len(old)))
            weights[name] = torch.einsum("no,so...->sn...", shares, by_set).flatten(0, 1)
    shim.create(**shim.sizes | {"labels": len(labels)})
    shim.network.load_state_dict(weights)
    shim.compact = False
    relabel_precedents(head, (OF_ASPECTS, OF_CLAUSES), shares.cpu().numpy())
    polarity.cfg["labels"] = list(labels)
