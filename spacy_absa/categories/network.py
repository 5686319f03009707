"""HDAE (Tai et al. 2022): category i, seed j with weight w_ij, sense k, squared distance D."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..layers.blocks import Array, length_mask, masked_mean
from .geometry import Ball
from .regularisers import scope, seed_dependence, sense_independence
from .settings import Settings
from .teacher import Teacher

# Self-training's targets trust the seed count and single words more than a prediction does, and are more
# certain. Both favour the specific categories, which the general one's extra bias makes up for.
_OWN_COUNT = 2.5
_OWN_FOCUS = 5.0
_OWN_BIAS = 0.75
_OWN_SHARPNESS = 3.0


class SegmentBatch(NamedTuple, Generic[Array]):
    """Clauses or aspects: their word vectors, and how often each seed occurs in them."""

    words: Array  # (segments, words, width), padded
    lengths: Array  # (segments,)
    counts: Array  # (segments, seeds)


class SegmentEncoder(nn.Module):
    """v = Σ_t c_t e_t with c = softmax_t(e_tᵀ M mean(e) + f_t), at a fixed distance from the origin.

    The paper has no f. It lets the words that are near a category count for more before M is trained.
    """

    def __init__(self, *, width: int, radius: float, attention: bool) -> None:
        super().__init__()
        self.radius = radius
        self.matrix = nn.Parameter(torch.zeros(width, width)) if attention else None

    def forward(self, words: Tensor, mask: Tensor, focus: Tensor) -> Tensor:
        """(segments, words, width), (segments, words), f (segments, words) -> (segments, width)."""
        if self.matrix is not None:
            query = unit(masked_mean(words, mask)) @ self.matrix.T
            focus = focus + along(words, query[..., None]).squeeze(-1)
        return self.pool(words, mask, focus)

    def pool(self, words: Tensor, mask: Tensor, scores: Tensor) -> Tensor:
        """The mean under softmax(scores). A segment without words is the origin."""
        shares = scores.masked_fill(~mask, -1e9).softmax(-1) * mask
        return self.radius * unit((shares[:, None] @ words).squeeze(1))


class HDAE(nn.Module):
    """The seeds of all categories lie along one axis, so categories may have any number of them."""

    owners: Tensor  # (seeds,): each seed's category
    weights: Tensor  # (seeds,): w, summing to 1 in each category
    centres: Tensor  # (categories, width): the weighted means of the seeds before training

    def __init__(
        self, *, width: int, seed_counts: Sequence[int], general: int, packaged: bool, settings: Settings
    ) -> None:
        super().__init__()
        self.settings = settings
        self.general = general
        # A general category that the user describes holds much of the text. Ours takes what is left over.
        self.general_bias = settings.packaged_general_bias if packaged else settings.general_bias
        self.seed_counts = list(seed_counts)
        owners = torch.repeat_interleave(torch.tensor(self.seed_counts))
        self.ball = Ball(settings.curvature)
        self.encoder = SegmentEncoder(width=width, radius=settings.radius, attention=settings.attention)
        self.teacher = Teacher(members=functional.one_hot(owners).float(), general=general)
        self.senses = nn.Parameter(torch.zeros(len(owners), settings.senses, width))
        self.register_buffer("owners", owners, persistent=False)
        self.register_buffer("weights", torch.zeros(len(owners)))
        self.register_buffer("centres", torch.zeros(len(seed_counts), width))

    @torch.no_grad()
    def plant(self, vectors: Tensor, weights: Tensor) -> None:
        """Start from the seeds' vectors (seeds, width) and their weights (seeds,), which are positive."""
        self.weigh(vectors, weights)
        vectors = self.place(vectors)
        self.centres.copy_(self.means(vectors))

        # The same seeds always give the same model, and a seed's senses average to its vector.
        noise = torch.randn(self.senses.shape, generator=torch.Generator().manual_seed(0)).to(vectors)
        noise = unit(noise - noise.mean(1, keepdim=True))
        noise = noise * self.settings.sense_noise * self._radii()[self.owners, None]
        self.senses.copy_(vectors[:, None] + noise - noise.mean(1, keepdim=True))

    def weigh(self, vectors: Tensor, weights: Tensor) -> None:
        members = self.teacher.members
        self.teacher.strengths.copy_(weights / (weights[:, None] * members).amax(0)[self.owners])
        weights = weights * vectors.any(-1)  # a word that has no static vector is only counted
        self.weights.copy_(weights / (weights @ members)[self.owners])

    def place(self, vectors: Tensor) -> Tensor:
        """Where the seeds start in the ball: (seeds, width) -> (seeds, width)."""
        vectors = unit(vectors)
        vectors = vectors / self.means(vectors).norm(dim=-1, keepdim=True)[self.owners]
        # What all categories share, such as being about a hotel, tells none of them apart.
        vectors = vectors - self.settings.contrast * unit(self.means(vectors).mean(0))
        return vectors * (self._radii() / self.means(vectors).norm(dim=-1, keepdim=True))[self.owners]

    def project(self, words: Tensor) -> Tensor:
        """The encoder's word vectors as a SegmentBatch holds them."""
        return words

    def read(self, words: Tensor, mask: Tensor) -> Tensor:
        """(segments, words, width), (segments, words) -> (segments, width)."""
        return self.encoder(words, mask, self.settings.focus * self._relevance(words))

    def gist(self, words: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Apart from any seeds: each segment's direction, its words' shares, and the logit that it is about
        a topic. Without a prior, a word counts by its length alone and every segment is about something."""
        lengths = words.norm(dim=-1) * mask
        shares = functional.normalize(lengths, p=1, dim=-1)
        return unit(masked_mean(words, mask)), shares, torch.full_like(lengths[:, 0], torch.inf)

    def seed_shares(self, segments: Tensor) -> Tensor:
        return self.weights

    def choose_senses(self, segments: Tensor) -> Tensor:
        """g_ijk = softmax_k(exp(-β D(v, s_ijk)) / τ): (segments, width) -> (segments, seeds, senses)."""
        distances = self.ball.pairwise(segments, self.senses.flatten(0, 1)).unflatten(
            1, self.senses.shape[:2]
        )
        # Less 1, which softmax ignores, so that float32 keeps the differences at a small β.
        return ((-self.settings.beta * distances).expm1() / self.settings.tau).softmax(-1)

    def category_vectors(self, segments: Tensor) -> Tensor:
        """a_i = Σ_j w_ij Σ_k g_ijk s_ijk: (segments, width) -> (segments, categories, width)."""
        shares = self.choose_senses(segments) * self.seed_shares(segments)[..., None]
        pairs = zip(shares.split(self.seed_counts, dim=1), self.senses.split(self.seed_counts), strict=True)
        return torch.stack([share.flatten(1) @ senses.flatten(0, 1) for share, senses in pairs], dim=1)

    def classify(self, segments: Tensor, categories: Tensor) -> Tensor:
        """The logits of p_i ∝ exp(-β D(v, a_i)): (segments, width), (..., categories, width)."""
        settings = self.settings
        # Measured from an unrelated segment's distance, or the category nearest the origin would always win.
        norms = self.centres.square().sum(-1)
        unrelated = self.ball.from_products(torch.full_like(norms, settings.radius**2), norms, 0 * norms)
        nearness = unrelated - self.ball.squared_distance(segments[:, None], categories)
        nearness = nearness * segments.any(-1, keepdim=True)
        return settings.logit_scale * settings.beta * nearness + self.general_bias * ~self._is_specific()

    def predict(self, batch: SegmentBatch[Tensor]) -> Tensor:
        """-> log-probabilities (segments, categories)."""
        words, mask = batch.words.float(), length_mask(batch.lengths, batch.words.shape[1])
        segments = self.read(words, mask)
        logits = self.classify(segments, self.category_vectors(segments)) + self._likest(words, mask)
        return (logits + self._counted(batch.counts)).log_softmax(-1)

    def loss(self, batch: SegmentBatch[Tensor]) -> Tensor:
        terms = self.loss_terms(batch)
        return sum(
            (getattr(self.settings, name) * term for name, term in terms.items()), 0 * self.senses.sum()
        )

    def loss_terms(self, batch: SegmentBatch[Tensor]) -> dict[str, Tensor]:
        """Each term that is switched on, under the name of its weight."""
        settings = self.settings
        words, mask = batch.words.float(), length_mask(batch.lengths, batch.words.shape[1])
        segments = self.read(words, mask)
        categories = self.category_vectors(segments)
        logits = self.classify(segments, categories) + self._likest(words, mask)
        by_category = self.senses.split(self.seed_counts)
        d1, d2, d3 = settings.margins
        terms = {
            "reconstruction": lambda: self._reconstruction(segments, categories, logits.softmax(-1)),
            "distillation": lambda: functional.cross_entropy(logits, self.teacher(batch.counts)),
            "self_training": lambda: functional.cross_entropy(
                logits, self._own_labels(words, mask, batch.counts)
            ),
            "seed_dependence": lambda: seed_dependence(self.ball, by_category, d1),
            "sense_independence": lambda: sense_independence(self.ball, self.senses, d2),
            "scope": lambda: scope(self.ball, self.senses, self.centres[self.owners], d3),
        }
        values = {name: term() for name, term in terms.items() if getattr(settings, name)}
        if settings.refit_teacher and self.training:
            self.teacher.refit(batch.counts, logits.argmax(-1))
        return values

    def _reconstruction(self, segments: Tensor, categories: Tensor, probabilities: Tensor) -> Tensor:
        """J_r = Σ_n max(0, 1 - cos(r, v) + cos(r, v_n)), as a mean. Batches come shuffled, so the
        segments that follow one are a random sample."""
        cosines = unit(self.ball.midpoint(categories, probabilities)) @ unit(segments).T
        count = len(segments)
        rows = torch.arange(count, device=segments.device)
        others = (rows[:, None] + rows[1 : self.settings.negatives + 1]) % count
        hinges = (1 - cosines.diagonal()[:, None] + cosines.gather(1, others)).relu()
        return hinges.sum() / max(hinges.numel(), 1)

    @torch.no_grad()
    def _own_labels(self, words: Tensor, mask: Tensor, counts: Tensor) -> Tensor:
        """What the untrained geometry and the seed count say together. It follows no trained vector."""
        segments = self.encoder.pool(words, mask, _OWN_FOCUS * self._relevance(words))
        logits = self.classify(segments, self.centres) + _OWN_COUNT * self._counted(counts)
        return (_OWN_SHARPNESS * (logits + _OWN_BIAS * ~self._is_specific())).softmax(-1)

    def _relevance(self, words: Tensor) -> Tensor:
        """Each word's cosine to the nearest category that is not the general one: (segments, words)."""
        return along(words, unit(self.centres[self._is_specific()]).T).amax(-1)

    def _likest(self, words: Tensor, mask: Tensor) -> Tensor | float:
        """What single words add to each category's logit by their likeness to a seed."""
        return 0.0

    def _radii(self) -> Tensor:
        return torch.where(self._is_specific(), self.settings.radius, self.settings.general_radius)[:, None]

    def _counted(self, counts: Tensor) -> Tensor:
        return self.settings.count_weight * self.teacher.evidence(counts) * self._is_specific()

    def means(self, vectors: Tensor) -> Tensor:
        """Each category's weighted mean: (seeds, width) -> (categories, width)."""
        return self.teacher.members.T @ (self.weights[:, None] * vectors)

    def _is_specific(self) -> Tensor:
        return torch.arange(len(self.centres), device=self.centres.device) != self.general


def unit(vectors: Tensor) -> Tensor:
    return functional.normalize(vectors, dim=-1, eps=1e-8)


def along(words: Tensor, directions: Tensor) -> Tensor:
    """unit(words) @ directions, without a copy of the words."""
    return words @ directions / words.norm(dim=-1, keepdim=True).clamp(min=1e-8)
