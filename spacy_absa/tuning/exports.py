"""What only a labelling tool's whole export can tell: how it counts offsets, and where its choices are."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..tables.columns import name_key
from ..tables.values import as_text
from .marks import (
    ALIASES,
    Mark,
    are_polarities,
    is_from_doccano,
    is_region,
    occurrences,
    read_marks,
    read_offset,
)

Task = Mapping[str, Any]


def counts_utf16(records: Iterable[tuple[str, Task]]) -> bool:
    """doccano's page counts an emoji as two, but a script that writes its shape may count it as one."""
    lead = 0
    for text, record in records:
        if is_from_doccano(record) and not text.isascii():
            with suppress(ValueError):  # a bad row is named when it is read
                for mark in read_marks(record):
                    lead += _holds_whole_words(text, from_utf16(text, mark)) - _holds_whole_words(text, mark)
    return lead >= 0


def from_utf16(text: str, mark: Mark) -> Mark:
    units = text.encode("utf-16-le", "surrogatepass")

    def code_points(offset: int) -> int:
        return len(units[: 2 * offset].decode("utf-16-le", "surrogatepass")) + max(
            offset - len(units) // 2, 0
        )

    return mark._replace(
        start=code_points(read_offset("start", mark.start)), end=code_points(read_offset("end", mark.end))
    )


def _holds_whole_words(text: str, mark: Mark) -> bool:
    start, end = read_offset("start", mark.start), read_offset("end", mark.end)
    return start < end and (start, end) in occurrences(text, text[start:end])


def choice_keys(tasks: Sequence[Task]) -> dict[str, str]:
    """For the label and the category, the key under which Label Studio's JSON-MIN holds the regions' choices.

    It lists them apart from the regions, in their order, and gives a lone one without a list.
    """
    marked = [(task, regions) for task in tasks if (regions := _regions(task))]
    labels = {as_text(each["labels"]) for _, regions in marked for each in regions}
    if not marked or are_polarities([name for _, own in marked for each in own for name in each["labels"]]):
        return {}
    keys: dict[str, str] = {}
    for key in dict.fromkeys(key for task, _ in marked for key in task):
        given = [(_choices(task.get(key)), len(regions)) for task, regions in marked]
        names = [name for choices, _ in given for name in choices]
        is_listed = any(len(choices) == count > 1 for choices, count in given)
        is_likely = (
            names and len(labels) == 1 and (name_key(key) in ALIASES["label"] or are_polarities(names))
        )
        if is_listed and name_key(key) in ALIASES["category"]:
            keys["category"] = key
        elif is_likely or (is_listed and "label" not in keys):
            keys["label"] = key
    return keys


def with_choices(marks: Sequence[Mark], task: Task, keys: Mapping[str, str]) -> list[Mark]:
    for field, key in keys.items() if marks else ():
        choices = _choices(task.get(key))
        if len(choices) != len(marks):
            raise ValueError(
                f"{len(marks)} regions have {len(choices)} choices of {key!r}, and JSON-MIN does not say "
                "which is whose. Choose for each region, or export as JSON"
            )
        marks = [mark._replace(**{field: choice}) for mark, choice in zip(marks, choices, strict=True)]
    return list(marks)


def _regions(task: Task) -> list[Task]:
    return [each for value in task.values() if isinstance(value, list) for each in value if is_region(each)]


def _choices(value: Any) -> list[Any]:
    listed = value if isinstance(value, list) else [value]
    return [
        each if isinstance(each, str) else each["choices"]
        for each in listed
        if isinstance(each, str) or (isinstance(each, dict) and "choices" in each)
    ]
