"""The constituency tree of one sentence, in plain Python. Positions count words from 0."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

ROOT = "ROOT"


class Bracket(NamedTuple):
    """A labelled phrase, by word positions in its sentence."""

    start: int
    end: int
    label: str


@dataclass(slots=True, eq=False)
class Phrase:
    """A node. Words that no child covers hang directly from it."""

    start: int
    end: int
    label: str
    children: list["Phrase"] = field(default_factory=list)

    def covers(self, start: int, end: int) -> bool:
        return self.start <= start and end <= self.end

    def path_to(self, start: int, end: int) -> list["Phrase"]:
        """The phrases that cover these words, from this one down."""
        path = [self]
        while child := next((each for each in path[-1].children if each.covers(start, end)), None):
            path.append(child)
        return path

    def branches(self) -> Iterator["Phrase"]:
        """The children in order, with each direct word as an unlabelled phrase."""
        position = self.start
        for child in self.children:
            yield from (Phrase(word, word + 1, "") for word in range(position, child.start))
            yield child
            position = child.end
        yield from (Phrase(word, word + 1, "") for word in range(position, self.end))

    def top(self) -> "Phrase":
        """The lowest phrase that covers all of this one's words."""
        return self.path_to(self.start, self.end)[-1]


def build_tree(brackets: Iterable[Bracket], length: int) -> Phrase:
    """Nest brackets under one root. Of two over the same words, the earlier is the parent."""
    root = Phrase(0, length, ROOT)
    open_phrases = [root]
    for start, end, label in sorted(brackets, key=lambda bracket: (bracket.start, -bracket.end)):
        while len(open_phrases) > 1 and open_phrases[-1].end <= start:
            open_phrases.pop()
        parent = open_phrases[-1]
        if not parent.covers(start, end):
            raise ValueError(
                f"The constituents are not a tree: {label} over words {start}:{end} "
                f"crosses {parent.label} over words {parent.start}:{parent.end}."
            )
        parent.children.append(Phrase(start, end, label))
        open_phrases.append(parent.children[-1])
    return root.children[0] if root.children and root.children[0].covers(0, length) else root
