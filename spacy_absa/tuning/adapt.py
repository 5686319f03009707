"""From a file of texts and a seed file to a saved pipeline with categories of its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ..analysis.recipe import CORRECTIONS_LOST, Recipe
from ..analysis.results.findings import Limits, language_warning, screen
from ..analysis.reviews import open_reviews
from ..categories.adaptation import Schedule, adapt_to, find_categorizer, read_clauses
from ..categories.seeds import Seeds, read_seeds, with_general
from ..categories.suggestions import SeedTally
from ..errors import AbsaError
from ..saving import check_pipeline_target, name_after, save_pipeline
from ..tables.formats import ReadOptions
from ..tables.table import Table
from ..tables.values import is_blank, whole_characters

_SUGGESTIONS = 8
_FEW_CLAUSES = 200
_NAMED_ROWS = 5


@dataclass(frozen=True, kw_only=True)
class Adaptation:
    texts: Path
    seeds: str | Path  # a file, or the name of a packaged set
    output: Path
    recipe: Recipe = field(default_factory=Recipe)
    general: str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    schedule: Schedule = field(default_factory=Schedule)
    max_length: int = 50_000
    all_languages: bool = False
    overwrite: bool = False
    progress: bool = False


class Outcome(NamedTuple):
    texts: int
    clauses: int
    suggestions: dict[str, list[str]]


def adapt(job: Adaptation, warn: Callable[[str], object]) -> Outcome:
    """Bad input raises a ValueError, where possible before the model is loaded."""
    seeds = read_seeds(job.seeds)
    with_general(seeds, job.general)
    seed_files = [path for path in [Path(job.seeds)] if path.is_file()]
    check_pipeline_target(job.output, overwrite=job.overwrite, inputs=[job.texts, *seed_files])
    with open_reviews(job.texts, job.reading) as table:
        for path in table.left_out:
            warn(f"{path.name} is not of a known type, and is left out.")
        total = sum(1 for _ in _texts(table, job.max_length, warn))
        if not total:
            raise AbsaError(f"{job.texts} holds no text to learn from.")
        nlp = job.recipe.load()
        categorizer = find_categorizer(nlp)
        if categorizer.has_corrections:
            warn(CORRECTIONS_LOST)
        categorizer.set_seeds(seeds, job.general)
        strings = list(nlp.vocab.strings)
        texts = _texts(table, job.max_length, lambda _: None)
        with tqdm(texts, "Reading", total, unit=" texts", disable=not job.progress) as bar:
            reading = read_clauses(nlp, _in_language(bar, nlp.lang, job, warn), job.schedule.seed)
        for message in _absent_seeds(seeds, reading.tally):
            warn(message)
        if reading.clauses < _FEW_CLAUSES:
            warn(f"The texts hold only {reading.clauses} clauses. The seeds alone may do as well.")
        with tqdm(desc="Training", total=job.schedule.steps, unit=" steps", disable=not job.progress) as bar:
            adapt_to(categorizer, reading.sample, job.schedule, bar.update)
    save_pipeline(nlp, job.output, strings=strings, name=name_after(job.output, "adapted"))
    return Outcome(reading.texts, reading.clauses, reading.tally.suggestions(_SUGGESTIONS))


def _texts(table: Table, max_length: int, warn: Callable[[str], object]) -> Iterator[str]:
    problems = []
    for number, row in enumerate(table, start=1):
        text = table.text(row)
        if row.problem or len(text) > max_length:
            problems.append(f"row {number}: {row.problem or 'It is longer than --max-length.'}")
        elif not is_blank(text):
            yield whole_characters(text)
    if problems:
        warn("\n  ".join([f"Rows that are left out: {len(problems):,}.", *problems[:_NAMED_ROWS]]))


def _in_language(
    texts: Iterable[str], language: str | None, job: Adaptation, warn: Callable[[str], object]
) -> Iterator[str]:
    """Those that `analyze` would not skip."""
    limits, skipped = Limits(0.0, job.max_length, job.all_languages), Counter[str]()
    for text in texts:
        findings = screen(text, language, limits)
        if findings["skipped"]:
            skipped[str(findings["language"])] += 1
        else:
            yield text
    if skipped:
        warn(language_warning(skipped, "--all-languages", "left out"))


def _absent_seeds(given: Seeds, tally: SeedTally) -> Iterator[str]:
    """Only the user's own: those of an added general category are not theirs to mend."""
    for name, words in tally.absent().items():
        for word in words if name in given else ():
            spelling = tally.respell(word)
            hint = f" Did you mean {spelling!r}?" if spelling else ""
            yield f"The seed {word!r} of {name!r} never occurs in the texts.{hint}"
