"""A pipeline against a file of the user's labels."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy.language import Language

from ..annotations import Coverage
from ..files import replacing
from ..tables.formats import ReadOptions
from ..tables.spreadsheets import defuse
from .classes import categorizer_of, forget_categories, match_names, polarity_of
from .edits import restore_filtered_terms
from .labels import Labelled, read_labels
from .spelling import CATEGORY, POLARITY, count_names
from .verdicts import Attempt, Verdict, attempt, judge_all

Tell = Callable[[str], object]


@dataclass(frozen=True, kw_only=True)
class LabelFile:
    """A file of labels, and how to read it."""

    path: Path
    reading: ReadOptions = field(default_factory=ReadOptions)
    coverage: Coverage | None = None
    categories: bool = True
    exact: bool = False  # whether a label that is nearly another is meant so


def attempt_file(nlp: Language, file: LabelFile, tell: Tell, *, progress: bool = False) -> list[Attempt]:
    """Check the whole file, and then run the pipeline on its texts."""
    labelled = read_labels(nlp, file.path, file.reading, file.coverage)
    if labelled.categories and file.categories and not categorizer_of(nlp):
        tell("Warning: The file's categories are left out, since the pipeline has no absa_categories.")
    if not file.categories:
        forget_categories(labelled.docs)
    match_names(nlp, labelled.docs, exact=file.exact)
    for line in Labelled(labelled.docs, labelled.set_aside).describe():
        tell(line)
    attempts = attempt(nlp, labelled.docs, progress=progress)
    if restored := restore_filtered_terms(attempts):
        tell(
            f"Terms that have no line, nor their clauses, and so count as filtered out: {restored:,}. "
            "If you deleted them as wrong, add --coverage all."
        )
    return attempts


def evaluate(nlp: Language, file: LabelFile, tell: Tell, *, progress: bool = False) -> list[Verdict]:
    attempts = attempt_file(nlp, file, tell, progress=progress)
    for message in _unknown_names(nlp, attempts):
        tell(f"Warning: {message}")
    return judge_all(attempts)


def _unknown_names(nlp: Language, attempts: Sequence[Attempt]) -> Iterator[str]:
    docs = [own.gold for own in attempts]
    for pipe, name, kind in (
        (polarity_of(nlp), POLARITY, "labels"),
        (categorizer_of(nlp), CATEGORY, "categories"),
    ):
        if pipe and (unknown := sorted(count_names(docs, name).keys() - set(pipe.labels))):
            yield (
                f"The pipeline never gives the {kind} {', '.join(unknown)}, so each counts as an error. "
                f"It has {', '.join(pipe.labels)}."
            )


def surest_errors(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The errors, and first those that the pipeline was surest of: either it or the label is far off."""
    return sorted((each for each in verdicts if not each.is_right), key=lambda each: -(each.score or 0))


def write_errors(path: Path, errors: Iterable[Verdict]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("measure", "mention", "start", "end", "yours", "found", "score", "text"))
        for measure, text, start, end, wanted, found, score in errors:
            cells = (
                measure,
                text[start:end],
                start,
                end,
                wanted,
                found,
                "" if score is None else round(score, 4),
                text,
            )
            writer.writerow(defuse(str(cell)) for cell in cells)
