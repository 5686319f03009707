"""Registered encoders: layers from sentences to a summary vector and word vectors for each."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, torch2xp
from thinc.types import Floats2d

from ..layers.bridge import shim_of, torch_layer
from ..layers.head import Encoder, summary_rows
from ..structure.sentences import Sentence, group_by_length
from .adapters import AdaptedNetwork
from .network import TransformerNetwork
from .pieces import group_mixed_lengths, line_up, pack
from .pretrained import fingerprint, read_pretrained
from .sharing import as_read_by

_GROUP_PIECES = 1024  # larger groups fall out of the processor's cache
_RUNTIME_GROUP_PIECES = 4096  # which it shares among threads
_GPU_GROUP_PIECES = 16384
_RETENTION_SHARE = 0.3  # of each batch's sentences, which the frozen copy reads too


@registry.architectures("spacy-absa.Transformer.v1")
def build_transformer(
    name: str = "sentence-transformers/all-MiniLM-L6-v2",
    layers: Sequence[int] = (-1,),
    retention: float = 0.0,
    train_embeddings: bool = False,
    learn_rate_scale: float = 0.1,
    mixed_precision: bool = True,
    bfloat16: bool = False,
) -> Encoder:
    """A Hugging Face encoder. `name` is read only when the model is initialized, never when it is loaded.

    `mixed_precision` is for training. `bfloat16` is accepted from earlier configs, and has no effect.
    """
    build = partial(
        TransformerNetwork,
        layers=layers,
        retention=retention,
        train_embeddings=train_embeddings,
    )
    return _encoder("transformer", build, partial(_initialize, name), learn_rate_scale, mixed_precision)


@registry.architectures("spacy-absa.Transformer.v2")
def build_transformer_v2(
    name: str = "sentence-transformers/all-MiniLM-L6-v2",
    layers: Sequence[int] = (-1,),
    retention: float = 0.0,
    train_embeddings: bool = False,
    learn_rate_scale: float = 0.1,
    mixed_precision: bool = True,
    bfloat16: bool = True,
    raw_pieces: bool = True,
    neighbours: bool = True,
    pooled: bool = False,
    attention_dropout: bool = False,
    int8: bool = False,
    coarse_int8: bool = False,
) -> Encoder:
    """As v1, and reads the text's own pieces, emoji by name, and the neighbours that a sentence depends on.

    The paper has BERT's `pooled` [CLS] as the summary, and its own `attention_dropout`.
    With `int8`, a BERT or RoBERTa multiplies in 8 bits when it predicts on a CPU.
    `bfloat16 = false` is how earlier programs ask for fp32, so it turns that off.
    With `coarse_int8`, a processor without VNNI rounds the weights to 7 bits, and multiplies faster.
    """
    _check_reading(raw_pieces, neighbours)
    if pooled and list(layers) != [-1]:
        raise ValueError(
            f"layers is {list(layers)}, and must be [-1] with pooled, which reads the last layer."
        )
    build = partial(
        TransformerNetwork,
        layers=layers,
        retention=retention,
        train_embeddings=train_embeddings,
        int8=int8 and bfloat16,
        raw_pieces=raw_pieces,
        pooled=pooled,
        coarse_int8=coarse_int8,
    )
    initialize = partial(_initialize, name, attention_dropout=attention_dropout)
    return _encoder("transformer", build, initialize, learn_rate_scale, mixed_precision, neighbours)


@registry.architectures("spacy-absa.AdaptedTransformer.v1")
def build_adapted_transformer(
    name: str = "FacebookAI/roberta-base",
    rank: int = 16,
    frozen_layers: int = 0,
    layers: Sequence[int] = (-1,),
    retention: float = 0.0,
    learn_rate_scale: float = 0.3,
    mixed_precision: bool = True,
    bfloat16: bool = False,
) -> Encoder:
    """A Hugging Face encoder with low-rank adapters. Only those are saved, so `name` is read at each load.

    The lowest `frozen_layers` layers get no adapters, which spares them the backward pass.
    """
    return build_adapted_transformer_v2(
        name,
        rank,
        frozen_layers,
        layers,
        retention,
        learn_rate_scale,
        mixed_precision,
        bfloat16,
        False,
        False,
    )


@registry.architectures("spacy-absa.AdaptedTransformer.v2")
def build_adapted_transformer_v2(
    name: str = "FacebookAI/roberta-base",
    rank: int = 16,
    frozen_layers: int = 0,
    layers: Sequence[int] = (-1,),
    retention: float = 0.0,
    learn_rate_scale: float = 0.3,
    mixed_precision: bool = True,
    bfloat16: bool = True,
    raw_pieces: bool = True,
    neighbours: bool = True,
    int8: bool = False,
    coarse_int8: bool = False,
    int8_training: bool = False,
) -> Encoder:
    """As v1, and reads and predicts as `spacy-absa.Transformer.v2` does.

    With `int8_training`, a processor that does not train in bf16 multiplies by the frozen weights in int8.
    """
    _check_reading(raw_pieces, neighbours)
    if rank < 1:
        raise ValueError(f"rank is {rank}, and must be 1 or more, such as 16.")
    build = partial(
        AdaptedNetwork,
        name=name,
        rank=rank,
        frozen_layers=frozen_layers,
        layers=layers,
        retention=retention,
        int8=int8 and bfloat16,
        raw_pieces=raw_pieces,
        coarse_int8=coarse_int8,
        int8_training=int8_training,
    )
    initialize = partial(_initialize_adapters, name)
    return _encoder("adapters", build, initialize, learn_rate_scale, mixed_precision, neighbours)


def _check_reading(raw_pieces: bool, neighbours: bool) -> None:
    if neighbours and not raw_pieces:
        raise ValueError("neighbours needs raw_pieces. Set both to true, or neighbours to false.")


def _encoder(
    name: str,
    build: Callable,
    init: Callable,
    learn_rate_scale: float,
    mixed_precision: bool,
    neighbours: bool = False,
) -> Encoder:
    network = torch_layer(name, build, learn_rate_scale=learn_rate_scale, mixed_precision=mixed_precision)
    # Attributes are saved with the weights, and a pipeline of v1 has none.
    attrs = {"neighbours": True} if neighbours else {}
    return Model("absa_transformer", _forward, init=init, layers=[network], attrs=attrs)


@registry.architectures("spacy-absa.Tok2VecEncoder.v1")
def build_tok2vec_encoder(tok2vec: Model[list[Doc], list[Floats2d]]) -> Encoder:
    """Any spaCy tok2vec layer, or spacy-transformers' `Tok2VecTransformer`, run on each sentence alone."""
    return Model("absa_tok2vec", _forward_tok2vec, init=_initialize_tok2vec, layers=[tok2vec])


