"""The two shapes of results: a record for each input row, and a table with a row for each mention."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ...errors import AbsaError
from ...tables.columns import rename_collisions
from ...tables.values import as_json, as_text, dump_json, is_blank
from .findings import Findings, doc_findings, nothing

FORMAT = 2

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
    "request": "bool",
    "relevance": "float64",
    "language": "string",
    "skipped": "bool",
    "error": "string",
    FORMAT_COLUMN: "int64",
}
TABLE_COLUMNS = (ROW, *MENTION_COLUMNS)
# In a table of format 1, a column with one of these names is the user's own.
_SINCE_FORMAT_2 = ("request", "relevance", "language", "skipped")
_BETWEEN_OPINIONS = "; "


class Result(NamedTuple):
    """A row of the input, with its findings."""

    row: int  # from 1, without the header
    values: Mapping[str, Any]
    findings: Findings


@dataclass(frozen=True)
class Results:
    """`rows` starts afresh at each call, so no reader needs to hold them."""

    rows: Callable[[], Iterator[Result]]
    columns: list[str]
    text_column: str


def check_format(version: Any) -> int:
    if as_text(version) not in map(str, range(1, FORMAT + 1)):
        raise AbsaError(
            f"These results have format {as_text(version)[:20]!r}, and this version of absa-bisyn reads "
            f"up to format {FORMAT}. Use the version that wrote them, or analyse the reviews again."
        )
    return int(version)


def table_names(columns: Sequence[str]) -> list[str]:
    """What the user's columns are called in the table."""
    renamed = rename_collisions(columns, TABLE_COLUMNS)
    return [renamed.get(name, name) for name in columns]


def to_record(doc: Doc, *, row: int = 1, all_languages: bool = False) -> dict[str, Any]:
    """The dict that a line of `spacy absa analyze -o out.jsonl` holds for this Doc's text, as row `row`."""
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, such as nlp(text), not {type(doc).__name__}.")
    return _record(row, {"text": doc.text}, doc_findings(doc, all_languages=all_languages), "text")


def _record(row: int, own: Mapping[str, Any], findings: Findings, text_column: str) -> dict[str, Any]:
    found = dict(findings)
    about = {"language": found.pop("language"), "skipped": found.pop("skipped")}
    return {**own, **found, META: {"format": FORMAT, "row": row, "text_column": text_column, **about}}


def record_json(result: Result, results: Results) -> str:
    renamed = rename_collisions(results.columns, RECORD_KEYS)
    own = {renamed.get(name, name): as_json(value) for name, value in result.values.items()}
    record = _record(result.row, own, result.findings, renamed.get(results.text_column, results.text_column))
    # Half an emoji goes back to the escape that it was read from.
    text = dump_json(record).encode("utf-8", "backslashreplace").decode("utf-8")
    # Many programs take these three for line ends.
    return text.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")


def from_record(record: Mapping[str, Any]) -> Result:
    about, categories = record[META], record["categories"]
    if check_format(about["format"]) == 1:
        about = {**about, "language": None, "skipped": False}
        categories = [{**each, "request": None, "relevance": None} for each in categories]
    values = {name: value for name, value in record.items() if name not in RECORD_KEYS}
    findings: Findings = {
        "aspects": record["aspects"],
        "categories": categories,
        "error": record["error"],
        "language": about["language"],
        "skipped": about["skipped"],
    }
    return Result(about["row"], values, findings)


def mention_cells(findings: Findings) -> list[tuple[Any, ...]]:
    """The cells of MENTION_COLUMNS. A row with no mention still gets one line, so no review goes missing."""
    mentions: list[dict[str, Any]] = [
        *(
            {**each, "kind": "aspect", "opinions": _BETWEEN_OPINIONS.join(each.get("opinions", ())) or None}
            for each in findings["aspects"]
        ),
        *(
            {**each, "kind": "general" if each.get("general") else "category"}
            for each in findings["categories"]
        ),
    ]
    lines = [
        {**findings, **each, "mention": each.get("text"), FORMAT_COLUMN: FORMAT} for each in mentions or [{}]
    ]
    return [tuple(map(line.get, MENTION_COLUMNS)) for line in lines]


def from_lines(lines: Sequence[Mapping[str, Any]]) -> Result:
    """One input row, from its lines of the table."""
    values = {name: value for name, value in lines[0].items() if name not in TABLE_COLUMNS}
    if check_format(lines[0][FORMAT_COLUMN]) == 1:
        values = {
            name: value for name, value in lines[0].items() if name in values or name in _SINCE_FORMAT_2
        }
        lines = [{**line, **dict.fromkeys(_SINCE_FORMAT_2)} for line in lines]
    findings = nothing(lines[0]["error"] or None)
    findings["language"] = as_text(lines[0]["language"]) or None
    findings["skipped"] = bool(_truth(lines[0]["skipped"]))
    for line in (each for each in lines if each["kind"]):
        mention: Any = {
            "text": as_text(line["mention"]),
            "start": int(line["start"]),
            "end": int(line["end"]),
            "polarity": as_text(line["polarity"]) or None,
            "score": _number(line["score"]),
            "category": as_text(line["category"]) or None,
        }
        if line["kind"] == "aspect":
            mention["opinions"] = [
                each for each in as_text(line["opinions"]).split(_BETWEEN_OPINIONS) if each
            ]
            findings["aspects"].append(mention)
        else:
            mention["general"] = line["kind"] == "general"
            mention["request"] = _truth(line["request"])
            mention["relevance"] = _number(line["relevance"])
            findings["categories"].append(mention)
    return Result(int(lines[0][ROW]), values, findings)


def _number(cell: Any) -> float | None:
    return None if is_blank(cell) else float(as_text(cell).replace(",", "."))


def _truth(cell: Any) -> bool | None:
    word = as_text(cell).strip().casefold()
    if word not in {"", "true", "false", "1", "0"}:
        raise ValueError(f"{as_text(cell)[:20]!r} is neither true nor false")
    return word in {"true", "1"} if word else None
