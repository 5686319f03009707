"""A table of reviews to a seed file that is meant to be edited."""

import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from ...errors import AbsaError
from ...files import check_target, check_writable, replacing
from ...tables.formats import ReadOptions
from ...tables.table import Table
from ..recipe import Recipe
from ..results.findings import Limits, language_warning
from ..reviews import one_line, open_reviews, tell_of_reading
from .discovery import LEFT_OUT, discover_topics

if TYPE_CHECKING:
    from .proposals import Discovery

_SUFFIXES = (".yml", ".yaml")


def discover_in_table(table: Table, recipe: Recipe, limits: Limits, *, progress: bool) -> "Discovery":
    texts = (table.text(row) for row in table if not row.problem)
    return discover_topics(recipe.load, texts, limits, progress=progress)


def write_seed_file(
    source: Path,
    output: Path,
    *,
    recipe: Recipe,
    reading: ReadOptions,
    limits: Limits,
    overwrite: bool,
    progress: bool,
    tell: Callable[[str], None],
) -> "Discovery":
    if output.suffix.lower() not in _SUFFIXES:
        raise AbsaError(f"The seed file {output.name!r} must end in {' or '.join(_SUFFIXES)}.")
    check_writable(output)
    with open_reviews(source, reading, outputs=[output]) as table:
        check_target(output, inputs=table.files, overwrite=overwrite)
        is_usable = Counter(not row.problem and len(table.text(row)) <= limits.max_length for row in table)
        tell_of_reading(table, is_usable.total(), tell)
        if is_usable[False]:
            tell(f"Warning: rows left out, as broken or longer than --max-length: {is_usable[False]:,}.")
        discovery = discover_in_table(table, recipe, limits, progress=progress)
    if discovery.skipped:
        tell(f"Warning: {language_warning(discovery.skipped, '--all-languages', LEFT_OUT)}")
    with replacing(output) as draft:
        draft.write_text(as_yaml(discovery), encoding="utf-8")
    return discovery


def as_yaml(discovery: "Discovery") -> str:
    parts = [
        f"# Categories found in {discovery.reviews:,} reviews, commonest first.\n"
        "# Rename, merge or delete them, and add or remove seeds. Then pass this file as --seeds.\n"
    ]
    for topic in discovery.topics:
        comments = [f"{topic.reviews:,} of {discovery.reviews:,} reviews"]
        comments += [f'"{one_line(quote)}"' for quote in topic.quotes]
        entry = yaml.safe_dump(
            {topic.name: topic.seeds}, default_flow_style=None, allow_unicode=True, width=math.inf
        )
        parts.append("".join(f"# {comment}\n" for comment in comments) + entry)
    return "\n".join(parts)
