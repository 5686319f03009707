"""The results of `analyze` as labels, after a person has corrected, sorted, filtered and added to them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..analysis.results.records import (
    FORMAT,
    FORMAT_COLUMN,
    MENTION_COLUMNS,
    META,
    ROW,
    check_format,
    mention_cells,
)
from ..analysis.results.saved import read_results
from ..corpus.formats.offsets import trim
from ..corpus.items import Offsets
from ..errors import AbsaError
from ..tables.columns import find_column, name_key
from ..tables.formats import SAMPLE_ROWS, ReadOptions, Row, open_sheet, read_lines
from ..tables.spreadsheets import join_parts, undefuse
from ..tables.values import as_text, whole_characters
from .marks import occurrences, read_offset
from .texts import Label, LabelledText, Texts

_TEXT = "text"
_READ = (
    ROW,
    "kind",
    "mention",
    "start",
    "end",
    "polarity",
    "category",
    "request",
    "skipped",
    "error",
    FORMAT_COLUMN,
)
_IS_TERM = {"aspect": True, "term": True, "category": False, "general": False, "clause": False}
_TRUTHS = dict.fromkeys(("true", "1", "yes"), True) | dict.fromkeys(("false", "0", "no"), False)
_LONGEST_TERM = 3  # words of a mention whose kind was left blank
_QUOTED = 40

Line = dict[str, str]  # the cells of _READ, and the review under _TEXT


def are_results(columns: Iterable[str]) -> bool:
    return {"kind", "mention"} <= set(map(name_key, columns))


def read_corrected(path: Path, options: ReadOptions) -> Texts | None:
    """None if the file is not results. Copies of a review stay apart, since one may be corrected alone."""
    if path.suffix.lower() == ".jsonl":
        return _read_lines(list(_record_lines(path))) if _holds_records(path, options.encoding) else None
    if not path.is_file() or path.suffix.lower() == ".json":
        return None
    sheet = open_sheet(path, options)
    return (
        _read_lines(_table_lines(path, list(sheet.rows()), options)) if are_results(sheet.columns) else None
    )


def _holds_records(path: Path, encoding: str) -> bool:
    with suppress(json.JSONDecodeError, RecursionError):
        first = json.loads(next(filter(str.strip, read_lines(path, encoding)), ""))
        return isinstance(first, dict) and isinstance(first.get(META), dict)
    return False


def _record_lines(path: Path) -> Iterator[Line]:
    results = read_results(path)
    for result in results.rows():
        for cells in mention_cells(result.findings):
            line = dict(zip(MENTION_COLUMNS, cells, strict=True))
            line |= {ROW: result.row, _TEXT: result.values.get(results.text_column)}
            yield {name: as_text(line[name]) for name in (*_READ, _TEXT)}


def _table_lines(path: Path, rows: Sequence[Row], options: ReadOptions) -> list[Line]:
    if problem := next((row.problem for row in rows if row.problem), None):
        raise AbsaError(f"{path.name}: {problem}")
    cells = [{name: undefuse(as_text(cell)) for name, cell in join_parts(row.values).items()} for row in rows]
    columns = list(cells[0]) if cells else []
    # Ours come last, and the user may have one that differs only in its capitals.
    by_key = {name_key(name): name for name in columns}
    names = {name: name if name in columns else by_key.get(name_key(name), "") for name in _READ}
    lines = [{ours: own.get(name, "").strip() for ours, name in names.items()} for own in cells]
    theirs = [name for name in columns if name not in (names["mention"], "opinions")]
    if options.text_column:
        column = find_column(theirs, options.text_column, "--text-column")
    else:
        column = _quoted_column(path, theirs, cells, lines)
    return [line | {_TEXT: own.get(column, "")} for line, own in zip(lines, cells, strict=True)]


def _quoted_column(path: Path, columns: list[str], cells: Sequence[Line], lines: Sequence[Line]) -> str:
    sample = [(own, line) for own, line in zip(cells, lines, strict=True) if line["mention"]][:SAMPLE_ROWS]

    def hits(name: str) -> tuple[int, int]:
        places = [(own.get(name, "").find(line["mention"]), line["start"]) for own, line in sample]
        return sum(at >= 0 for at, _ in places), sum(str(at) == start for at, start in places)

    best = max(columns, key=hits, default="")
    if sample and 2 * hits(best)[0] < len(sample):
        raise AbsaError(
            f"No column of {path.name} holds the reviews that its mentions are from. Keep that one."
        )
    return best


def _read_lines(lines: Sequence[Line]) -> Texts:
    versions = {check_format(each.partition(".")[0]) for line in lines if (each := line[FORMAT_COLUMN])}
    texts = {line[ROW]: line[_TEXT] for line in reversed(lines) if line[ROW] and line[_TEXT].strip()}
    rows = {text: row for row, text in texts.items()}
    reviews: dict[tuple[str, str], LabelledText] = {}
    corrected, above = Texts(), ("", "")
    for number, line in enumerate(lines, 1):
        if min(versions, default=FORMAT) == 1:  # then these two are the user's own columns
            line = line | {"request": "", "skipped": ""}
        if not any(line[name] for name in ("mention", "polarity", "category")):
            if line["error"] or _TRUTHS.get(line["skipped"].casefold()):
                corrected.set_aside += 1
                continue
            if not line[_TEXT].strip():
                continue
        # A line that was added need not repeat its review, or its row.
        text = line[_TEXT] if line[_TEXT].strip() else texts.get(line[ROW], "")
        if text or line[ROW]:
            above = (line[ROW] or (above[0] if text == above[1] else rows.get(text, "")), text)
        try:
            if not above[1]:
                raise ValueError("the review is missing")
            _add(reviews.setdefault(above, LabelledText(whole_characters(above[1]))), line)
        except ValueError as error:
            where = f"row {line[ROW]}" if line[ROW] else f"line {number} under the header"
            corrected.problems.append(f"{where} ({above[1][:_QUOTED]!r}): {error}.")
    for review in reviews.values():
        review.clauses.sort(key=lambda pair: pair[0])
    corrected.texts = list(reviews.values())
    return corrected


def _add(review: LabelledText, line: Mapping[str, str]) -> None:
    mention, kind, request = line["mention"], line["kind"].casefold(), line["request"]
    if kind and kind not in _IS_TERM:
        raise ValueError(f"the kind is {line['kind']!r}, and must be aspect, category or general")
    if request and request.casefold() not in _TRUTHS:
        raise ValueError(f"request is {request!r}, and must be true or false")
    polarity, category = (" ".join(line[name].split()) for name in ("polarity", "category"))
    label = Label(polarity, category, _TRUTHS.get(request.casefold()))
    if not mention:
        # A mention that was cleared is deleted. A label where there never was one is about the whole review.
        if (polarity or category) and not line["start"] and not _IS_TERM.get(kind):
            review.add_clause(trim(review.text, 0, len(review.text)), label)
    elif _IS_TERM.get(kind, len(mention.split()) <= _LONGEST_TERM):
        if label.is_request:
            raise ValueError(
                "a request is a clause, so `request` belongs on the clause's line, not the term's"
            )
        review.add_term(_locate(review, line), label._replace(is_request=None))
    else:
        review.add_clause(_locate(review, line), label)


def _locate(review: LabelledText, line: Mapping[str, str]) -> Offsets:
    """The mention decides. Its start, which goes stale when it is edited, only chooses among repeats."""
    mention, start, end = whole_characters(line["mention"]), line["start"], line["end"]
    near = read_offset("start", start) if start else None
    found = occurrences(review.text, mention)
    if near is not None and review.text[near : read_offset("end", end or 0)] == mention:
        return near, near + len(mention)  # as the pipeline found it, perhaps within a word: "10GB"
    if not found:
        raise ValueError(f"the mention {mention[:_QUOTED]!r} is not among the review's words")
    if near is not None:
        return min(found, key=lambda each: (not each[0] <= near < each[1], abs(each[0] - near)))
    free = [each for each in found if each not in review.terms] or found
    if len(free) > 1:
        raise ValueError(f"the mention {mention[:_QUOTED]!r} occurs {len(found)} times. Say which with start")
    return free[0]
