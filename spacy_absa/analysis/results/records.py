"""The two shapes of results: a record for each input row, and a table with a row for each mention."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...errors import AbsaError
from ...tables.columns import rename_collisions
from ...tables.values import as_json, as_text, is_blank
from .findings import Findings, nothing

FORMAT = 1

META = "absa"
RECORD_KEYS = ("aspects", "categories", "error", META)

ROW = "row"
FORMAT_COLUMN = "absa_format"
# The columns that follow the user's in the table, with their Arrow types.
MENTION_COLUMNS = {
    "kind": "string",
    "mention": "string",
    "start": "int64",
    "end": "int64",
    "polarity": "string",
    "score": "float64",
    "category": "string",
    "opinions": "string",
    "error": "string",
    FORMAT_COLUMN: "int64",
}
TABLE_COLUMNS = (ROW, *MENTION_COLUMNS)
_BETWEEN_OPINIONS = "; "


class Result(NamedTuple):
    row: int  # from 1, without the header
    values: Mapping[str, Any]
    findings: Findings


@dataclass(frozen=True)
class Results:
    """`rows` starts afresh at each call, so no reader needs to hold them."""

    rows: Callable[[], Iterator[Result]]
    columns: list[str]
    text_column: str


def check_format(version: Any) -> None:
    if as_text(version) != str(FORMAT):
        raise AbsaError(
            f"These results have format {as_text(version)[:20]!r}, and this version of absa-bisyn reads "
            f"format {FORMAT}. Use the version that wrote them, or analyse the reviews again."
        )


def table_names(columns: Sequence[str]) -> list[str]:
    """What the user's columns are called in the table."""
    renamed = rename_collisions(columns, TABLE_COLUMNS)
    return [renamed.get(name, name) for name in columns]


def record_json(result: Result, results: Results) -> str:
    renamed = rename_collisions(results.columns, RECORD_KEYS)
    own = {renamed.get(name, name): as_json(value) for name, value in result.values.items()}
    text_column = renamed.get(results.text_column, results.text_column)
    record = {
        **own,
        **result.findings,
        META: {"format": FORMAT, "row": result.row, "text_column": text_column},
    }
    # Half an emoji goes back to the escape that it was read from.
    text = json.dumps(record, ensure_ascii=False).encode("utf-8", "backslashreplace").decode("utf-8")
    # Many programs take these three for line ends.
    return text.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")


def from_record(record: Mapping[str, Any]) -> Result:
    check_format(record[META]["format"])
    values = {name: value for name, value in record.items() if name not in RECORD_KEYS}
    findings: Findings = {
        "aspects": record["aspects"],
        "categories": record["categories"],
        "error": record["error"],
    }
    return Result(record[META]["row"], values, findings)


def mention_cells(findings: Findings) -> list[tuple[Any, ...]]:
    """The cells of MENTION_COLUMNS. A row with no mention still gets one line, so no review goes missing."""
    mentions: list[tuple[str, Any, str | None]] = [
        *(("aspect", each, _BETWEEN_OPINIONS.join(each["opinions"]) or None) for each in findings["aspects"]),
        *(("general" if each["general"] else "category", each, None) for each in findings["categories"]),
    ]
    keys = ("text", "start", "end", "polarity", "score", "category")
    lines = [
        (kind, *(each[key] for key in keys), opinions, None, FORMAT) for kind, each, opinions in mentions
    ]
    return lines or [(*[None] * (len(MENTION_COLUMNS) - 2), findings["error"], FORMAT)]


def from_lines(lines: Sequence[Mapping[str, Any]]) -> Result:
    """One input row, from its lines of the table."""
    check_format(lines[0][FORMAT_COLUMN])
    findings = nothing(lines[0]["error"] or None)
    for line in (each for each in lines if each["kind"]):
        mention: Any = {
            "text": as_text(line["mention"]),
            "start": int(line["start"]),
            "end": int(line["end"]),
            "polarity": as_text(line["polarity"]) or None,
            "score": None if is_blank(line["score"]) else float(as_text(line["score"]).replace(",", ".")),
            "category": as_text(line["category"]) or None,
        }
        if line["kind"] == "aspect":
            mention["opinions"] = [
                each for each in as_text(line["opinions"]).split(_BETWEEN_OPINIONS) if each
            ]
            findings["aspects"].append(mention)
        else:
            mention["general"] = line["kind"] == "general"
            findings["categories"].append(mention)
    values = {name: value for name, value in lines[0].items() if name not in TABLE_COLUMNS}
    return Result(int(lines[0][ROW]), values, findings)
