"""A corpus's labels, typed into the lines of `analyze`'s spreadsheet as a person would type them."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span

from spacy_absa.annotations import ASPECTS, CONFLICT, GOLD_CLAUSES, REQUESTS, gold_coverage
from spacy_absa.categories.seeds import GENERAL

Line = dict[str, str]


def correct(lines: Sequence[Line], gold: Doc) -> list[Line]:
    """One review's lines. A term's category is left as it is: that is typed once, on its clause's line."""
    terms = [dict(line) for line in lines if line["kind"] == "aspect"]
    clauses = [dict(line) for line in lines if line["kind"] != "aspect"]
    requests = {span.start for span in gold.spans.get(REQUESTS, [])}
    for span in gold.spans[GOLD_CLAUSES]:
        own = [line for line in clauses if line["mention"] and _home(line, gold.spans[GOLD_CLAUSES]) == span]
        _correct_category(own, span.kb_id_)
        for line in own if span.label_ != CONFLICT else ():
            line["polarity"] = span.label_
            if line["request"]:
                line["request"] = str(span.start in requests)
    if gold_coverage(gold) == "all":
        terms = [_term_line(span, terms, lines[0]["row"]) for span in gold.spans[ASPECTS]]
    return [*terms, *clauses]


def _correct_category(lines: Sequence[Line], category: str) -> None:
    """Beside a clause that is about the category, another may rightly be general."""
    specific = [line for line in lines if line["category"] != GENERAL]
    for line in specific or sorted(lines, key=lambda line: -len(line["mention"]))[:1]:
        line["category"] = category


def _term_line(span: Span, found: Sequence[Line], row: str) -> Line:
    line = next((each for each in found if _shared(each, span)), {"row": row, "kind": "aspect"})
    polarity = "" if span.label_ == CONFLICT else span.label_
    return line | {"mention": span.text, "start": str(span.start_char), "polarity": polarity}


def _home(line: Line, spans: Iterable[Span]) -> Span:
    return max(spans, key=lambda span: _shared(line, span))


def _shared(line: Line, span: Span) -> int:
    return max(min(int(line["end"]), span.end_char) - max(int(line["start"]), span.start_char), 0)
