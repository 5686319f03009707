"""A pretrained transformer, pooled into a vector for each sentence and each word."""

import copy
from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from .bert import Bert, first_position, is_bert
from .pieces import PieceSplitter
from .runtime import RuntimeLayers
from .spelling import TextSplitter


def _build_transformer(config: dict[str, Any], train_embeddings: bool) -> Any:
    transformer = Bert(config) if is_bert(config) else _build_other(config)
    transformer.get_input_embeddings().requires_grad_(train_embeddings)
    return transformer


def _build_other(config: dict[str, Any]) -> Any:
    from transformers import AutoConfig, AutoModel  # takes seconds
    from transformers.initialization import no_init_weights

    with no_init_weights():  # pretrained or saved ones always follow
        transformer = AutoModel.from_config(AutoConfig.for_model(**config), dtype=torch.float32)
    transformer.pooler = None
    return transformer


class TransformerNetwork(nn.Module):
    """Gives the chosen layers side by side. With `retention`, the meaning vectors follow them.

    Fine-tuning erodes the word meanings that seed words rely on. The meaning vectors are a linear reading of
    the chosen layers, which a loss keeps close to what the encoder gave before training began.
    """

    def __init__(
        self,
        *,
        config: dict[str, Any],
        tokenizer: str,
        template: dict[str, Any],
        layers: Sequence[int],
        retention: float,
        train_embeddings: bool,
        int8: bool = False,
        raw_pieces: bool = False,
        pooled: bool = False,
        coarse_int8: bool = False,
    ) -> None:
        super().__init__()
        self._build = partial(_build_transformer, config, train_embeddings)
        self.transformer = self._build()
        settings = self.transformer.config
        self.first_position = first_position(config)
        self._int8 = int8
        self._new_runtime = partial(RuntimeLayers, layers, int8, coarse_int8)
        self._runtime = self._new_runtime()
        max_pieces = min(settings.max_position_embeddings - 2, 512)
        splitter = TextSplitter if raw_pieces else PieceSplitter
        self.splitter = splitter(tokenizer=tokenizer, template=template, max_pieces=max_pieces)
        self.layers = list(layers)
        self.retention = retention
        self.meaning_width = settings.hidden_size
        self.context_width = settings.hidden_size * len(layers)
        self.pooler = nn.Linear(self.meaning_width, self.meaning_width) if pooled else None
        self.meaning = nn.Linear(self.context_width, self.meaning_width) if retention else None
        if self.meaning is not None:
            nn.init.zeros_(self.meaning.bias)
            with torch.no_grad():
                self.meaning.weight.copy_(torch.eye(self.context_width)[-self.meaning_width :])
        self._original: list[TransformerNetwork] = []  # in a list, so that it is neither trained nor saved

    def __getstate__(self) -> dict[str, Any]:
        """Only the transformer's weights are pickled: once it has run, it holds hooks that cannot be."""
        state = super().__getstate__()
        weights = self.transformer.state_dict(keep_vars=True)
        return state | {"_modules": state["_modules"] | {"transformer": weights}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        weights = state["_modules"]["transformer"]
        with torch.random.fork_rng(devices=[]):
            transformer = self._build().train(self.training)  # first: a change of mode merges adapters
        transformer.load_state_dict(weights, assign=True)
        self.transformer = transformer.to(transformer.device)  # moves the buffers too

    def train(self, mode: bool = True) -> Self:
        self._runtime = self._new_runtime()
        return super().train(mode)

    def _load_from_state_dict(self, *args: Any, **options: Any) -> None:
        self._runtime = self._new_runtime()
        super()._load_from_state_dict(*args, **options)

    @property
    def predicts_in_runtime(self) -> bool:
        return isinstance(self.transformer, Bert) and self.transformer.device.type == "cpu"

    @property
    def predicts_in_int8(self) -> bool:
        return self._int8 and self.predicts_in_runtime

    def forward(self, batch: Any) -> Tensor:
        """A PieceBatch -> (rows, width)."""
        if self.first_position is None:
            inputs = {"attention_mask": batch.owners >= 0}
        else:
            inputs = {
                "attention_mask": (batch.owners[:, :, None] == batch.owners[:, None, :])[:, None],
                "position_ids": batch.positions + self.first_position,
                "token_type_ids": batch.types,
            }
        if isinstance(self.transformer, Bert):
            states = self.transformer(batch.ids, **inputs)
        else:
            states = self.transformer(batch.ids, output_hidden_states=True, **inputs).hidden_states
        pieces = torch.cat([states[layer].float() for layer in self.layers], dim=-1).flatten(0, -2)
        return self._pool(pieces, batch)

    def _pool(self, pieces: Tensor, batch: Any) -> Tensor:
        vectors = functional.embedding_bag(batch.members, pieces, batch.offsets, mode="mean")
        if self.pooler is not None:
            first_pieces = pieces[batch.members[batch.offsets[batch.is_summary]]]
            vectors = vectors.index_put((batch.is_summary,), self.pooler(first_pieces).tanh().float())
        return (
            vectors if self.meaning is None else torch.cat([vectors, self.meaning(vectors).float()], dim=-1)
        )

    def predict(self, batch: Any) -> Tensor:
        """If the network `predicts_in_runtime`, the batch must be one that `line_up` made."""
        if not self.predicts_in_runtime:
            return self(batch)
        pieces = self.transformer.embeddings(batch.ids, batch.types, batch.positions + self.first_position)
        lengths = batch.owners[0].bincount().tolist()
        return self._pool(self._runtime(self.transformer.encoder.layer, pieces[0], lengths), batch)

    def loss(self, batch: Any, sample: Any, sample_rows: Tensor) -> tuple[Tensor, Tensor]:
        """The vectors, and the retention loss on `sample`: some of the batch's sentences, packed apart."""
        if self.retention and not self._original:
            self._original.append(copy.deepcopy(self).requires_grad_(False).eval())
        vectors = self(batch)
        if not self.retention:
            return vectors, vectors.new_zeros(())
        original = self._original[0](sample)[:, -self.meaning_width :]
        drift = 1 - functional.cosine_similarity(vectors[sample_rows, -self.meaning_width :], original)
        return vectors, self.retention * (drift[sample.is_summary].mean() + drift[~sample.is_summary].mean())
