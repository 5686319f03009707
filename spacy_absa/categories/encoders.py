"""Frozen sources of word vectors, for pipelines that only find categories."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..encoder.model import build_transformer
from ..layers.head import Encoder, summary_rows
from ..structure.sentences import Sentence

_REMEMBERED_SENTENCES = 30_000  # about 400 MB at a width of 384


@registry.architectures("spacy-absa.StaticVectors.v1")
def build_static_vectors() -> Encoder:
    """The pipeline's own word vectors, as in the paper. A word that has none is zero."""
    return Model("absa_static_vectors", _look_up)


@registry.architectures("spacy-absa.FrozenTransformer.v1")
def build_frozen_transformer(name: str = "sentence-transformers/all-MiniLM-L6-v2") -> Encoder:
    """A Hugging Face encoder that is not saved with the pipeline, but loaded by name when it is first used.

    It is loaded once in a process and remembers its output, so further epochs and runs cost little.
    """
    return Model("absa_frozen_transformer", partial(_recall, name))


def _look_up(model: Model, sentences: Sequence[Sentence], is_train: bool) -> tuple[Floats2d, Callable]:
    vocab = sentences[0].doc.vocab
    if not vocab.vectors_length:
        raise ValueError(
            "spacy-absa.StaticVectors.v1 needs word vectors, and this pipeline has none. Start from one that "
            "has, such as en_core_web_md, or name it as `vectors` in the config's [initialize] section."
        )
    rows: list[Any] = []
    for sentence in sentences:
        words: list[Any] = [
            vocab.get_vector(word if vocab.has_vector(word) else word.lower()) for word in sentence.words
        ]
        rows += [sum(words) / len(words), *words]
    return model.ops.xp.stack([model.ops.asarray1f(row) for row in rows]), lambda _: []


@cache
def _transformer(name: str) -> Encoder:
    return build_transformer(name).initialize()


@cache
def remembered(name: str) -> dict[tuple[str, ...], np.ndarray]:
    """The vectors that the encoder of this name has given in this process, by the sentence's words."""
    return {}


def _recall(name: str, model: Model, sentences: Sequence[Sentence], is_train: bool) -> tuple[Any, Callable]:
    known = remembered(name)
    if len(known) > _REMEMBERED_SENTENCES:
        known.clear()
    keys = [sentence.spaced_words for sentence in sentences]
    if missing := {key: each for key, each in zip(keys, sentences, strict=True) if key not in known}:
        encoder = _transformer(name)
        vectors = encoder.ops.to_numpy(encoder.predict(list(missing.values()))).astype(np.float16)
        known.update(zip(missing, np.split(vectors, summary_rows(missing.values())[1:]), strict=True))
    return model.ops.xp.asarray(np.concatenate([known[key] for key in keys], dtype=np.float32)), lambda _: []
