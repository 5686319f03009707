"""Keeping text as text, and whole, in the files that spreadsheets open."""

import re
from collections.abc import Mapping
from typing import Any

MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_CELL = 32_767  # in UTF-16 units

# Quotes already there are matched too, so that one can always be taken off again.
_FORMULA = re.compile(r"['\s]*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"[-+]\d+([.,]\d+)?([eE][-+]?\d+)?")
_PART = re.compile(r"(.*) \(continued \d+\)", re.DOTALL)


def defuse(text: str) -> str:
    """Put a quote before what a spreadsheet would run as a formula: CSV has no other way to say "text"."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def undefuse(text: str) -> str:
    return text[1:] if text.startswith("'") and defuse(text[1:]) == text else text


def cell_parts(text: str) -> list[str]:
    """The text in as many cells as it needs."""
    size = MAX_CELL // 2
    if len(text) <= size or len(text.encode("utf-16-le", "surrogatepass")) <= 2 * MAX_CELL:
        return [text]
    return [text[start : start + size] for start in range(0, len(text), size)]


def part_names(name: str, parts: int) -> list[str]:
    return [name, *(f"{name} (continued {number})" for number in range(1, parts))]


def join_parts(line: Mapping[str, Any]) -> dict[str, Any]:
    joined: dict[str, Any] = {}
    for name, value in line.items():
        part = _PART.fullmatch(name)
        if part is None or part[1] not in joined:
            joined[name] = value
        elif value:
            joined[part[1]] += value
    return joined
