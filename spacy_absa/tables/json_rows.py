"""JSON lines, and JSON documents that hold a list of objects."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import AbsaError
from .columns import distinct_names, holds_prose, names_text
from .sheets import SAMPLE_ROWS, UNREAD, ReadOptions, Row, Sheet, read_lines
from .values import JSON, dump_json

MAX_DOCUMENT_MB = 200  # a document is read whole

_SPACE = re.compile(r"\s*")


def open_jsonl(path: Path, options: ReadOptions) -> Sheet:
    first = "".join(_first_lines(path, options)[:1]).strip()
    if first in {"[", "{"} or re.match(r"\[\s*\{", first):
        return open_json(path, options)
    return Sheet(lambda: _line_rows(path, options))


def open_json(path: Path, options: ReadOptions) -> Sheet:
    lines = _first_lines(path, options)
    if not lines or (len(lines) > 1 and isinstance(_parse(lines[0]), dict | str)):
        return Sheet(lambda: _line_rows(path, options), dotted=True)
    if path.stat().st_size > MAX_DOCUMENT_MB * 10**6:
        raise AbsaError(
            f"{path.name} is a JSON document of over {MAX_DOCUMENT_MB} MB. "
            "Save it with an object on each line, as JSONL, which has no limit."
        )

    def rows() -> Iterator[Row]:
        for number, item in enumerate(_items(path, options), 1):
            yield _row(item) or Row({UNREAD: dump_json(item)}, f"Item {number} is not a JSON object.")

    return Sheet(rows, dotted=True)


def flatten(values: Mapping[str, Any]) -> dict[str, Any]:
    """`{"user": {"name": ...}}` becomes `{"user.name": ...}`. A list stays one value."""
    names, cells = [], []
    pending = list(values.items())[::-1]
    while pending:
        name, value = pending.pop()
        if isinstance(value, dict) and value:
            pending += [(f"{name}.{key}", each) for key, each in reversed(value.items())]
        else:
            names.append(name)
            cells.append(value)
    return dict(zip(names if len(set(names)) == len(names) else distinct_names(names), cells, strict=True))


def _first_lines(path: Path, options: ReadOptions) -> list[str]:
    return list(islice(filter(str.strip, read_lines(path, options.encoding)), 2))


def _parse(line: str) -> Any:
    try:
        return JSON.decode(line)
    except (ValueError, RecursionError):
        return None


def _row(value: Any) -> Row | None:
    return Row(value) if isinstance(value, dict) else Row({"text": value}) if isinstance(value, str) else None


def _line_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path, options.encoding), 1):
        if line.strip():
            problem = f"Line {number} is not one JSON object, as JSONL needs."
            yield _row(_parse(line)) or Row({UNREAD: line.rstrip("\r\n")}, problem)


def _items(path: Path, options: ReadOptions) -> Iterator[Any]:
    """Several documents may follow each other, as jq prints them."""
    text, at, documents = "".join(read_lines(path, options.encoding)), 0, []
    try:
        while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            document, at = JSON.raw_decode(text, at)
            documents.append(document)
    except (json.JSONDecodeError, RecursionError) as error:
        raise AbsaError(f"{path.name} is not JSON: {error}.") from None
    for document in documents:
        if isinstance(document, dict):
            yield from _objects(path, document, options)
        else:
            yield from document if isinstance(document, list) else [document]


def _objects(path: Path, document: dict[str, Any], options: ReadOptions) -> list[Any]:
    """An object is one review, or wraps a list of them, or holds them by column or by id, as pandas does."""
    names, rows = document.get("columns"), document.get("data")
    widths = {isinstance(row, list) and len(row) for row in rows} if isinstance(rows, list) else set()
    if names and isinstance(names, list) and widths == {len(names)}:
        return [dict(zip(distinct_names(names), row, strict=True)) for row in document["data"]]
    if (wrapped := _wrapped_list(path, document, options)) is not None:
        return wrapped
    if not all(isinstance(each, dict | list) for each in document.values()):
        return [document]
    parts = {
        name: each if isinstance(each, dict) else dict(enumerate(each)) for name, each in document.items()
    }
    keys = list(dict.fromkeys(key for part in parts.values() for key in part))
    if all(str(key).isdecimal() for key in keys) and all(len(part) == len(keys) for part in parts.values()):
        return [{name: part.get(key) for name, part in parts.items()} for key in keys]
    if len(parts) > 1 and all(_named_texts(part, options) for part in parts.values()):
        return [{"key": name, **part} for name, part in parts.items()]
    return [document]


def _wrapped_list(path: Path, document: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    values = {name: value for name, value in flatten(document).items() if isinstance(value, list)}
    lists = {name: value for name, value in values.items() if any(isinstance(each, dict) for each in value)}
    own = _named_texts({name: value for name, value in document.items() if isinstance(value, str)}, options)
    likely = [
        name
        for name, items in lists.items()
        if any(_named_texts(each, options) for each in items[:SAMPLE_ROWS])
    ]
    if not likely and not holds_prose(own):  # such as "message": "Success", beside the data
        likely = [name for name, items in lists.items() if any(map(_has_prose, items[:SAMPLE_ROWS]))]
    if not lists or (own and not likely and not options.sheet):
        return None
    chosen = [name for name in lists if name == options.sheet] if options.sheet else likely or list(lists)
    if len(chosen) != 1:
        listing = ", ".join(map(repr, lists))
        raise AbsaError(f"Choose a list of {path.name} with --sheet. The lists are: {listing}.")
    return lists[chosen[0]]


def _strings(item: Any) -> dict[str, str]:
    values = flatten(item) if isinstance(item, dict) else {}
    return {name: value for name, value in values.items() if isinstance(value, str)}


def _named_texts(item: Any, options: ReadOptions) -> list[str]:
    return [text for name, text in _strings(item).items() if names_text(name, options.text_column)]


def _has_prose(item: Any) -> bool:
    return any(holds_prose([text]) for text in _strings(item).values())
