"""The labelled spans of one record: a table's row, or an item exported by a labelling tool."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple
from unicodedata import combining

from ..annotations import POLARITIES
from ..corpus.formats.offsets import trim
from ..corpus.items import Offsets
from ..tables.columns import name_key
from ..tables.values import as_text, is_blank
from .texts import Label

ALIASES = {
    "start": ("start", "startoffset", "startchar", "from"),
    "end": ("end", "endoffset", "endchar", "to"),
    "term": ("term", "aspect", "aspectterm", "span", "target"),
    "label": ("label", "polarity", "sentiment"),
    "category": ("category", "aspectcategory"),
}
_IN_WORD = r"[^\W\u0e00-\u0eff\u3040-\u9fff]"  # Thai, Lao, Japanese and Chinese put no space between words
_DOCCANO_LISTS = ("entities", "label", "labels")
_SPAN_LISTS = ("spans", *_DOCCANO_LISTS)  # the first is Prodigy's


class Mark(NamedTuple):
    """As the file has it: nothing is checked yet."""

    start: Any = None
    end: Any = None
    term: Any = None
    label: Any = None
    category: Any = None

    @property
    def is_about_whole_text(self) -> bool:
        return all(map(is_blank, (self.start, self.end, self.term))) and not is_blank(self.category)


def is_set_aside(record: Mapping[str, Any]) -> bool:
    """Whether the item was rejected, skipped or never opened in the labelling tool."""
    if record.get("answer") in ("reject", "ignore"):
        return True
    if isinstance(record.get("annotations"), list):
        return not _finished_annotations(record)
    # doccano exports a text that nobody has opened just as it does one that has no terms.
    return is_from_doccano(record) and not any(record.get(key) for key in _DOCCANO_LISTS)


def is_from_doccano(record: Mapping[str, Any]) -> bool:
    lists = [record[key] for key in _DOCCANO_LISTS if isinstance(record.get(key), list)]
    spans = (span for each in lists for span in each)
    is_prodigy = "answer" in record or "spans" in record
    return bool(lists) and not is_prodigy and not any(isinstance(s, dict) and "start" in s for s in spans)


def read_marks(record: Mapping[str, Any]) -> Iterator[Mark]:
    if isinstance(record.get("annotations"), list):
        for annotation in _finished_annotations(record):
            yield from _label_studio_marks(annotation.get("result") or [])
        return
    named = [record[key] for key in _SPAN_LISTS if isinstance(record.get(key), list)]
    # Label Studio's JSON-MIN files the regions under whatever name the project gave its tag.
    regions = [each for each in record.values() if isinstance(each, list) and any(map(is_region, each))]
    if named or regions:
        yield from map(_span_mark, next(filter(None, [*named, *regions]), []))
    elif not all(map(is_blank, mark := _by_alias(record))):
        yield mark


def read_label(mark: Mark) -> Label:
    label = Label(_one(mark.label), _one(mark.category))
    if not any(label):
        raise ValueError("the label is missing")
    return label


def _one(value: Any) -> str:
    if isinstance(value, list) and len(value) > 1:
        raise ValueError(f"a span has several labels: {', '.join(map(as_text, value))}")
    return " ".join(as_text(next(iter(value), None) if isinstance(value, list) else value).split())


def place(text: str, mark: Mark) -> Offsets:
    """The mark's offsets. A ValueError says what is wrong with them."""
    term = as_text(mark.term).strip()
    if is_blank(mark.start) and is_blank(mark.end):
        return _find(text, term)
    start, end = read_offset("start", mark.start), read_offset("end", mark.end)
    if end > len(text):
        raise ValueError(f"end is {end}, past the text's {len(text)} characters")
    if not text[start:end].strip():
        raise ValueError(f"characters {start}:{end} hold no word")
    if term and _letters(text[start:end]) != _letters(term):
        raise ValueError(f"characters {start}:{end} hold {text[start:end]!r}, not {term!r}")
    start, end = trim(text, start, end)
    if _is_within_word(text, start) or _is_within_word(text, end):
        raise ValueError(
            f"characters {start}:{end} hold {text[start:end]!r}, which cuts a word. "
            "Offsets count from 0, and end is the first character after the term"
        )
    return start, end


def _is_within_word(text: str, edge: int) -> bool:
    """Only in alphabets that have capitals: other scripts join words, or join particles to them."""
    if not 0 < edge < len(text):
        return False
    before, after = text[edge - 1], text[edge]
    return before.lower() != before.upper() and (after.lower() != after.upper() or combining(after) > 0)


def _letters(text: str) -> str:
    """Label Studio writes a line break within a span as a backslash and an n."""
    return re.sub(r"\s|\\n", "", text).lower()


def read_offset(name: str, value: Any) -> int:
    if not re.fullmatch(r"[0-9]{1,9}([.,]0+)?", written := as_text(value).strip()):
        raise ValueError(f"{name} is {written!r}, and must be a whole number from 0 up")
    return int(re.split("[.,]", written)[0])


def occurrences(text: str, words: str) -> list[Offsets]:
    """Where the words stand whole in the text, however they are cased and spaced."""
    pattern = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split())
    whole = f"(?:(?<!{_IN_WORD})|(?!{_IN_WORD})){pattern}(?:(?<!{_IN_WORD})|(?!{_IN_WORD}))"
    return [match.span() for match in re.finditer(whole, text, re.IGNORECASE)]


def _find(text: str, term: str) -> Offsets:
    if not term:
        raise ValueError("there is a label, but neither a term nor start and end")
    found = occurrences(text, term)
    if not found:
        raise ValueError(f"the term {term!r} is not among the text's words")
    if len(found) > 1:
        raise ValueError(f"the term {term!r} occurs {len(found)} times. Say which with start and end")
    return found[0]


def _by_alias(values: Mapping[str, Any]) -> Mark:
    keyed = {name_key(name): value for name, value in values.items()}
    return Mark(*(next((keyed[name] for name in names if name in keyed), None) for names in ALIASES.values()))


def are_polarities(names: Collection[Any]) -> bool:
    return all(as_text(name).casefold() in POLARITIES for name in names)


def is_region(value: Any) -> bool:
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
    """A region may be labelled "Aspect" or with its category, and have its polarity as a choice."""
    parts = [(each, each.get("value") or {}) for each in results if isinstance(each, dict)]
    choices: dict[Any, dict[str, list]] = {}
    for part, value in parts:
        if "choices" in value and "start" in value:
            choices.setdefault(part.get("id"), {})[as_text(part.get("from_name"))] = value["choices"]
    for part, value in parts:
        if "labels" in value:
            own = choices.get(part.get("id"), {})
            named = {as_text(part.get("from_name")): value["labels"]} | own
            of_category = next((name for name in named if name_key(name) in ALIASES["category"]), None)
            others = [each for name, each in own.items() if name != of_category]
            label = next(filter(are_polarities, [*others, value["labels"]]), [*others, value["labels"]][0])
            category = None if of_category is None or named[of_category] is label else named[of_category]
            is_placeholder = category is not None and name_key(_one(label)) in ALIASES["term"]
            yield _span_mark(value | {"labels": None if is_placeholder else label, "category": category})
