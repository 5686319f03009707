"""The bag-of-words teacher."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_MEMORY = 0.98  # of the tallies at each step
_PRIOR = 1.0  # imagined agreements, so that a rare seed is not judged by one occurrence
_SHARPNESS = 4.0  # with the paper's 1, a segment with one seed would get a target near uniform


class Teacher(nn.Module):
    """softmax_i(Σ_j z_ij count_ij), and the general category where no seed occurs."""

    strengths: Tensor  # (seeds,): each seed's weight as a share of its category's highest
    members: Tensor  # (seeds, categories), one-hot
    occurrences: Tensor  # (seeds,)
    agreements: Tensor  # (seeds,)

    def __init__(self, *, members: Tensor, general: int) -> None:
        super().__init__()
        self.general = general
        self.register_buffer("members", members, persistent=False)
        self.register_buffer("strengths", torch.ones(len(members)))
        self.register_buffer("occurrences", torch.zeros(len(members)))
        self.register_buffer("agreements", torch.zeros(len(members)))

    @property
    def quality(self) -> Tensor:
        """z: (seeds,), the share of each seed's occurrences that the student gave to the seed's category."""
        return (self.agreements + _PRIOR) / (self.occurrences + _PRIOR)

    def evidence(self, counts: Tensor) -> Tensor:
        """(segments, seeds) -> (segments, categories)."""
        return (counts * self.strengths * self.quality) @ self.members

    def forward(self, counts: Tensor) -> Tensor:
        """(segments, seeds) -> probabilities (segments, categories)."""
        probabilities = (_SHARPNESS * self.evidence(counts)).softmax(-1)
        general = functional.one_hot(counts.new_tensor(self.general).long(), probabilities.shape[-1])
        return torch.where(counts.any(-1, keepdim=True), probabilities, general)

    @torch.no_grad()
    def refit(self, counts: Tensor, student: Tensor) -> None:
        """Tally the student's choices: (segments, seeds), (segments,)."""
        self.occurrences.mul_(_MEMORY).add_(counts.sum(0))
        self.agreements.mul_(_MEMORY).add_((counts * self.members.T[student]).sum(0))
