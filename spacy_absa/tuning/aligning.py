"""Finding a line's words in its translation, by the vectors of a multilingual encoder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from ..corpus.items import Offsets
from ..encoder.pretrained import read_pretrained

# Languages are most alike in the middle layers.
_DEPTH = 2 / 3


class Line(NamedTuple):
    """Each word piece's characters, and its unit vector."""

    offsets: Sequence[Offsets]
    vectors: np.ndarray


class LineEncoder:
    def __init__(self, name: str) -> None:
        pretrained = read_pretrained(name)
        self._transformer = pretrained.transformer.eval()
        self._tokenizer = Tokenizer.from_str(pretrained.tokenizer)
        self._tokenizer.enable_truncation(pretrained.config["max_position_embeddings"] - 2)

    def __call__(self, text: str) -> Line:
        pieces = self._tokenizer.encode(text)
        with torch.inference_mode():
            layers = self._transformer(torch.tensor([pieces.ids]), output_hidden_states=True).hidden_states
        vectors = torch.nn.functional.normalize(layers[round(_DEPTH * (len(layers) - 1))][0]).numpy()
        kept, offsets = [], []
        for index, (start, end) in enumerate(pieces.offsets):
            if letters := text[start:end].lstrip():  # a piece can hold the space before it
                kept.append(index)
                offsets.append((end - len(letters), end))
        return Line(offsets, vectors[kept])


def translated_offsets(term: Offsets, source: Line, target: Line) -> Offsets | None:
    """None unless the term's pieces, and one unbroken run of the target's, are nearest to each other."""
    inside = np.array([start < term[1] and term[0] < end for start, end in source.offsets], dtype=bool)
    if not inside.any() or not target.offsets:
        return None
    similarity = source.vectors @ target.vectors.T
    run = np.flatnonzero(inside[similarity.argmax(axis=0)])
    if (
        not len(run)
        or run[-1] - run[0] >= len(run)
        or not np.isin(similarity[inside].argmax(axis=1), run).all()
    ):
        return None
    return target.offsets[run[0]][0], target.offsets[run[-1]][1]
