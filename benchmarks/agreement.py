"""How far two independent labellings of the feedback corpus agree."""

import argparse
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path

from wasabi import table

from spacy_absa.corpus.formats.feedback import read_feedback
from spacy_absa.corpus.items import AspectItem, Offsets

Pairs = Sequence[tuple[AspectItem, AspectItem]]


def read_pairs(folder: Path) -> Pairs:
    pairs = []
    for path in sorted((folder / "second").glob("*.txt")):
        first = {item.text: item for item in read_feedback(folder / path.name).items}
        pairs += [(first[item.text], item) for item in read_feedback(path).items]
    return pairs


def span_f(pairs: Pairs, spans: Callable[[AspectItem], Iterable[Hashable]]) -> float:
    marked = [(set(spans(first)), set(spans(second))) for first, second in pairs]
    return 2 * sum(len(a & b) for a, b in marked) / sum(len(a) + len(b) for a, b in marked)


def label_agreement(
    pairs: Pairs, labels: Callable[[AspectItem], Mapping[Offsets, Hashable]]
) -> tuple[int, float, float]:
    """On the spans that both marked: their number, the share with one label, and Cohen's kappa."""
    marked = [(labels(first), labels(second)) for first, second in pairs]
    both = [(a[span], b[span]) for a, b in marked for span in a if span in b]
    same = sum(a == b for a, b in both) / len(both)
    firsts, seconds = Counter(a for a, _ in both), Counter(b for _, b in both)
    by_chance = sum(firsts[label] * seconds[label] for label in firsts) / len(both) ** 2
    return len(both), same, (same - by_chance) / (1 - by_chance)


def clause_labels(name: str) -> Callable[[AspectItem], dict[Offsets, Hashable]]:
    return lambda item: {each.offsets: getattr(each, name) for each in item.clauses or ()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("assets/feedback"))
    pairs = read_pairs(parser.parse_args().folder)
    print(f"{len(pairs)} reviews")
    spans: dict[str, Callable[[AspectItem], Iterable[Hashable]]] = {
        "terms": lambda item: item.terms,
        "terms with polarity": lambda item: item.terms.items(),
        "terms with opinion words": lambda item: item.opinions or (),
        "clauses": clause_labels("polarity"),
    }
    print(
        table([(name, f"{100 * span_f(pairs, each):.1f}") for name, each in spans.items()], ("spans", "F1"))
    )
    labels: dict[str, Callable[[AspectItem], Mapping[Offsets, Hashable]]] = {
        "term polarity": lambda item: item.terms,
        **{f"clause {name}": clause_labels(name) for name in ("polarity", "category", "is_request")},
    }
    scores = {name: label_agreement(pairs, each) for name, each in labels.items()}
    rows = [
        (name, count, f"{100 * same:.1f}", f"{kappa:.2f}") for name, (count, same, kappa) in scores.items()
    ]
    print(table(rows, ("label", "spans", "same", "kappa")))


if __name__ == "__main__":
    main()
