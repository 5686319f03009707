"""Results written out in a test, for what the toy pipeline cannot say."""

from spacy_absa.analysis.report import ReportOptions, write_report
from spacy_absa.analysis.results.findings import nothing
from spacy_absa.analysis.results.records import Result, Results


def review(*said, opinions=(), **values):
    """`said` holds a (term, label) for each aspect. The text is the terms."""
    text, aspects = "", []
    for term, label in said:
        place = {"text": term, "start": len(text), "end": len(text) + len(term)}
        aspects.append(
            place | {"polarity": label, "score": 1.0, "category": None, "opinions": list(opinions)}
        )
        text += f"{term}. "
    return {"text": text or "Nothing to say.", **values}, nothing() | {"aspects": aspects}


def make_report(path, reviews, **options):
    """Returns the warnings."""
    rows, told = [Result(row, *each) for row, each in enumerate(reviews, 1)], []
    write_report(
        path, Results(lambda: iter(rows), list(rows[0].values), "text"), ReportOptions(**options), told.append
    )
    return told


def in_language(language, made):
    values, findings = made
    return values, findings | {"language": language}
