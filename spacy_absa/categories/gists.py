"""What each clause is about, apart from any seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from thinc.api import Model

from ..layers.blocks import length_mask
from ..layers.bridge import shim_of
from ..structure.sentences import group_by_length
from .model import CategoryItem, collate

_GROUP_WORDS = 4096


class Gists(NamedTuple):
    vectors: np.ndarray  # (clauses, width), of length 1
    saliences: list[np.ndarray]  # each clause's (words,): their shares of its vector
    topicality: np.ndarray  # (clauses,): the probability that it is about a topic, and not about the whole


@torch.no_grad()
def read_gists(model: Model, clauses: Sequence[np.ndarray]) -> Gists:
    """Each clause is its words' vectors, as `project` gives them."""
    shim = shim_of(model.get_ref("head"))
    count = len(clauses)
    gists = Gists(np.zeros((count, clauses[0].shape[1])), [np.zeros(0)] * count, np.zeros(count))
    for group in group_by_length([len(each) for each in clauses], _GROUP_WORDS):
        batch = collate([CategoryItem(clauses[index], []) for index in group], 0)
        words, lengths = (torch.from_numpy(each).to(shim.device) for each in batch[:2])
        found = shim.network.gist(words, length_mask(lengths, words.shape[1]))
        vectors, shares, logits = (each.cpu() for each in found)
        gists.vectors[group], gists.topicality[group] = vectors.numpy(), logits.sigmoid().numpy()
        for index, own in zip(group, shares.numpy(), strict=True):
            gists.saliences[index] = own[: len(clauses[index])]
    return gists
