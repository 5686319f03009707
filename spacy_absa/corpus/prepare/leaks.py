"""Keeping test texts out of dev sets, and both out of training."""

from collections.abc import Iterable

from ..items import Item
from ..splits import Corpus, Split, text_key

# A shorter text, such as "I highly recommend this product", recurs by chance.
MIN_CONTAINED_LENGTH = 30


def remove_leaks(corpora: Iterable[Corpus], *, unscored: Iterable[Corpus] = ()) -> set[str]:
    """Drop leaks in place and return the held-out texts' keys. `unscored` only adds texts to hold out."""
    corpora = list(corpora)
    everything = [*corpora, *unscored]
    dev, test = (
        {key for corpus in everything if name in corpus for key in corpus[name].keys()}  # noqa: SIM118
        for name in ("dev", "test")
    )
    for corpus in corpora:
        for name, split in corpus.items():
            if name != "test":
                split.drop("in a test set", lambda item: text_key(item.text) in test)
            if name == "train":
                split.drop("in a dev set", lambda item: text_key(item.text) in dev)
    return dev | test


def drop_containing(split: Split[Item], held_out: set[str]) -> None:
    """Drop the whole reviews from which a held-out text was taken."""
    length = MIN_CONTAINED_LENGTH
    by_opening: dict[str, list[str]] = {}
    for key in held_out:
        if len(key) >= length:
            by_opening.setdefault(key[:length], []).append(key)

    def contains_one(item: Item) -> bool:
        review = text_key(item.text)
        return any(
            review.startswith(key, start)
            for start in range(len(review) - length + 1)
            for key in by_opening.get(review[start : start + length], ())
        )

    split.drop("contains a dev or test text", contains_one)


def drop_repeats(split: Split[Item]) -> None:
    first = {text_key(item.text): item for item in reversed(split.items)}
    split.drop("repeated", lambda item: first[text_key(item.text)] is not item)
