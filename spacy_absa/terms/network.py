"""A tagger that marks the first and the further words of each term."""

from typing import Generic, NamedTuple

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from ..layers.blocks import WORDS_PER_LOSS, Array, length_mask, projection

TAGS = OUTSIDE, BEGIN, INSIDE = range(3)

_LOSS_WEIGHT = 3.0  # few words are terms, and the parser's losses would drown theirs in the shared encoder


class TermBatch(NamedTuple, Generic[Array]):
    """Padded sentences. Outside training, only their lengths are read."""

    lengths: Array  # (sentences,)
    weights: Array  # (sentences, words)
    probabilities: Array  # (sentences, words, tags): the gold tags, or a teacher's probabilities


class TermNetwork(nn.Module):
    """From word vectors to each word's tag, by a convolution over its neighbours."""

    def __init__(self, *, input_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.project = projection(input_width, width, dropout)
        self.neighbours = nn.Conv1d(width, width, kernel_size=5, padding=2)
        self.output = nn.Linear(width, 3)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """(sentences, 1 + words, input_width) -> (sentences, words, tags)."""
        words = self.project(vectors[:, 1:])
        words = words * length_mask(lengths, words.shape[1])[..., None]
        return self.output(words + functional.gelu(self.neighbours(words.mT).mT))

    def loss(self, vectors: Tensor, batch: TermBatch[Tensor]) -> Tensor:
        targets = batch.probabilities.mT
        losses = functional.cross_entropy(self(vectors, batch.lengths).mT, targets, reduction="none")
        return _LOSS_WEIGHT * (losses * batch.weights).sum() / WORDS_PER_LOSS

    def predict(self, vectors: Tensor, batch: TermBatch[Tensor]) -> list[np.ndarray]:
        """Each sentence's tag probabilities, (words, tags)."""
        probabilities = self(vectors, batch.lengths).softmax(dim=-1).cpu().numpy()
        return [own[:length] for own, length in zip(probabilities, batch.lengths.tolist(), strict=True)]


def decode_terms(probabilities: np.ndarray, threshold: float) -> list[tuple[int, int]]:
    """The word ranges of the terms. A word is in a term if the probability of that passes the threshold."""
    terms: list[tuple[int, int]] = []
    for word in np.flatnonzero(1 - probabilities[:, OUTSIDE] > threshold).tolist():
        if terms and terms[-1][1] == word and probabilities[word, INSIDE] > probabilities[word, BEGIN]:
            terms[-1] = (terms[-1][0], word + 1)
        else:
            terms.append((word, word + 1))
    return terms
