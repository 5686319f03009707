"""What the classifier sees of the encoder's vectors at their full width, beside the narrow graph layers."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..layers.blocks import masked_mean

View = Literal["none", "summary", "attention"]

_KEY_WIDTH = 64
# Adam moves every weight alike, so thousands of inputs at full scale would jolt the logits at each step.
_SCALE = 0.25


class SummaryView(nn.Module):
    """The sentence's summary, which in the paper is BERT's pooled [CLS]."""

    def __init__(self, input_width: int, dropout: float) -> None:
        super().__init__()
        self.width = input_width
        self.dropout = nn.Dropout(dropout)

    def forward(self, vectors: Tensor, rows: Tensor, in_aspect: Tensor, is_word: Tensor) -> Tensor:
        return self.dropout(vectors[rows[:, 0]])


class AttentionView(nn.Module):
    """The aspect's mean vector, and the mean of the sentence's words under an attention from it."""

    def __init__(self, input_width: int, dropout: float) -> None:
        super().__init__()
        self.width = 2 * input_width
        self.query = nn.Linear(input_width, _KEY_WIDTH)
        self.key = nn.Linear(input_width, _KEY_WIDTH, bias=False)
        self.dropout = nn.Dropout(dropout)

    def forward(self, vectors: Tensor, rows: Tensor, in_aspect: Tensor, is_word: Tensor) -> Tensor:
        """(rows, width), (aspects, 1 + words), and two masks (aspects, words) -> (aspects, 2 * width)."""
        vectors = _SCALE * functional.layer_norm(vectors, vectors.shape[-1:])
        words = functional.embedding(rows[:, 1:], vectors)
        keys = functional.embedding(rows[:, 1:], self.key(vectors).float())
        aspect = masked_mean(words, in_aspect)
        scores = (keys @ self.query(aspect).float()[..., None])[..., 0] * _KEY_WIDTH**-0.5
        heard = scores.masked_fill(~is_word, -torch.inf).softmax(-1)[:, None] @ words
        return self.dropout(torch.cat([aspect, heard[:, 0].float()], dim=-1))


VIEWS: dict[View, type[SummaryView | AttentionView]] = {"summary": SummaryView, "attention": AttentionView}
