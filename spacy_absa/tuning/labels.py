"""A file of the user's labels, checked whole and turned into Docs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..annotations import ASPECTS, CONFLICT, GOLD_CLAUSES, Coverage, gold_coverage
from ..corpus.formats.offsets import trim
from ..errors import AbsaError
from ..tables.columns import find_text_column
from ..tables.formats import ReadOptions, open_sheet
from ..tables.table import open_table
from ..tables.values import as_text, whole_characters
from .exports import choice_keys, counts_utf16, from_utf16, with_choices
from .marks import Mark, is_from_doccano, is_set_aside, place, read_label, read_marks
from .sheets import are_results, read_corrected
from .spelling import merge_capitals
from .texts import COVERAGE_STATED, FROM_RESULTS, LabelledText, Texts, is_from_results, labelled_spans

_QUOTED = 40  # characters of a bad row's text

Record = tuple[str, dict[str, Any], str | None]  # the text, all the values, and what is wrong with the row


@dataclass
class Labelled:
    """A Doc for each labelled text, and how often each label occurs."""

    docs: list[Doc]
    set_aside: int = 0  # items that were rejected, skipped or never opened
    counts: Counter[str] = field(init=False)  # of the terms
    clause_counts: Counter[str] = field(init=False)
    categories: Counter[str] = field(init=False)

    def __post_init__(self) -> None:
        self.counts, self.clause_counts = (
            Counter(span.label_ for doc in self.docs for span in doc.spans.get(key, []))
            for key in (ASPECTS, GOLD_CLAUSES)
        )
        del self.clause_counts[CONFLICT]
        self.categories = Counter(s.kb_id_ for doc in self.docs for s in labelled_spans(doc) if s.kb_id)

    def describe(self) -> Iterator[str]:
        yield f"{len(self.docs):,} texts."
        kinds = {"Terms": self.counts, "Clauses": self.clause_counts, "Categories": self.categories}
        for kind, counts in kinds.items():
            names = (
                (count, "without polarity" if name == CONFLICT else name)
                for name, count in counts.most_common()
            )
            if counts:
                yield f"{kind}: {', '.join(f'{name} ({count:,})' for count, name in names)}."
        if unlabelled := sum(map(_counts_as_termless, self.docs)):
            yield f"Texts with no label, which count as having no terms: {unlabelled:,}."
        if self.set_aside:
            yield f"Left out, as rejected, skipped or never opened: {self.set_aside:,}."


def _counts_as_termless(doc: Doc) -> bool:
    return not (list(labelled_spans(doc)) or is_from_results(doc) or gold_coverage(doc) == "some")


def read_labels(
    nlp: Language, path: Path, options: ReadOptions, coverage: Coverage | None = None
) -> Labelled:
    """Rows with the same text become one Doc. An AbsaError names every bad row.

    Without a `coverage`, all the terms of a text are taken to be marked, if the file marks any.
    """
    if not path.exists():
        raise AbsaError(f"{path} does not exist.")
    if path.suffix == ".spacy":
        docs, set_aside = _read_docs(nlp, path), 0
    elif (corrected := read_corrected(path, options)) is not None:
        _refuse(corrected.problems, path, "Each is named by its cell in the column `row`.")
        attrs = {FROM_RESULTS: True, COVERAGE_STATED: coverage is not None}
        docs, set_aside = _as_docs(nlp, corrected.texts, coverage, attrs), corrected.set_aside
    else:
        read = _read_rows(path, options, nlp.max_length)
        _refuse(read.problems, path, "Row 1 is the first with data.")
        docs, set_aside = _as_docs(nlp, read.texts, coverage, {}), read.set_aside
    if not any(any(True for _ in labelled_spans(doc)) for doc in docs):
        raise AbsaError(
            f"{path.name} holds no labelled term. A table needs the columns text, start, end and label, "
            "or text, term and label, or text and category."
        )
    merge_capitals(docs, path.name)
    return Labelled(docs, set_aside)


def _refuse(problems: Sequence[str], path: Path, counting: str) -> None:
    if problems:
        heading = f"{len(problems)} of the rows of {path.name} cannot be used. {counting}"
        raise AbsaError("\n".join([heading, *problems]))


def _as_docs(nlp: Language, texts: list[LabelledText], coverage: Coverage | None, attrs: dict) -> list[Doc]:
    distinct: dict[str, list[LabelledText]] = {}
    for each in texts:
        if each not in distinct.setdefault(each.text, []):
            distinct[each.text].append(each)
    marks_terms = any(each.terms for each in texts)

    def coverage_of(text: LabelledText) -> Coverage:
        is_labelled_whole = text.clauses and not text.terms and FROM_RESULTS not in attrs
        return coverage or ("all" if marks_terms and not is_labelled_whole else "some")

    return [each.to_doc(nlp, coverage_of(each), **attrs) for copies in distinct.values() for each in copies]


def _read_docs(nlp: Language, path: Path) -> list[Doc]:
    docs = list(DocBin().from_disk(path).get_docs(nlp.vocab))
    unlabelled = (doc for doc in docs if not all(span.label for span in doc.spans.get(ASPECTS, [])))
    if (doc := next(unlabelled, None)) is not None:
        raise AbsaError(f"In {path.name}, an aspect of {doc.text[:_QUOTED]!r} has no label.")
    return [doc for doc in docs if ASPECTS in doc.spans]


def _read_rows(path: Path, options: ReadOptions, longest: int) -> Texts:
    read_records = _json_records if path.suffix.lower() == ".json" else _table_records
    records = [(whole_characters(text), own, problem) for text, own, problem in read_records(path, options)]
    in_utf16 = counts_utf16((text, values) for text, values, _ in records)
    choices = choice_keys([values for _, values, _ in records])
    read, texts = Texts(), dict[str, LabelledText]()
    for number, (text, values, problem) in enumerate(records, 1):
        if is_set_aside(values):
            read.set_aside += 1
            continue
        try:
            if problem:
                raise ValueError(problem.rstrip("."))
            marks = with_choices(list(read_marks(values)), values, choices)
            if in_utf16 and is_from_doccano(values):
                marks = [from_utf16(text, mark) for mark in marks]
            _add(texts, text, marks, longest)
        except ValueError as error:
            read.problems.append(f"row {number} ({text[:_QUOTED]!r}): {error}.")
    read.texts = list(texts.values())
    return read


def _add(texts: dict[str, LabelledText], text: str, marks: Sequence[Mark], longest: int) -> None:
    if not text.strip():
        if marks:
            raise ValueError("the text is missing")
        return
    if len(text) > longest:
        raise ValueError(f"the text has over {longest:,} characters")
    own = texts.setdefault(text, LabelledText(text))
    for mark in marks:
        label = read_label(mark)
        if mark.is_about_whole_text:
            own.add_clause(trim(text, 0, len(text)), label)
        else:
            own.add_term(place(text, mark), label)


def _table_records(path: Path, options: ReadOptions) -> Iterator[Record]:
    with open_table(path, options) as table:
        if are_results(table.columns):
            raise AbsaError(f"{path} holds results of `spacy absa analyze`. Name one such file.")
        yield from ((table.text(row), row.values, row.problem) for row in table)


def _json_records(path: Path, options: ReadOptions) -> Iterator[Record]:
    """Not as a table, whose dotted columns would take Label Studio's tasks apart."""
    rows = list(open_sheet(path, options).rows())
    fields = [row.values["data"] if isinstance(row.values.get("data"), dict) else row.values for row in rows]
    if problem := next((row.problem for row in rows if row.problem), None):
        raise AbsaError(f"{path.name}: {problem}")
    if names := list(dict.fromkeys(name for own in fields for name in own)):
        column = find_text_column(names, fields, options.text_column)
        yield from ((as_text(own.get(column)), *row) for own, row in zip(fields, rows, strict=True))
