"""The labelled spans of one record: a table's row, or an item exported by a labelling tool."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..corpus.formats.offsets import trim
from ..corpus.items import Offsets
from ..tables.columns import name_key
from ..tables.values import as_text, is_blank

_ALIASES = {
    "start": ("start", "startoffset", "startchar", "from"),
    "end": ("end", "endoffset", "endchar", "to"),
    "term": ("term", "aspect", "aspectterm", "span", "target"),
    "label": ("label", "polarity", "sentiment"),
}
_SPAN_LISTS = ("spans", "entities", "label", "labels")  # Prodigy's, then doccano's


class Mark(NamedTuple):
    """As the file has it: nothing is checked yet."""

    start: Any = None
    end: Any = None
    term: Any = None
    label: Any = None


def is_set_aside(record: Mapping[str, Any]) -> bool:
    """Whether the item was rejected, skipped or never opened in the labelling tool."""
    if record.get("answer") in ("reject", "ignore"):
        return True
    return isinstance(record.get("annotations"), list) and not _finished_annotations(record)


def read_marks(record: Mapping[str, Any]) -> Iterator[Mark]:
    if isinstance(record.get("annotations"), list):
        for annotation in _finished_annotations(record):
            yield from _label_studio_marks(annotation.get("result") or [])
        return
    named = [record[key] for key in _SPAN_LISTS if isinstance(record.get(key), list)]
    # Label Studio's JSON-MIN files the regions under whatever name the project gave its tag.
    regions = [each for each in record.values() if isinstance(each, list) and any(map(_is_region, each))]
    if named or regions:
        yield from map(_span_mark, next(filter(None, [*named, *regions]), []))
    elif not all(map(is_blank, mark := _by_alias(record))):
        yield mark


def place(text: str, mark: Mark) -> tuple[Offsets, str]:
    """The mark's offsets and label. A ValueError says what is wrong with it."""
    if isinstance(mark.label, list) and len(mark.label) > 1:
        raise ValueError(f"a span has several labels: {', '.join(map(as_text, mark.label))}")
    label = as_text(next(iter(mark.label), None) if isinstance(mark.label, list) else mark.label).strip()
    term = as_text(mark.term).strip()
    if not label:
        raise ValueError("the label is missing")
    if is_blank(mark.start) and is_blank(mark.end):
        return _find(text, term), label
    start, end = _offset("start", mark.start), _offset("end", mark.end)
    if end > len(text):
        raise ValueError(f"end is {end}, past the text's {len(text)} characters")
    if not text[start:end].strip():
        raise ValueError(f"characters {start}:{end} hold no word")
    if term and text[start:end].lower().split() != term.lower().split():
        raise ValueError(f"characters {start}:{end} hold {text[start:end]!r}, not {term!r}")
    start, end = trim(text, start, end)
    if any(edge and re.fullmatch(r"[a-zA-Z]{2}", text[edge - 1 : edge + 1]) for edge in (start, end)):
        raise ValueError(
            f"characters {start}:{end} hold {text[start:end]!r}, which cuts a word. "
            "Offsets count from 0, and end is the first character after the term"
        )
    return (start, end), label


def _offset(name: str, value: Any) -> int:
    if not re.fullmatch(r"[0-9]{1,9}([.,]0+)?", written := as_text(value).strip()):
        raise ValueError(f"{name} is {written!r}, and must be a whole number from 0 up")
    return int(re.split("[.,]", written)[0])


def _find(text: str, term: str) -> Offsets:
    if not term:
        raise ValueError("there is a label, but neither a term nor start and end")
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, term.split())) + r"(?!\w)"
    found = [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]
    if not found:
        raise ValueError(f"the term {term!r} is not among the text's words")
    if len(found) > 1:
        raise ValueError(f"the term {term!r} occurs {len(found)} times. Say which with start and end")
    return found[0]


def _by_alias(values: Mapping[str, Any]) -> Mark:
    keyed = {name_key(name): value for name, value in values.items()}
    return Mark(
        *(next((keyed[name] for name in names if name in keyed), None) for names in _ALIASES.values())
    )


def _is_region(value: Any) -> bool:
    return isinstance(value, dict) and {"start", "end", "labels"} <= set(value)


def _span_mark(span: Any) -> Mark:
    if isinstance(span, list) and len(span) == 3:
        return Mark(span[0], span[1], None, span[2])
    if not isinstance(span, dict):
        raise ValueError(f"{as_text(span)[:40]!r} is no span with a start, an end and a label")
    mark = _by_alias(span)
    return mark._replace(term=span.get("text", mark.term), label=span.get("labels", mark.label))


def _finished_annotations(task: Mapping[str, Any]) -> list[dict]:
    return [each for each in task["annotations"] if isinstance(each, dict) and not each.get("was_cancelled")]


def _label_studio_marks(results: list) -> Iterator[Mark]:
    """A choice that was made for a region is its label: such projects label every region "Aspect"."""
    values = [(each.get("id"), each.get("value") or {}) for each in results if isinstance(each, dict)]
    choices = {
        region: value["choices"] for region, value in values if "choices" in value and "start" in value
    }
    for region, value in values:
        if "labels" in value:
            yield _span_mark(value | {"labels": choices.get(region, value["labels"])})
