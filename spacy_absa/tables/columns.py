"""Column names: matching the user's, finding the text, and keeping theirs apart from ours."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ..errors import AbsaError
from .values import as_text, is_blank

_TEXT_NAME = re.compile(
    r"(customer|user|full)?(reviews?|comments?|feedback)(text|body|content)?"
    r"|(full)?texts?|body|content|message|sentence|tweet|verbatim"
)
# These as often name a column of choices, so they count only where no column holds prose.
_ANSWER_NAME = re.compile(r"(opinion|remark|answer|response|note|suggestion|complaint)s?")
_RATING = re.compile(r"[\d.,/ ]+(out of \d+ ?)?(stars?)?", re.IGNORECASE)
_PROSE_WORDS = 4


def name_key(name: Any) -> str:
    """What stays of a name however it is cased, spaced or punctuated."""
    folded = unicodedata.normalize("NFKC", as_text(name)).casefold()
    return re.sub(r"[\W_]+", "", folded) or folded.strip()


def names_text(name: Any, wanted: str | None = None) -> bool:
    """Whether this is the wanted name or, with none wanted, a usual name for review text."""
    keys = {name_key(name), name_key(_last_key(name))}
    return name_key(wanted) in keys if wanted else any(map(_TEXT_NAME.fullmatch, keys))


def _last_key(name: Any) -> str:
    """Of a nested column's name, such as "properties.review", and not of a sentence."""
    text = as_text(name)
    return text if " " in text else text.rpartition(".")[2]


def find_column(columns: Sequence[str], wanted: str, option: str) -> str:
    if wanted in columns:
        return wanted
    matches = [name for name in columns if name_key(name) == name_key(wanted)]
    # In saved results, a column may have been renamed by `rename_collisions`.
    matches = matches or [name for name in columns if name == f"input_{wanted}"]
    matches = matches or [name for name in columns if names_text(name, wanted)]
    if len(matches) != 1:
        problem = "matches several columns" if matches else "is not a column"
        raise AbsaError(f"{option} {wanted!r} {problem}. {_listing(columns)}")
    return matches[0]


def find_text_column(
    columns: Sequence[str],
    sample: Sequence[Mapping[str, Any]],
    wanted: str | None,
    option: str = "--text-column",
) -> str:
    """The wanted column, or the only one that is named like review text, or the only one that holds prose."""
    filled = {name: [row[name] for row in sample if not is_blank(row.get(name))] for name in columns}
    if wanted is not None or len(columns) == 1:
        name = columns[0] if wanted is None else find_column(columns, wanted, option)
        if filled[name] and not _holds_words(filled[name]):
            raise AbsaError(
                f"The column {name!r} holds values like {as_text(filled[name][0])[:40]!r}, not text. "
                f"Choose the reviews with {option}. {_listing(columns)}"
            )
        return name
    named = [name for name in columns if names_text(name)]
    candidates = (
        [name for name in named if _holds_words(filled[name])]
        or [name for name in named if not filled[name]]
        or [name for name in columns if holds_prose(filled[name])]
        or [name for name in columns if _ANSWER_NAME.fullmatch(name_key(name)) and _holds_words(filled[name])]
    )
    depth = min((name.count(".") for name in candidates), default=0)
    # A review's own "text" comes before "reply.text".
    candidates = [name for name in candidates if name not in named or name.count(".") == depth]
    if len(candidates) != 1:
        found = " or ".join(map(repr, candidates))
        problem = f"The reviews could be in {found}" if candidates else "No column looks like review text"
        raise AbsaError(f"{problem}. Choose one with {option}. {_listing(columns)}")
    return candidates[0]


def distinct_names(header: Iterable[Any]) -> list[str]:
    """A name for each cell of a header, also where it is empty or repeated."""
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = base = as_text(cell).strip() or f"column_{position}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base}_{copy}"
        names.append(name)
    return names


def rename_collisions(columns: Collection[str], ours: Collection[str]) -> dict[str, str]:
    """New names for those of the user's columns that are called like one of ours."""
    renamed: dict[str, str] = {}
    for name in columns:
        if name in ours:
            renamed[name] = f"input_{name}"
            while renamed[name] in columns:
                renamed[name] = f"input_{renamed[name]}"
    return renamed


def holds_prose(values: Sequence[Any]) -> bool:
    words = sum(len(re.findall(r"[^\W\d_]+\S*", value)) for value in values if isinstance(value, str))
    return bool(values) and words >= _PROSE_WORDS * len(values)


def _holds_words(values: Sequence[Any]) -> bool:
    texts = [each for each in values if isinstance(each, str) and not _RATING.fullmatch(each.strip())]
    return 4 * sum(bool(re.search(r"[^\W\d_]{2}", text)) for text in texts) > len(values)


def _listing(columns: Sequence[str]) -> str:
    return f"The columns are: {', '.join(repr(name[:60]) for name in columns)}."
