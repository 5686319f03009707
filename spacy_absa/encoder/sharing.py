"""One encoder pass for all the stages that read a batch, with nothing stored on the Docs."""

import weakref
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..layers.head import Encoder, summary_rows
from ..structure.neighbours import SentenceInContext, Words, in_context
from ..structure.sentences import Sentence, split_sentences

Key = tuple[Words, ...]  # the sentence's words, and then those of any neighbours


def as_read_by(encoder: Encoder, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    return in_context(sentences) if encoder.attrs.get("neighbours") else sentences


def _key(sentence: Sentence) -> Key:
    neighbours = (sentence.before, sentence.after) if isinstance(sentence, SentenceInContext) else ((), ())
    return sentence.spaced_words, *neighbours


def _rows_by_key(sentences: dict[Key, Sentence], vectors: Any) -> dict[Key, Floats2d]:
    starts = summary_rows(sentences.values()).tolist()
    return {
        key: vectors[start : start + len(key[0]) + 1] for key, start in zip(sentences, starts, strict=True)
    }


class RecentVectors:
    """The vectors of the batch that is passing through the pipeline. Other sentences are encoded afresh."""

    def __init__(self) -> None:
        # Filed under a Doc of the batch, so that the memory is freed along with that Doc.
        self._batch: weakref.WeakKeyDictionary[Doc, dict[Key, Floats2d]] = weakref.WeakKeyDictionary()

    def __reduce__(self) -> tuple:
        return RecentVectors, ()

    def clear(self) -> None:
        self._batch = weakref.WeakKeyDictionary()

    def get(self, encoder: Encoder, sentences: Sequence[Sentence]) -> list[Floats2d]:
        known = next(iter(self._batch.values()), {})
        sentences = as_read_by(encoder, sentences)
        keys = list(map(_key, sentences))
        if missing := {key: each for key, each in zip(keys, sentences, strict=True) if key not in known}:
            kept = {key: known[key] for key in keys if key in known}
            known = kept | _rows_by_key(missing, encoder.predict(list(missing.values())))
            self._batch = weakref.WeakKeyDictionary({sentences[0].doc: known})
        return [known[key] for key in keys]


def remembering(encoder: Encoder) -> Encoder:
    """A twin that is saved as the encoder is, and reads a batch once however many stages hold it."""
    recall = partial(_recall, encoder, RecentVectors())
    return Model(encoder.name, recall, layers=encoder.layers, attrs=encoder.attrs)


def _recall(
    encoder: Encoder, recent: RecentVectors, model: Model, sentences: Sequence[Sentence], is_train: bool
) -> tuple[Any, Callable]:
    if is_train or not sentences:
        recent.clear()
        return encoder(sentences, is_train)
    return model.ops.xp.concatenate(recent.get(encoder, sentences)), lambda _: []


class TrainingBatch:
    """Sums every stage's gradient, so the encoder learns whichever of them had gold data in the batch.

    The pass is made on the first request: `nlp.update` steps the encoder before the other stages have run.
    """

    def __init__(self, predicted: Sequence[Doc], references: Sequence[Doc]) -> None:
        self._docs = {*predicted, *references}
        self._unread = [sentence for doc in predicted for sentence in split_sentences(doc)]
        self._vectors: dict[Key, Floats2d] = {}
        self._gradients: dict[Key, Floats2d] = {}
        self._passes: list[tuple[Callable, Floats2d]] = []

    def __reduce__(self) -> tuple:
        return TrainingBatch, ((), ())

    def holds(self, doc: Doc) -> bool:
        return doc in self._docs

    def get(self, encoder: Encoder, sentences: Sequence[Sentence]) -> tuple[list[Floats2d], list[Floats2d]]:
        """Each sentence's vectors, and the array to which its gradient is to be added."""
        read = as_read_by(encoder, [*self._unread, *sentences])
        keys = list(map(_key, read))
        wanted, keys = dict(zip(keys, read, strict=True)), keys[len(self._unread) :]
        self._unread = []
        if missing := {key: sentence for key, sentence in wanted.items() if key not in self._vectors}:
            vectors, backprop = encoder.begin_update(list(missing.values()))
            gradient = encoder.ops.alloc2f(*vectors.shape)
            self._vectors |= _rows_by_key(missing, vectors)
            self._gradients |= _rows_by_key(missing, gradient)
            self._passes.append((backprop, gradient))
        return [self._vectors[key] for key in keys], [self._gradients[key] for key in keys]

    def backpropagate(self) -> None:
        """Send what has been summed into the encoder. That ends the batch, if any of it was read."""
        for backprop, gradient in self._passes:
            backprop(gradient)
        if self._passes:
            self._docs, self._vectors, self._gradients, self._passes = set(), {}, {}, []
