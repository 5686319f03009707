"""BERT and RoBERTa under transformers' names for their weights.

Importing transformers' own models takes a quarter of a small job's time, and a fifth of its memory.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# Where these models count positions from.
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}


@dataclass(frozen=True)
class BertSettings:
    model_type: str
    vocab_size: int
    type_vocab_size: int
    max_position_embeddings: int
    hidden_size: int
    intermediate_size: int
    num_hidden_layers: int
    num_attention_heads: int
    layer_norm_eps: float
    hidden_dropout_prob: float
    attention_probs_dropout_prob: float


def first_position(config: Mapping[str, Any]) -> int | None:
    """None for a model that takes no explicit positions and masks, whose rows sentences cannot share."""
    return _FIRST_POSITION.get(config["model_type"])


def is_bert(config: Mapping[str, Any]) -> bool:
    is_plain = config.get("hidden_act") == "gelu" and not config.get("is_decoder")
    return is_plain and first_position(config) is not None


class Bert(nn.Module):
    """Its weights are not initialized: pretrained or saved ones always follow."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        self.config = BertSettings(**{each.name: config[each.name] for each in fields(BertSettings)})
        self.embeddings = _Embeddings(self.config)
        layers = nn.ModuleList(_Layer(self.config) for _ in range(self.config.num_hidden_layers))
        self.encoder = nn.ModuleDict({"layer": layers})

    @property
    def device(self) -> torch.device:
        return self.embeddings.LayerNorm.weight.device

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings.word_embeddings

    def forward(
        self, ids: Tensor, *, attention_mask: Tensor, position_ids: Tensor, token_type_ids: Tensor
    ) -> list[Tensor]:
        """The embeddings, and each layer's states. The mask is (rows, 1, pieces, pieces)."""
        states = [self.embeddings(ids, token_type_ids, position_ids)]
        for layer in self.encoder["layer"].children():
            states.append(layer(states[-1], attention_mask))
        return states


class _Linear(nn.Linear):
    def reset_parameters(self) -> None:
        """Drawing weights that are then replaced would only slow loading."""


class _Embeddings(nn.Module):
    def __init__(self, config: BertSettings) -> None:
        super().__init__()
        self.word_embeddings, self.position_embeddings, self.token_type_embeddings = (
            nn.Embedding.from_pretrained(torch.empty(rows, config.hidden_size), freeze=False)
            for rows in (config.vocab_size, config.max_position_embeddings, config.type_vocab_size)
        )
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)

    def forward(self, ids: Tensor, types: Tensor, positions: Tensor) -> Tensor:
        pieces = self.word_embeddings(ids) + self.token_type_embeddings(types)
        return self.dropout(self.LayerNorm(pieces + self.position_embeddings(positions)))


class _SelfAttention(nn.Module):
    def __init__(self, config: BertSettings) -> None:
        super().__init__()
        self.query, self.key, self.value = (_Linear(config.hidden_size, config.hidden_size) for _ in range(3))
        self.num_attention_heads = config.num_attention_heads
        self.dropout = nn.Dropout(config.attention_probs_dropout_prob)

    def forward(self, pieces: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part(pieces).unflatten(-1, (self.num_attention_heads, -1)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        if pieces.is_cpu:  # there, torch's own attention trains at a third of this speed
            scores = (query * query.shape[-1] ** -0.5) @ key.mT
            heard = self.dropout((scores + mask.to(scores.dtype).log()).softmax(-1)) @ value
        else:
            dropout = self.dropout.p if self.training else 0.0
            heard = functional.scaled_dot_product_attention(query, key, value, mask, dropout)
        return heard.transpose(1, 2).flatten(2)


class _AddAndNorm(nn.Module):
    def __init__(self, inputs: int, config: BertSettings) -> None:
        super().__init__()
        self.dense = _Linear(inputs, config.hidden_size)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)

    def forward(self, inputs: Tensor, skipped: Tensor) -> Tensor:
        return self.LayerNorm(self.dropout(self.dense(inputs)) + skipped)


class _Layer(nn.Module):
    def __init__(self, config: BertSettings) -> None:
        super().__init__()
        output = _AddAndNorm(config.hidden_size, config)
        self.attention = nn.ModuleDict({"self": _SelfAttention(config), "output": output})
        self.intermediate = nn.ModuleDict({"dense": _Linear(config.hidden_size, config.intermediate_size)})
        self.output = _AddAndNorm(config.intermediate_size, config)

    def forward(self, pieces: Tensor, mask: Tensor) -> Tensor:
        pieces = self.attention["output"](self.attention["self"](pieces, mask), pieces)
        return self.output(functional.gelu(self.intermediate["dense"](pieces)), pieces)
