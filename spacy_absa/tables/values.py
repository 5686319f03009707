"""A cell's value, of whatever type its file gave it, as text or as JSON."""

import json
import math
import re
from datetime import date, time
from typing import Any

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class WrittenNumber(float):
    """A number of a JSON file that Python would write in another way, such as 1.10."""

    written: str


def _read_number(written: str) -> float:
    if repr(float(written)) == written:
        return float(written)
    number = WrittenNumber(written)
    number.written = written
    return number


JSON = json.JSONDecoder(parse_float=_read_number)
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_json(value: Any) -> Any:
    """The nearest value that strict JSON can hold."""
    if value is None or isinstance(value, str | int | WrittenNumber):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value.isoformat() if isinstance(value, date | time) else str(value)


def as_text(value: Any) -> str:
    value = as_json(value)
    if value is None:
        return ""
    return value if isinstance(value, str) else dump_json(value)


def dump_json(value: Any) -> str:
    """As `json.dumps`, which has no way to keep a number's spelling."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dump_json(key)}: {dump_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(dump_json, value)) + "]"
    return value.written if isinstance(value, WrittenNumber) else _ENCODER.encode(value)


def whole_characters(text: str) -> str:
    """Replace half an emoji, which JSON can hold and UTF-8 cannot, and keep every offset."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)
