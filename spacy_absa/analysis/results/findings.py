"""What the pipeline finds in each text, as plain values. Every way of running it goes through here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from spacy.language import Language
from spacy.tokens import Doc, Span

from ...annotations import ASPECTS, CATEGORIES, set_group
from ...errors import AbsaError, is_out_of_memory
from ...tables.values import whole_characters
from ..recipe import CATEGORIES_PIPE, PROBE
from .languages import ENGLISH, name_language

MAX_LENGTH = 50_000
CHUNK_ROWS = 256
CHUNK_CHARACTERS = 50_000
_MARKED = "kept and marked as skipped, but not analysed or counted"


class Mention(TypedDict):
    """A stretch of a text with its polarity and category. Offsets count characters."""

    text: str
    start: int
    end: int
    polarity: str | None
    score: float | None
    category: str | None


class Aspect(Mention):
    """A term, with the words that judge it."""

    opinions: list[str]


class CategoryMention(Mention):
    """A clause that holds one opinion."""

    general: bool
    request: bool | None  # None if the pipeline never learnt requests
    relevance: float | None


class Findings(TypedDict):
    """All that the pipeline found in one text, as plain data."""

    aspects: list[Aspect]
    categories: list[CategoryMention]
    error: str | None
    language: str | None  # a two-letter code, where the text is enough to tell
    skipped: bool  # the pipeline's language ruled the text out, so it has no mentions


@dataclass(frozen=True)
class Limits:
    """Which texts are read, and which mentions are kept."""

    min_score: float = 0.0
    max_length: int = MAX_LENGTH
    all_languages: bool = False  # an English pipeline reads the texts in other languages too

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise AbsaError(f"The minimum score is a probability from 0 to 1, not {self.min_score}.")


def nothing(error: str | None = None) -> Findings:
    return {"aspects": [], "categories": [], "error": error, "language": None, "skipped": False}


def chunked(texts: Iterable[str]) -> Iterator[list[str]]:
    """Runs of texts that are enough to batch well and little to lose when a job is killed."""
    chunk: list[str] = []
    characters = 0
    for text in texts:
        chunk.append(text)
        characters += len(text)
        if len(chunk) == CHUNK_ROWS or characters >= CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def analyze_texts(nlp: Language, texts: Sequence[str], limits: Limits) -> list[tuple[Findings, Doc | None]]:
    """Findings for each text, in order. A text that is blank, too long, skipped or fails has no Doc."""
    return list(each_finding(nlp, texts, limits))


def each_finding(
    nlp: Language, texts: Sequence[str], limits: Limits
) -> Iterator[tuple[Findings, Doc | None]]:
    """As `analyze_texts`, but the texts before a MemoryError still come out."""
    general = (
        getattr(nlp.get_pipe(CATEGORIES_PIPE), "general", None) if nlp.has_pipe(CATEGORIES_PIPE) else None
    )
    screened = [screen(text, nlp.lang, limits) for text in texts]
    wanted = {
        at: whole_characters(text)
        for at, text in enumerate(texts)
        if text.strip() and not screened[at]["error"] and not screened[at]["skipped"]
    }
    docs = _pipe(nlp, list(wanted.values()))
    for at, findings in enumerate(screened):
        if at not in wanted:
            yield findings, None
        elif isinstance(doc := next(docs), Doc):
            _drop_unsure(doc, limits.min_score)
            yield findings | _read_doc(doc, general), doc
        else:
            yield findings | {"error": doc}, None


def doc_findings(doc: Doc, *, all_languages: bool = False) -> Findings:
    """What `analyze_texts` finds in this Doc's text."""
    findings = screen(doc.text, doc.lang_, Limits(0.0, len(doc.text), all_languages))
    attrs = doc.spans[CATEGORIES].attrs if CATEGORIES in doc.spans else {}
    return findings if findings["skipped"] else findings | _read_doc(doc, attrs.get("general", "general"))


def language_warning(skipped: Counter[str], option: str, fate: str = _MARKED) -> str:
    """`skipped` counts the rows by their language."""
    languages = ", ".join(f"{code} {count:,}" for code, count in skipped.most_common())
    rows = "1 row is" if skipped.total() == 1 else f"{skipped.total():,} rows are"
    return (
        f"{rows} in another language than English ({languages}): {fate}. "
        f"The model `multilingual` reads them, and {option} makes this one try."
    )


def screen(text: str, pipeline_language: str | None, limits: Limits) -> Findings:
    """What is known of a text before the pipeline reads it."""
    if len(text) > limits.max_length:
        return nothing(f"The text has {len(text):,} characters, and the limit is {limits.max_length:,}.")
    language = name_language(text)
    is_foreign = pipeline_language == ENGLISH and language not in {None, ENGLISH}
    return nothing() | {"language": language, "skipped": is_foreign and not limits.all_languages}


def _pipe(nlp: Language, texts: list[str]) -> Iterator[Doc | str]:
    """A Doc or a reason for each text. Halving a batch that fails finds the culprit in few passes."""
    try:
        docs = list(nlp.pipe(texts))
        if len(docs) != len(texts):
            raise ValueError("The pipeline's error handler dropped the text.")
    except Exception as error:  # a user's component may raise anything
        # Only words are kept of the error, whose traceback holds the batch's tensors.
        reason, no_memory = (
            whole_characters(f"{type(error).__name__}: {error}")[:500],
            is_out_of_memory(error),
        )
    else:
        yield from docs
        return
    if len(texts) > 1:
        yield from _pipe(nlp, texts[: len(texts) // 2])
        yield from _pipe(nlp, texts[len(texts) // 2 :])
    elif no_memory:  # no fault of the text, and the texts after it would fail too
        raise MemoryError(reason)
    else:
        _check_still_works(nlp)
        yield reason


def _check_still_works(nlp: Language) -> None:
    """A lost GPU must stop the job, not be recorded as the fault of every remaining row."""
    try:
        nlp(PROBE)
    except Exception as error:
        raise AbsaError(f"The pipeline now fails on any text. {type(error).__name__}: {error}") from error


def _score(span: Span) -> float | None:
    scores = span._.polarity_scores
    return round(float(scores[span._.polarity]), 4) if scores else None


def _drop_unsure(doc: Doc, min_score: float) -> None:
    for key in (ASPECTS, CATEGORIES):
        if min_score and key in doc.spans:
            group = doc.spans[key]
            sure = [span for span in group if (score := _score(span)) is None or score >= min_score]
            set_group(doc, key, sure, **group.attrs)  # not `del group[0]`, which crashes spaCy 3.8


def _read_doc(doc: Doc, general: str | None) -> Any:
    aspects: Any = [
        {**_mention(span, span._.category), "opinions": [each.text for each in span._.opinions]}
        for span in doc.spans.get(ASPECTS, [])
    ]
    categories: Any = [
        {
            **_mention(span, span.label_),
            "general": span.label_ == general,
            "request": span._.is_request,
            "relevance": None if span._.relevance is None else round(float(span._.relevance), 4),
        }
        for span in doc.spans.get(CATEGORIES, [])
    ]
    return {"aspects": aspects, "categories": categories}


def _mention(span: Span, category: str | None) -> Mention:
    return {
        "text": span.text,
        "start": span.start_char,
        "end": span.end_char,
        "polarity": span._.polarity,
        "score": _score(span),
        "category": category,
    }