@registry.architectures("spacy-absa.MeaningVectors.v1")
def build_meaning_vectors(encoder: Encoder) -> Encoder:
    """The meaning vectors of an encoder that is the stage's own, and is not trained."""
    return Model("absa_meaning", _forward_meaning, layers=[encoder], init=_initialize_inner)


def view_columns(encoder: Encoder, view: str) -> slice:
    """The columns of an encoder's output that hold the context vectors, or the meaning vectors."""
    if encoder.name != "absa_transformer":
        return slice(None)
    network = shim_of(encoder.layers[0]).network
    return slice(network.context_width) if view == "context" else slice(-network.meaning_width, None)


def _initialize(
    name: str, model: Model, X: Any = None, Y: Any = None, *, attention_dropout: bool = False
) -> None:
    pretrained = read_pretrained(name)
    config = pretrained.transformer.config.to_diff_dict() if attention_dropout else pretrained.config
    shim = shim_of(model.layers[0])
    shim.create(config=config, tokenizer=pretrained.tokenizer, template=pretrained.template)
    shim.network.transformer.load_state_dict(pretrained.transformer.state_dict())
    if shim.network.pooler is not None:
        if pretrained.pooler is None:
            raise ValueError(f"{name} has no pooler. Set pooled to false.")
        shim.network.pooler.load_state_dict(pretrained.pooler.dense.state_dict())


def _initialize_adapters(name: str, model: Model, X: Any = None, Y: Any = None) -> None:
    shim_of(model.layers[0]).create(digest=fingerprint(read_pretrained(name)))


def _forward(model: Model, sentences: Sequence[Sentence], is_train: bool) -> tuple[Floats2d, Callable]:
    layer = model.layers[0]
    network = shim_of(layer).network
    pieces = [network.splitter(sentence) for sentence in as_read_by(model, sentences)]
    starts = summary_rows(sentences)
    share_rows = network.first_position is not None
    in_one_row = not is_train and network.predicts_in_runtime
    lay_out: Callable = line_up if in_one_row else partial(pack, share_rows=share_rows)

    def batch_of(indices: Sequence[int]) -> tuple[tuple, np.ndarray]:
        batch = lay_out([pieces[index] for index in indices])
        return batch, np.concatenate(
            [starts[index] + np.arange(len(sentences[index]) + 1) for index in indices]
        )

    if is_train:
        everything = range(len(sentences))
        sample = random.sample(everything, max(1, round(_RETENTION_SHARE * len(sentences))))
        (vectors, _), backprop = layer((batch_of(everything)[0], *batch_of(sample)), is_train)
        return vectors, lambda d_vectors: backprop((d_vectors, 1.0))

    width = network.context_width + (network.meaning_width if network.retention else 0)
    vectors = model.ops.alloc2f(sum(len(each) + 1 for each in sentences), width, zeros=False)
    budget = _GROUP_PIECES if model.ops.device_type == "cpu" else _GPU_GROUP_PIECES
    budget = _RUNTIME_GROUP_PIECES if in_one_row else budget
    make_groups = group_mixed_lengths if share_rows and not in_one_row else group_by_length
    for group in make_groups([len(each.ids) for each in pieces], budget):
        batch, rows = batch_of(group)
        vectors[model.ops.xp.asarray(rows)] = cast(Any, torch2xp(layer.predict((batch,))))
    return vectors, lambda _: []


def _initialize_inner(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)


def _forward_meaning(model: Model, sentences: Sequence[Sentence], is_train: bool) -> tuple[Any, Callable]:
    encoder = model.layers[0]
    return encoder.predict(sentences)[:, view_columns(encoder, "meaning")], lambda _: []


def _as_docs(sentences: Sequence[Sentence]) -> list[Doc]:
    return [Doc(sentence.doc.vocab, words=sentence.words) for sentence in sentences]


def _initialize_tok2vec(model: Model, X: Sequence[Sentence] | None = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=_as_docs(X) if X else None)


def _forward_tok2vec(
    model: Model, sentences: Sequence[Sentence], is_train: bool
) -> tuple[Floats2d, Callable]:
    words, backprop_words = model.layers[0](_as_docs(sentences), is_train)
    xp = model.ops.xp
    vectors = xp.concatenate([part for each in words for part in (each.mean(axis=0, keepdims=True), each)])

    def backprop(d_vectors: Floats2d) -> list:
        parts = xp.split(d_vectors, summary_rows(sentences)[1:].tolist())
        backprop_words([part[1:] + part[:1] / (len(part) - 1) for part in parts])
        return []

    return cast(Floats2d, vectors), backprop
