"""HDAE's settings. docs/hdae.md says what each one does."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

_SIGNED = ("general_bias", "packaged_general_bias", "margins")
_POSITIVE = ("radius", "general_radius", "senses", "beta", "tau", "logit_scale")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The arguments of the HDAE architectures, checked."""

    curvature: float
    radius: float
    general_radius: float
    general_bias: float
    packaged_general_bias: float
    contrast: float
    attention: bool
    focus: float
    senses: int
    sense_noise: float
    beta: float
    tau: float
    logit_scale: float
    count_weight: float
    reconstruction: float
    negatives: int
    distillation: float
    refit_teacher: bool
    self_training: float
    seed_dependence: float
    sense_independence: float
    scope: float
    margins: Sequence[float]

    def __post_init__(self) -> None:
        for name in (each.name for each in fields(self) if each.name not in _SIGNED):
            value = getattr(self, name)
            if not (value > 0 if name in _POSITIVE else value >= 0):
                least = "above 0" if name in _POSITIVE else "0 or more"
                raise ValueError(f"HDAE's {name} is {value}, and must be {least}.")
