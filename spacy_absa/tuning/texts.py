"""One text with the user's labels, whatever file they came from, and the Doc that holds them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..annotations import ASPECTS, CONFLICT, GOLD_CLAUSES, REQUESTS, Coverage, set_group
from ..corpus.docs import make_doc
from ..corpus.items import AspectItem, Clause, Offsets

FROM_RESULTS = (
    "from_results"  # in the aspects' attrs: the labels are a pipeline's own, some of them corrected
)
COVERAGE_STATED = "coverage_stated"  # likewise: the user said which terms are marked


class Label(NamedTuple):
    """An empty string or None stands for what the user did not say."""

    polarity: str = ""
    category: str = ""
    is_request: bool | None = None


@dataclass
class LabelledText:
    """A ValueError says what is wrong with a label that cannot be added."""

    text: str
    terms: dict[Offsets, Label] = field(default_factory=dict)
    clauses: list[tuple[Offsets, Label]] = field(default_factory=list)

    def add_term(self, offsets: Offsets, label: Label) -> None:
        known = self.terms.setdefault(offsets, label)
        for first, second in ((known.polarity, label.polarity), (known.category, label.category)):
            if first and second and first.casefold() != second.casefold():
                raise ValueError(f"{self.text[slice(*offsets)]!r} is labelled both {first!r} and {second!r}")
        self.terms[offsets] = Label(known.polarity or label.polarity, known.category or label.category)

    def add_clause(self, offsets: Offsets, label: Label) -> None:
        if (offsets, label) not in self.clauses:
            self.clauses.append((offsets, label))

    def to_doc(self, nlp: Language, coverage: Coverage, **attrs: Any) -> Doc:
        terms = {offsets: label.polarity or CONFLICT for offsets, label in self.terms.items()}
        clauses = [
            Clause(offsets, label.polarity or CONFLICT, label.category, bool(label.is_request))
            for offsets, label in sorted(self.clauses, key=lambda pair: pair[0])
        ]
        doc = make_doc(
            nlp, AspectItem(text=self.text, coverage=coverage, terms=terms, clauses=clauses or None)
        )
        aspects = list(doc.spans[ASPECTS])
        for aspect in aspects:
            aspect.kb_id_ = self.terms[aspect.start_char, aspect.end_char].category
        set_group(doc, ASPECTS, aspects, **doc.spans[ASPECTS].attrs, **attrs)
        if all(label.is_request is None for _, label in self.clauses):
            doc.spans.pop(REQUESTS, None)
        return doc


@dataclass
class Texts:
    """What a file holds."""

    texts: list[LabelledText] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # one for each bad row
    set_aside: int = 0


def is_from_results(doc: Doc) -> bool:
    return bool(doc.spans[ASPECTS].attrs.get(FROM_RESULTS))


def labelled_spans(doc: Doc) -> Iterator[Span]:
    """Terms and clauses alike hold their polarity in `label_`, and their category in `kb_id_`."""
    for key in (ASPECTS, GOLD_CLAUSES):
        yield from doc.spans.get(key, [])


def replace_spans(doc: Doc, key: str, spans: list[Span]) -> None:
    """A span that is taken from a group is a copy, so a changed one must be put back."""
    if key in doc.spans:
        set_group(doc, key, spans, **doc.spans[key].attrs)
