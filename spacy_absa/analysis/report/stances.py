"""What a pipeline's labels mean to the report."""

import re
from enum import IntEnum

from ...errors import AbsaError


class Stance(IntEnum):
    """How a mention counts in the report."""

    COMPLAINT = 0
    PRAISE = 1
    NEUTRAL = 2
    REQUEST = 3


_POLARITIES = {"negative": Stance.COMPLAINT, "positive": Stance.PRAISE, "neutral": Stance.NEUTRAL}
_EXAMPLE = "such as good=positive,bad=negative or 1=negative,2=negative,3=neutral,4=positive,5=positive"


class Stances:
    """The stance of each label: as `--polarity-map` says, or as its name does, such as "very negative"."""

    def __init__(self, polarity_map: str | None = None) -> None:
        self._known: dict[str, Stance | None] = {} if polarity_map is None else {**_parse(polarity_map)}

    def of(self, label: str | None) -> Stance | None:
        """None if nothing says what the label means."""
        key = (label or "neutral").strip().casefold()
        if key not in self._known:
            named = [
                stance
                for name, stance in _POLARITIES.items()
                if re.search(f"{name[:5]}|{name[:3]}(?![a-z])", key)
            ]
            self._known[key] = named[0] if len(named) == 1 else None
        return self._known[key]


def _parse(polarity_map: str) -> dict[str, Stance]:
    stances: dict[str, Stance] = {}
    for pair in polarity_map.strip(", ").split(","):
        label, _, polarity = (part.strip().casefold() for part in pair.rpartition("="))
        if not label or polarity not in _POLARITIES:
            raise AbsaError(
                f"--polarity-map cannot read {pair.strip()!r}. It takes pairs of a label and "
                f"positive, negative or neutral, {_EXAMPLE}."
            )
        if stances.setdefault(label, _POLARITIES[polarity]) != _POLARITIES[polarity]:
            raise AbsaError(f"--polarity-map gives the label {label!r} two meanings.")
    return stances
