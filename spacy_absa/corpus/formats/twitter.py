"""The Twitter set of Dong et al.: a tweet with `$T$` for its target, the target, and the polarity."""

from pathlib import Path

from ..files import read_lines, reading
from ..items import AspectItem
from ..splits import Split

_PLACEHOLDER = "$T$"
_NUMBERED = {"-1": "negative", "0": "neutral", "1": "positive"}  # as other copies have them


def read_twitter(path: Path) -> Split[AspectItem]:
    split: Split[AspectItem] = Split()
    lines = read_lines(path)
    for i in range(0, len(lines), 3):
        with reading(path, f"line {lines[i][0]}"):
            if i + 3 > len(lines):
                raise ValueError("an item needs three lines: tweet, target and polarity")
            tweet, target, label = (line for _, line in lines[i : i + 3])
            if _PLACEHOLDER not in tweet:
                raise ValueError(f"the tweet has no {_PLACEHOLDER}")
            item = AspectItem(text=tweet.replace(_PLACEHOLDER, target), coverage="some")
            # A tweet has one label, so marking every mention would score it several times.
            start = tweet.index(_PLACEHOLDER)
            item.add_term((start, start + len(target)), _NUMBERED.get(label, label.lower()))
        split.mended["several mentions, first marked"] += tweet.count(_PLACEHOLDER) > 1
        split.items.append(item)
    return split
