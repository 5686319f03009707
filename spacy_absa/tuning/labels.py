"""A file of the user's labels, checked whole and turned into Docs."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..annotations import ASPECTS, Coverage
from ..corpus.docs import make_doc
from ..corpus.items import AspectItem
from ..tables.columns import find_text_column
from ..tables.formats import ReadOptions, read_lines
from ..tables.table import open_table
from ..tables.values import as_text, whole_characters
from .marks import is_set_aside, place, read_marks

_QUOTED = 40  # characters of a bad row's text

Record = tuple[str, dict[str, Any], str | None]  # the text, all the values, and what is wrong with the row


@dataclass
class Labelled:
    docs: list[Doc]
    set_aside: int = 0  # items that were rejected or skipped in the labelling tool
    counts: Counter[str] = field(init=False)

    def __post_init__(self) -> None:
        self.counts = Counter(span.label_ for doc in self.docs for span in doc.spans.get(ASPECTS, []))


def read_labels(nlp: Language, path: Path, options: ReadOptions, coverage: Coverage = "all") -> Labelled:
    """Rows with the same text become one Doc. A ValueError names every bad row."""
    if not path.exists():
        raise ValueError(f"{path} does not exist.")
    labelled = _read_docs(nlp, path) if path.suffix == ".spacy" else _read_rows(nlp, path, options, coverage)
    if not labelled.counts:
        raise ValueError(
            f"{path.name} holds no labelled term. A table needs the columns text, start, end and label, "
            "or text, term and label."
        )
    spellings: dict[str, str] = {}
    for label in labelled.counts:
        if spellings.setdefault(label.lower(), label) != label:
            raise ValueError(f"{path.name} has both {spellings[label.lower()]!r} and {label!r}. Keep one.")
    return labelled


def _read_docs(nlp: Language, path: Path) -> Labelled:
    docs = list(DocBin().from_disk(path).get_docs(nlp.vocab))
    unlabelled = (doc for doc in docs if not all(span.label for span in doc.spans.get(ASPECTS, [])))
    if (doc := next(unlabelled, None)) is not None:
        raise ValueError(f"In {path.name}, an aspect of {doc.text[:_QUOTED]!r} has no label.")
    return Labelled([doc for doc in docs if ASPECTS in doc.spans])


def _read_rows(nlp: Language, path: Path, options: ReadOptions, coverage: Coverage) -> Labelled:
    items: dict[str, AspectItem] = {}
    problems, set_aside = [], 0
    records = (
        _json_records(path, options) if path.suffix.lower() == ".json" else _table_records(path, options)
    )
    for number, (text, values, problem) in enumerate(records, 1):
        if is_set_aside(values):
            set_aside += 1
            continue
        try:
            if problem:
                raise ValueError(problem.rstrip("."))
            _add(items, whole_characters(text), values, coverage, nlp.max_length)
        except ValueError as error:
            problems.append(f"row {number} ({text[:_QUOTED]!r}): {error}.")
    if problems:
        heading = f"{len(problems)} of the rows of {path.name} cannot be used. Row 1 is the first with data."
        raise ValueError("\n".join([heading, *problems]))
    return Labelled([make_doc(nlp, item) for item in items.values()], set_aside)


def _add(items: dict[str, AspectItem], text: str, values: dict, coverage: Coverage, longest: int) -> None:
    marks = list(read_marks(values))
    if not text.strip():
        if marks:
            raise ValueError("the text is missing")
        return
    if len(text) > longest:
        raise ValueError(f"the text has over {longest:,} characters")
    terms = items.setdefault(text, AspectItem(text=text, coverage=coverage)).terms
    for mark in marks:
        (start, end), label = place(text, mark)
        if terms.setdefault((start, end), label) != label:
            raise ValueError(f"{text[start:end]!r} is labelled both {terms[start, end]!r} and {label!r}")


def _table_records(path: Path, options: ReadOptions) -> Iterator[Record]:
    with open_table(path, options) as table:
        yield from ((table.text(row), row.values, row.problem) for row in table)


def _json_records(path: Path, options: ReadOptions) -> Iterator[Record]:
    try:
        tasks = json.loads("".join(read_lines(path, options.encoding)))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"{path.name} is not JSON: {error}. A file of JSON lines must end in .jsonl."
        ) from None
    if not isinstance(tasks, list) or not all(isinstance(task, dict) for task in tasks):
        raise ValueError(f"{path.name} must hold a list of objects, as Label Studio's JSON exports do.")
    fields = [task["data"] if isinstance(task.get("data"), dict) else task for task in tasks]
    if names := list(dict.fromkeys(name for own in fields for name in own)):
        column = find_text_column(names, fields, options.text_column)
        yield from ((as_text(own.get(column)), task, None) for own, task in zip(fields, tasks, strict=True))
