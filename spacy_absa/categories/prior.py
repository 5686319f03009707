"""What labelled domains taught about seed words. It holds nothing of any one domain's categories."""

import math
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from spacy.language import Language
from torch import Tensor, nn
from torch.nn import functional

from ..errors import AbsaError
from .network import along, unit

PRIORS = Path(__file__).parent / "priors"
SUFFIX = ".safetensors"

_FOR_ENCODER = {"all-MiniLM-L6-v2": "minilm", "paraphrase-multilingual-MiniLM-L12-v2": "multilingual"}
# The defaults suit OpoSum, half of whose text is general. These were chosen on SemEval-16's dev sets.
_OWN_SETTINGS = {"multilingual": {"general_bias": 3.0}}
_WORD_NORM = 6.0  # about that of MiniLM's word vectors, which count for more the longer they are


class Prior(nn.Module):
    """`python -m benchmarks.hdae prior` trains it. Nothing else does."""

    def __init__(self, *, width: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(width, rank) / math.sqrt(width))
        self.up = nn.Parameter(torch.zeros(rank, width))
        self.shifts = nn.Parameter(torch.zeros(2, width))  # of words, and of seeds
        self.salience = nn.Parameter(torch.zeros(width))
        self.readings = nn.Parameter(torch.zeros(width, 3))
        self.topicality = nn.Parameter(torch.zeros(width + 1))  # the last is a bias
        # Each multiplies the setting of its name, or is used as it is.
        self.contrast = nn.Parameter(torch.ones(1))
        self.spread = nn.Parameter(torch.full((1,), 0.8))
        self.choice = nn.Parameter(torch.full((1,), 2.0))
        self.likeness = nn.Parameter(torch.full((1,), 0.4))
        # A row for each kind of evidence: nearness, the likest word, the seed count, and none.
        # A column for each of 1, log(seeds), 1 / seeds and 1 / categories.
        self.specific = nn.Parameter(functional.pad(torch.tensor([[0.5], [2.0], [0.3], [0.0]]), (0, 3)))
        # The general category's nearness and bias, then a topic that is not listed: 1, log(categories) and
        # 1 / categories.
        self.general = nn.Parameter(torch.tensor([0.4, -1.0, 0.0, -1.0, 1.0]))

    def words(self, vectors: Tensor) -> Tensor:
        """(..., width) -> (..., width), in a space where topics lie apart."""
        return self._project(vectors, self.shifts[0]) * vectors.norm(dim=-1, keepdim=True) / _WORD_NORM

    def seeds(self, vectors: Tensor) -> Tensor:
        return self._project(vectors, self.shifts[1])

    def weigh(self, words: Tensor) -> Tensor:
        """How much each word names a topic, in logits: (..., width) -> (...)."""
        return along(words, self.salience[:, None]).squeeze(-1) * math.sqrt(words.shape[-1])

    def gist(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """See `HDAE.gist`."""
        shares = self.weigh(words).masked_fill(~mask, -1e9).softmax(-1)
        vectors = unit((shares[:, None] @ words).squeeze(1))
        logits = vectors @ self.topicality[:-1] * math.sqrt(words.shape[-1]) + self.topicality[-1]
        return vectors, shares, logits

    def _project(self, vectors: Tensor, shift: Tensor) -> Tensor:
        scale = math.sqrt(vectors.shape[-1])
        vectors = scale * functional.normalize(vectors, dim=-1, eps=1e-8)
        return (vectors + functional.gelu(vectors @ self.down) @ self.up + shift) / scale


def prior_name(nlp: Language) -> str | None:
    """That of the packaged prior for the pipeline's shared encoder."""
    encoder = nlp.config.interpolate()["components"]["absa_encoder"]["model"]
    name = str(encoder.get("name", "")).rstrip("/")
    return next((prior for ending, prior in _FOR_ENCODER.items() if name.endswith(ending)), None)


def prior_settings(name: str) -> dict[str, Any]:
    """The settings of HDAE.v2 with which a packaged prior is shipped."""
    return {"prior": name, **_OWN_SETTINGS.get(name, {})}


def read_prior(name_or_path: str) -> dict[str, Tensor]:
    packaged = PRIORS / f"{name_or_path}{SUFFIX}"
    path = packaged if packaged.is_file() else Path(name_or_path)
    if not path.is_file():
        names = ", ".join(sorted(each.stem for each in PRIORS.glob(f"*{SUFFIX}")))
        raise AbsaError(f"HDAE's prior {name_or_path!r} is neither a file nor a packaged one: {names}.")
    return {name: tensor.float() for name, tensor in safetensors.torch.load_file(path).items()}


def write_prior(prior: Prior, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    safetensors.torch.save_file({name: each.half() for name, each in prior.state_dict().items()}, path)
