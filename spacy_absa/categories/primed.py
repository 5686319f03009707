"""HDAE whose scales, biases and projection come from a prior, so that its scores are probabilities."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from .network import HDAE, SegmentBatch, along, unit
from .prior import Prior
from .settings import Settings

_KNEE = 10.0  # how sharply a word's likeness to a seed starts to count


class PrimedHDAE(HDAE):
    """Beyond HDAE:

    - a segment's distance from the origin is its own;
    - it leans to the seeds that are near it, as it does to their senses;
    - a word that is like a seed counts, as the seed itself does;
    - the general category is the sum of two: remarks on the whole, and topics that are not listed.
    """

    planted: Tensor  # (seeds, width): the seeds before training
    offsets: Tensor  # (categories,): in logits, fitted by `ground`

    def __init__(
        self,
        *,
        width: int,
        rank: int,
        seed_counts: Sequence[int],
        general: int,
        packaged: bool,
        settings: Settings,
    ) -> None:
        super().__init__(
            width=width, seed_counts=seed_counts, general=general, packaged=packaged, settings=settings
        )
        with torch.random.fork_rng(devices=[]):
            self.prior = Prior(width=width, rank=rank).requires_grad_(False)
        self.register_buffer("planted", torch.zeros(sum(seed_counts), width))
        self.register_buffer("offsets", torch.zeros(len(seed_counts)))

    def forward(self, batch: SegmentBatch) -> Tensor:
        return self.predict(batch)

    def project(self, words: Tensor) -> Tensor:
        return self.prior.words(words)

    @torch.no_grad()
    def plant(self, vectors: Tensor, weights: Tensor) -> None:
        super().plant(vectors, weights)
        self.planted.copy_(self.senses.mean(1))

    def place(self, vectors: Tensor) -> Tensor:
        prior, settings = self.prior, self.settings
        vectors = unit(prior.seeds(vectors))
        specific = self.means(vectors)[self._is_specific()]
        shared = specific.mean(0) * (1 - 1 / len(specific))  # a lone category shares nothing
        vectors = unit(vectors - settings.contrast * prior.contrast * shared)
        lengths = self.means(vectors).norm(dim=-1, keepdim=True) ** prior.spread
        return vectors * (self._radii() / lengths)[self.owners]

    def read(self, words: Tensor, mask: Tensor) -> Tensor:
        return self._reach(self.encoder(words, mask, self._focus(words)))

    def gist(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self.prior.gist(words, mask)

    def seed_shares(self, segments: Tensor) -> Tensor:
        """w_ij, leaning to the seeds that are near each segment: (segments, width) -> (segments, seeds)."""
        shares = self.weights * (self.prior.choice * unit(segments) @ unit(self.planted).T).exp()
        return shares / (shares @ self.teacher.members)[:, self.owners]

    def classify(self, segments: Tensor, categories: Tensor) -> Tensor:
        settings, learnt = self.settings, self.prior.general
        # Measured from the distance of an unrelated category as far from the origin.
        own, others = segments.square().sum(-1)[:, None], categories.square().sum(-1)
        products = (segments[:, None] * categories).sum(-1)
        nearness = self.ball.from_products(own, others, 0 * products)
        nearness = (
            settings.logit_scale * settings.beta * (nearness - self.ball.from_products(own, others, products))
        )
        scales = self._scales()
        _, on_the_whole, on_a_topic = self._readings(segments).unbind(-1)
        count = len(self.seed_counts) - 1
        whole = learnt[0] * nearness[:, self.general] * settings.radius / settings.general_radius + learnt[1]
        unlisted = learnt[2] + learnt[3] * math.log(count) + learnt[4] / count
        general = self.general_bias + torch.logaddexp(whole + on_the_whole, unlisted + on_a_topic)
        specific = scales[0] * nearness + scales[3]
        return torch.where(self._is_specific(), specific, general[:, None]) + self.offsets

    def _likest(self, words: Tensor, mask: Tensor) -> Tensor:
        cosines = along(words, unit(self.planted).T).masked_fill(~mask[..., None], -1).amax(1)
        excess = functional.softplus(cosines - self.prior.likeness, beta=_KNEE) * self.teacher.strengths
        likest = torch.stack([each.amax(-1) for each in excess.split(self.seed_counts, dim=-1)], dim=-1)
        return self._scales()[1] * likest * self._is_specific()

    def _counted(self, counts: Tensor) -> Tensor:
        evidence = self.teacher.evidence(counts).log1p()
        return self.settings.count_weight * self._scales()[2] * evidence * self._is_specific()

    @torch.no_grad()
    def _own_labels(self, words: Tensor, mask: Tensor, counts: Tensor) -> Tensor:
        """What the model said before training."""
        segments = self._reach(self.encoder.pool(words, mask, self._focus(words)))
        logits = self.classify(segments, self.centres) + self._likest(words, mask) + self._counted(counts)
        return logits.softmax(-1)

    def _focus(self, words: Tensor) -> Tensor:
        focus = self.settings.focus
        return self.prior.weigh(words) + (focus and focus * self._relevance(words))

    def _reach(self, segments: Tensor) -> Tensor:
        return segments * 2 * self._readings(segments)[:, :1].sigmoid()

    def _readings(self, segments: Tensor) -> Tensor:
        """(segments, 3): how far out each one lies, how much it is about the whole, and about some topic."""
        return unit(segments) @ self.prior.readings * math.sqrt(segments.shape[-1])

    def _scales(self) -> Tensor:
        """(kinds of evidence, categories). Seeds of unequal weights count as fewer."""
        seeds = 1 / (self.weights.square() @ self.teacher.members)
        ones = torch.ones_like(seeds)
        return self.prior.specific @ torch.stack([ones, seeds.log(), 1 / seeds, ones / (len(seeds) - 1)])
