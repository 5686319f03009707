"""Which polarity labels and categories a pipeline is to have, given those of the user's file."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import ASPECTS, GOLD_CLAUSES
from ..categories.component import Categorizer
from ..errors import AbsaError
from ..polarity.component import PolarityClassifier
from .spelling import CATEGORY, POLARITY, check_slips, count_names, respell
from .texts import replace_spans


class Classes(NamedTuple):
    polarities: tuple[str, ...]
    new_categories: tuple[str, ...]


def polarity_of(nlp: Language) -> PolarityClassifier | None:
    return next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, PolarityClassifier)), None)


def categorizer_of(nlp: Language) -> Categorizer | None:
    return next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, Categorizer)), None)


def match_names(nlp: Language, docs: Sequence[Doc], *, exact: bool = False) -> None:
    """Spell the Docs' labels as the pipeline does. Unless `exact`, a near miss raises an AbsaError."""
    pipes = {POLARITY: polarity_of(nlp), CATEGORY: categorizer_of(nlp)}
    known = {field: pipe.labels for field, pipe in pipes.items() if pipe}
    if not any(count_names(docs, field) for field in known):
        needed = "absa_polarity" if count_names(docs, POLARITY) else "absa_categories"
        raise AbsaError(f"For these labels the pipeline needs {needed}, and has {nlp.pipe_names}.")
    for field, names in known.items():
        respell(docs, field, names)
    if not exact:
        check_slips(docs, known)


def forget_categories(docs: Sequence[Doc]) -> None:
    for doc in docs:
        for key in (ASPECTS, GOLD_CLAUSES):
            spans = list(doc.spans.get(key, []))
            for span in spans:
                span.kb_id = 0
            replace_spans(doc, key, spans)


def choose_classes(nlp: Language, docs: Sequence[Doc], *, replace: bool = False) -> Classes:
    """It keeps its polarity labels, unless told to `replace` them or most of the file's are others."""
    polarity, categorizer = polarity_of(nlp), categorizer_of(nlp)
    own, given = polarity.labels if polarity else (), set(count_names(docs, POLARITY))
    new = given - set(own)
    labels = (*own, *sorted(new)) if polarity else ()
    if polarity and given != set(own) and (replace or 2 * len(new) > len(given)):
        labels = tuple(sorted(given))
        if len(labels) < 2:
            raise AbsaError(f"It takes at least two labels to tell apart, and the data has {list(labels)}.")
    categories = set(count_names(docs, CATEGORY)) - set(categorizer.labels) if categorizer else set()
    return Classes(labels, tuple(sorted(categories)))
