"""Temperature scaling (Guo et al. 2017), which changes the scores and no label."""

from collections.abc import Iterable

import numpy as np
from spacy.training import Example

from .component import PolarityClassifier
from .scorer import paired_aspects

# From 1 up: a few held-out aspects that are all right would otherwise make every score certain.
_TEMPERATURES = np.linspace(1, 5, 81)


def calibrate(polarity: PolarityClassifier, examples: Iterable[Example]) -> float:
    """Set the temperature that makes the gold labels likeliest. The predicted Docs must be parsed."""
    polarity.cfg["temperature"] = 1.0
    scores, labels = [], []
    for gold, found in paired_aspects(polarity.label_gold_aspects(examples)):
        # A label that a rule has excluded, as praise is for a request, is so at any temperature.
        if gold.label_ in polarity.labels and found._.polarity_scores[gold.label_] > 0:
            scores.append(list(found._.polarity_scores.values()))
            labels.append(polarity.labels.index(gold.label_))
    if labels:
        logits = np.log(np.maximum(scores, 1e-300)) / _TEMPERATURES[:, None, None]
        losses = np.logaddexp.reduce(logits, axis=-1) - logits[:, np.arange(len(labels)), labels]
        polarity.cfg["temperature"] = round(float(_TEMPERATURES[losses.mean(axis=1).argmin()]), 2)
    return polarity.cfg["temperature"]
