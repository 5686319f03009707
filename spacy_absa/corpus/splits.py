"""A split's items with an account of what became of the others, and fixed ways to divide one."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .items import Item

SPLITS = ("train", "dev", "test")

ItemT = TypeVar("ItemT", bound=Item, covariant=True)


@dataclass
class Split(Generic[ItemT]):
    """The items of one split, with a count of what was dropped or mended."""

    items: list[ItemT] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)  # items, by reason
    mended: Counter[str] = field(default_factory=Counter)  # changes to annotations, by kind

    def drop(self, reason: str, unwanted: Callable[[ItemT], bool]) -> None:
        self.dropped[reason] += len(self.take(unwanted).items)

    def take(self, wanted: Callable[[ItemT], bool]) -> "Split[ItemT]":
        """Move some items to a new split."""
        taken: list[ItemT] = []
        kept: list[ItemT] = []
        for item in self.items:
            (taken if wanted(item) else kept).append(item)
        self.items = kept
        return Split(taken)

    def take_texts(self, keys: set[str]) -> "Split[ItemT]":
        return self.take(lambda item: text_key(item.text) in keys)

    def keys(self) -> set[str]:
        return {text_key(item.text) for item in self.items}


Corpus = Mapping[str, Split[Item]]  # by "train", "dev" and "test"


def join(splits: Iterable[Split[ItemT]]) -> Split[ItemT]:
    joined: Split[ItemT] = Split()
    for split in splits:
        joined.items += split.items
        joined.dropped += split.dropped
        joined.mended += split.mended
    return joined


def text_key(text: str) -> str:
    """What two copies of a text share, however they were tokenised: lower-cased letters and digits."""
    # Without the fallback, every text of punctuation alone would equal every other.
    return "".join(filter(str.isalnum, text.lower())) or "".join(text.split())


def fixed_share(keys: set[str], one_in: int, *, avoid: set[str] | None = None) -> set[str]:
    """One in every `one_in` keys, rounded up, taking those in `avoid` last.

    The choice goes by a hash of the text, so it does not depend on file order or on a random generator,
    and copies of a text stay together.
    """
    last = avoid or set()
    ranked = sorted(keys, key=lambda key: (key in last, hashlib.sha256(key.encode()).digest()))
    return set(ranked[: -(-len(keys) // one_in)])
