"""The values of the group column, merged across case and spacing."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

MAX_GROUPS = 500


@dataclass(frozen=True)
class Groups:
    names: list[str]  # the largest first
    positions: dict[str, int]  # of each way in which one was written
    unnamed: list[int]  # the blank one and the pooled rest, which are nobody's best or worst


def find_groups(written: Counter[str]) -> Groups:
    totals: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for name, count in written.most_common():
        totals[_key(name)] += count
        spellings.setdefault(_key(name), name or "(blank)")
    kept = totals.most_common(MAX_GROUPS if len(totals) <= MAX_GROUPS else MAX_GROUPS - 1)
    positions = {key: at for at, (key, _) in enumerate(kept)}
    names = [spellings[key] for key in positions]
    unnamed = [positions[""]] if "" in positions else []
    if len(kept) < len(totals):
        names.append(f"({len(totals) - len(kept):,} others)")
        unnamed.append(len(kept))
    return Groups(names, {name: positions.get(_key(name), len(kept)) for name in written}, unnamed)


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
