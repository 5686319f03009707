"""A Thinc model that runs an encoder over sentences, then a torch head over groups of like length."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np
from thinc.api import Model
from thinc.types import Floats2d

from ..structure.sentences import Sentence, group_by_length
from .bridge import shim_of

# An encoder gives each sentence a row that sums it up, then a row for each of its words.
Encoder = Model[Sequence[Sentence], Floats2d]

_GROUP_WORDS = 1536
_GROUP_PADDING = 192  # words that cost about as much as one more call of a head


class Item(Protocol):
    """Anything that a head reads a sentence for."""

    @property
    def sentence(self) -> Sentence: ...


def with_head(name: str, encoder: Encoder, head: Model, collate: Callable[[Sequence[Any]], tuple]) -> Model:
    """Map items to the head's prediction for each, or in training to the sum of its losses.

    The head is called with padded vectors (sentences, 1 + words, width) and with `collate(items)`.
    """
    return Model(
        name,
        _forward,
        layers=[encoder, head],
        refs={"encoder": encoder, "head": head},
        attrs={"collate": collate},
    )


def head_groups(items: Iterable[Item]) -> Iterator[list[int]]:
    """Indices of the items that go through a head together."""
    return group_by_length([len(item.sentence) for item in items], _GROUP_WORDS, _GROUP_PADDING)


def encoder_width(encoder: Encoder, sample: Sentence) -> int:
    """Initialize the encoder, and return the width of its vectors."""
    encoder.initialize(X=[sample])
    return encoder.predict([sample]).shape[1]


def as_wide_as(head: Model, vectors: Floats2d, backprop: Callable) -> tuple[Floats2d, Callable]:
    """An encoder that has replaced a listener gives its meaning vectors too, which the head never saw."""
    width = shim_of(head).sizes.get("input_width", vectors.shape[1])
    if (extra := vectors.shape[1] - width) <= 0:
        return vectors, backprop
    return vectors[:, :width], lambda gradient: backprop(head.ops.xp.pad(gradient, ((0, 0), (0, extra))))


def summary_rows(sentences: Iterable[Sentence]) -> np.ndarray:
    """The row of an encoder's output at which each sentence starts."""
    return np.cumsum([0, *(len(sentence) + 1 for sentence in sentences)])[:-1]


def padded_rows(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Indices of each sentence's summary and words. Padding repeats the last word."""
    return starts[:, None] + np.minimum(np.arange(lengths.max() + 1), lengths[:, None])


def pad(sequences: Sequence[Any], fill: float, dtype: type = np.int64) -> np.ndarray:
    padded: np.ndarray = np.full((len(sequences), max(map(len, sequences), default=0)), fill, dtype=dtype)
    for row, sequence in zip(padded, sequences, strict=True):
        row[: len(sequence)] = sequence
    return padded


def _forward(model: Model, items: Sequence[Item], is_train: bool) -> tuple[Any, Callable]:
    encoder, head = model.layers
    if not items:
        return [], lambda _: []
    sentences = [item.sentence for item in items]
    vectors, backprop_encoder = as_wide_as(head, *encoder(sentences, is_train))
    starts, lengths = summary_rows(sentences), np.array([len(each) for each in sentences])
    predictions: dict[int, Any] = {}
    loss, callbacks = 0.0, []
    for group in head_groups(items):
        rows = padded_rows(starts[group], lengths[group])
        batch = model.attrs["collate"]([items[index] for index in group])
        output, callback = head((vectors[model.ops.xp.asarray(rows)], batch), is_train)
        if is_train:
            loss += output
            callbacks.append((model.ops.xp.asarray(rows.ravel(), dtype="int32"), callback))
        else:
            predictions.update(zip(group, output, strict=True))

    def backprop(d_loss: float) -> list:
        d_vectors = model.ops.alloc2f(*vectors.shape)
        for rows, callback in callbacks:
            model.ops.scatter_add(
                d_vectors, rows, model.ops.as_contig(callback(d_loss).reshape(len(rows), -1))
            )
        backprop_encoder(d_vectors)
        return []

    return (loss if is_train else [predictions[index] for index in range(len(items))]), backprop
