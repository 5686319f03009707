"""Exact chart decoders, for a whole batch at once: each step fills the spans of one width."""

import numpy as np
from numpy.lib.stride_tricks import as_strided


def best_dependencies(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The best projective tree with one root (Eisner 1996).

    scores: (sentences, words, 1 + words), for each word's head; column 0 is the root.
    Returns (sentences, words) head positions, with -1 for the root.
    """
    count, size = scores.shape[:2]
    arcs = scores[:, :, 1:].transpose(2, 1, 0)  # head, dependent, sentence
    # Indexed by head, then far end. A complete span takes no more dependents on that side.
    complete, partial = np.zeros((2, size, size, count), dtype=scores.dtype)
    complete_splits, partial_splits = np.zeros((2, size, size, count), dtype=np.int64)
    for width in range(1, size):
        left = np.arange(size - width)
        right = left + width
        halves = _along_rows(complete, 0, 0, width) + _along_rows(complete, width, 1, width)
        best = halves.max(axis=1)
        partial[left, right], partial[right, left] = best + arcs[left, right], best + arcs[right, left]
        partial_splits[left, right] = partial_splits[right, left] = halves.argmax(axis=1) + left[:, None]

        leftward = _along_columns(complete, 0, 0, width) + _along_rows(partial, width, 0, width)
        complete[right, left] = leftward.max(axis=1)
        complete_splits[right, left] = leftward.argmax(axis=1) + left[:, None]
        rightward = _along_rows(partial, 0, 1, width) + _along_columns(complete, 1, width, width)
        complete[left, right] = rightward.max(axis=1)
        complete_splits[left, right] = rightward.argmax(axis=1) + left[:, None] + 1

    heads = np.full((count, size), -1)
    for sentence, length in enumerate(lengths.tolist()):
        sides = complete[:length, 0, sentence] + complete[:length, length - 1, sentence]
        root = int((sides + scores[sentence, :length, 0]).argmax())
        spans = [(root, 0), (root, length - 1)]
        while spans:
            head, end = spans.pop()
            if head != end:
                dependent = complete_splits.item(head, end, sentence)
                heads[sentence, dependent] = head
                split = partial_splits.item(head, dependent, sentence)
                spans += [(dependent, end), (min(head, dependent), split), (max(head, dependent), split + 1)]
    return heads


def best_brackets(scores: np.ndarray, lengths: np.ndarray) -> list[list[tuple[int, int]]]:
    """The spans that do not cross and have the highest total (CKY). The whole sentence is always one.

    scores: (sentences, 1 + words, 1 + words), by start and end. A span is worth having if it is above zero.
    Returns each sentence's spans, parents first.
    """
    count, size = scores.shape[:2]
    totals = np.ascontiguousarray(scores.transpose(1, 2, 0).clip(min=0))
    splits = np.zeros((size, size, count), dtype=np.int64)
    for width in range(2, size):
        start = np.arange(size - width)
        halves = _along_rows(totals, 0, 1, width - 1, size - width)
        halves = halves + _along_columns(totals, 1, width, width - 1, size - width)
        totals[start, start + width] += halves.max(axis=1)
        splits[start, start + width] = halves.argmax(axis=1) + start[:, None] + 1

    trees = []
    for sentence, length in enumerate(lengths.tolist()):
        tree, spans = [], [(0, length)]
        while spans:
            first, last = spans.pop()
            if last - first == length or scores.item(sentence, first, last) > 0:
                tree.append((first, last))
            if last - first > 1:
                split = splits.item(first, last, sentence)
                spans += [(split, last), (first, split)]
        trees.append(tree)
    return trees


def _along_rows(chart: np.ndarray, row: int, column: int, steps: int, spans: int | None = None) -> np.ndarray:
    """A view in which [i, k] is chart[row + i, column + i + k]."""
    return _band(chart, row, column, chart.strides[1], steps, spans)


def _along_columns(
    chart: np.ndarray, row: int, column: int, steps: int, spans: int | None = None
) -> np.ndarray:
    """A view in which [i, k] is chart[row + i + k, column + i]."""
    return _band(chart, row, column, chart.strides[0], steps, spans)


def _band(chart: np.ndarray, row: int, column: int, stride: int, steps: int, spans: int | None) -> np.ndarray:
    shape = (len(chart) - steps if spans is None else spans, steps, chart.shape[2])
    strides = (chart.strides[0] + chart.strides[1], stride, chart.strides[2])
    return as_strided(chart[row:, column:], shape, strides, writeable=False)
