"""OpoSum's labelled segments, and its format for seed words."""

from collections.abc import Sequence
from pathlib import Path

from ..files import CorpusError, read_lines, reading
from ..items import CategoryItem
from ..splits import Split

Seeds = dict[str, dict[str, float]]


def read_labels(path: Path) -> list[str]:
    number, header = read_lines(path)[0]
    if "|" not in header:
        raise CorpusError(f"{path}, line {number}: expected the labels, separated by |")
    return header.split("|")


def read_segments(path: Path) -> Split[CategoryItem]:
    split: Split[CategoryItem] = Split()
    labels = read_labels(path)
    lines = read_lines(path)
    for (previous, _), (number, line) in zip(lines, lines[1:], strict=False):
        text, tab, indices = line.rpartition("\t")
        if not tab and number > previous + 1:
            continue  # a review's id, which follows a blank line
        with reading(path, f"line {number}"):
            if not tab:
                raise ValueError("expected a text, a tab and label indices")
            found = {int(index) for index in indices.split()}
            if not found <= set(range(len(labels))):
                raise ValueError(f"label indices run from 0 to {len(labels) - 1}, but found {indices}")
        cats = {label: float(i in found) for i, label in enumerate(labels)}
        split.items.append(CategoryItem(text=text.strip(), cats=cats))
    return split


def read_seeds(path: Path, labels: Sequence[str]) -> Seeds:
    """The file has a line of `word:weight` for each label, in order."""
    lines = read_lines(path)
    if len(lines) != len(labels):
        raise CorpusError(f"{path}: there are {len(lines)} lines for {len(labels)} categories")
    seeds: Seeds = {label: {} for label in labels}
    for label, (number, line) in zip(labels, lines, strict=True):
        with reading(path, f"line {number}"):
            for entry in line.split():
                word, _, weight = entry.rpartition(":")
                if not word:
                    raise ValueError(f"expected word:weight, but found {entry!r}")
                seeds[label].setdefault(word, float(weight))  # short lists are padded with repeats
    return seeds
