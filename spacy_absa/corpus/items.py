"""What the format modules read: annotated texts, in plain Python."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..annotations import CONFLICT, POLARITIES, Convention, Coverage

Offsets = tuple[int, int]  # characters; the end is exclusive


class Clause(NamedTuple):
    offsets: Offsets
    polarity: str
    category: str
    is_request: bool


@dataclass(kw_only=True)
class Item:
    """A text of a corpus, before it becomes a Doc."""

    text: str


@dataclass(kw_only=True)
class AspectItem(Item):
    """None stands for an annotation that the source lacks, which is not the same as an empty one."""

    coverage: Coverage
    convention: Convention = "semeval"
    terms: dict[Offsets, str] = field(default_factory=dict)
    opinions: set[tuple[Offsets, Offsets]] | None = None  # a term, and words that describe it
    implicit: dict[Offsets, str] | None = None
    clauses: list[Clause] | None = None
    variant_of: str | None = None
    kinds: list[str] | None = None  # of wording, such as sarcasm
    line: str | None = None  # what its translations share with it

    def add_term(self, offsets: Offsets, polarity: str) -> None:
        check_polarity(polarity)
        if self.terms.setdefault(offsets, polarity) != polarity:
            self.terms[offsets] = CONFLICT


@dataclass(kw_only=True)
class CategoryItem(Item):
    """A text that is labelled as a whole with its categories."""

    cats: dict[str, float]


@dataclass(kw_only=True)
class SyntaxItem(Item):
    """One sentence, with dependencies or with constituents."""

    words: list[str]
    spaces: list[bool]
    tags: list[str]
    heads: list[int] | None = None
    deps: list[str] | None = None
    constituents: list[tuple[int, int, str]] | None = None  # token indices, in preorder


def check_polarity(polarity: str) -> str:
    if polarity not in (*POLARITIES, CONFLICT):
        raise ValueError(f"the polarity {polarity!r} is not one of {', '.join(POLARITIES)} or {CONFLICT}")
    return polarity
