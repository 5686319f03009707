"""The table that accounts for every item read."""

from collections import Counter
from collections.abc import Mapping

from wasabi import table

from ..splits import Corpus


def format_counts(corpora: Mapping[str, Corpus]) -> str:
    rows = []
    for name, corpus in corpora.items():
        for split_name, split in corpus.items():
            kept, dropped = len(split.items), split.dropped.total()
            notes = [*_notes("dropped", split.dropped), *_notes("mended", split.mended)] or [""]
            rows.append([name, split_name, kept + dropped, kept, dropped, split.mended.total(), notes[0]])
            rows.extend([*[""] * 6, note] for note in notes[1:])
    header = ("corpus", "split", "read", "kept", "dropped", "mended", "why")
    text = table(rows, header=header, divider=True, aligns=("l", "l", "r", "r", "r", "r", "l"), max_col=80)
    return "\n".join(line.rstrip() for line in text.splitlines())


def _notes(action: str, counts: Counter[str]) -> list[str]:
    return [f"{action} {count}: {reason}" for reason, count in counts.most_common() if count]
