"""The names of labels as people type them: in any capitals, and now and then with a slip."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from rapidfuzz.distance import OSA
from spacy.tokens import Doc

from ..annotations import ASPECTS, CONFLICT, GOLD_CLAUSES, POLARITIES
from ..errors import AbsaError
from ..tables.columns import name_key
from .texts import is_from_results, labelled_spans, replace_spans

Field = Literal["label_", "kb_id_"]
POLARITY: Field = "label_"
CATEGORY: Field = "kb_id_"

# Shorter names that differ by a letter, such as size and site, are mostly different words.
_ONE_SLIP, _TWO_SLIPS = 5, 8
_SHORTEST_ABBREVIATION = 3
_QUOTED = 40


def count_names(docs: Iterable[Doc], field: Field) -> Counter[str]:
    names = (getattr(span, field) for doc in docs for span in labelled_spans(doc))
    return Counter(name for name in names if name and (field, name) != (POLARITY, CONFLICT))


def merge_capitals(docs: Sequence[Doc], source: str) -> None:
    """Give each name its commonest spelling. Labels of the user's own making may differ by design."""
    is_edited = any(map(is_from_results, docs))
    for field in (POLARITY, CATEGORY):
        spellings: dict[str, list[str]] = {}
        for name, _ in count_names(docs, field).most_common():
            spellings.setdefault(name.casefold(), []).append(name)
        chosen = []
        for key, (first, *others) in spellings.items():
            if field == POLARITY and key in POLARITIES and (others or is_edited):
                first = key
            elif field == POLARITY and others and not is_edited:
                raise AbsaError(f"{source} has both {first!r} and {others[0]!r}. Keep one.")
            chosen.append(first)
        respell(docs, field, chosen)


def respell(docs: Iterable[Doc], field: Field, known: Sequence[str]) -> None:
    """A name that differs from a known one only in its capitals becomes that one."""
    by_key = {name.casefold(): name for name in known}
    for doc in docs:
        for key in (ASPECTS, GOLD_CLAUSES):
            spans = list(doc.spans.get(key, []))
            for span in spans:
                if (name := getattr(span, field)) not in known:
                    setattr(span, field, by_key.get(name.casefold(), name))
            replace_spans(doc, key, spans)


def check_slips(docs: Sequence[Doc], known: Mapping[Field, Sequence[str]]) -> None:
    """Refuse a name that nearly is a known one or a commoner one: it would become a class of its own."""
    slips = [slip for field, names in known.items() for slip in _slips(docs, field, names)]
    if slips:
        advice = "Correct the file or, if these are meant as labels of their own, add --exact-labels."
        raise AbsaError("\n".join([*slips, advice]))


def _slips(docs: Sequence[Doc], field: Field, known: Sequence[str]) -> Iterator[str]:
    counts = count_names(docs, field)
    # POS and NEG alone are a set of labels, and beside "positive" they are short for the pipeline's.
    abbreviable = known if field == POLARITY and counts.keys() & set(known) else ()
    accepted = list(known)
    for name, count in counts.most_common():
        if name in known:
            continue
        shortened = (each for each in abbreviable if each.casefold().startswith(name_key(name)))
        meant = next((each for each in accepted if _is_near(name, each)), None)
        if meant := meant or (next(shortened, None) if len(name) >= _SHORTEST_ABBREVIATION else None):
            text = next(d.text for d in docs if any(getattr(s, field) == name for s in labelled_spans(d)))
            kind = "label" if field == POLARITY else "category"
            yield f"The {kind} {name!r} is nearly {meant!r}. Its uses: {count}, first in {text[:_QUOTED]!r}."
        else:
            accepted.append(name)


def _is_near(name: str, other: str) -> bool:
    first, second = name_key(name), name_key(other)
    if re.findall(r"[\d+]|-(?![^\W\d])", name) != re.findall(
        r"[\d+]|-(?![^\W\d])", other
    ):  # steps of a scale
        return False
    length = max(len(first), len(second))
    slips = (length >= _ONE_SLIP) + (length >= _TWO_SLIPS and first[:1] == second[:1])  # not "un" or "in"
    return OSA.distance(first, second) <= slips
