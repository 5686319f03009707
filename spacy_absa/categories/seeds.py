"""Seed words: reading them from files, and checking them."""

import json
import math
from collections.abc import Iterable, Mapping, Set
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import yaml

Seeds = dict[str, dict[str, float]]

GENERAL = "general"
_SEED_SETS = Path(__file__).parent / "seed_sets"
_EXAMPLE = '{"price": ["cost", "expensive"], "delivery": {"courier": 2, "late": 1}}'


def seed_sets() -> list[str]:
    """The names of the sets that come with the package."""
    return sorted(path.stem for path in _SEED_SETS.glob("*.yml"))


def read_seeds(name_or_path: str | Path) -> Seeds:
    """A packaged set by its name, or a JSON or YAML file. A fault raises a ValueError that names the file."""
    path = Path(name_or_path)
    if str(name_or_path) in seed_sets() and not path.is_file():
        path = _SEED_SETS / f"{name_or_path}.yml"
    if not path.exists():
        raise ValueError(f"{path} is neither a seed file nor a packaged set: {', '.join(seed_sets())}.")
    try:
        return check_seeds(_parse(path))
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise ValueError(f"The seed file {path} cannot be used. {error}") from None


def check_seeds(seeds: object) -> Seeds:
    """Bring a mapping of categories to lists, or to weights, into one form."""
    if not isinstance(seeds, Mapping) or not seeds:
        raise ValueError(f"Seeds must map each category to its words, as in {_EXAMPLE}.")
    for name in seeds:
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"A category's name must be text, and one is {name!r}.")
    return _without_repeats((name.strip(), _check_words(name, words)) for name, words in seeds.items())


def with_general(seeds: Seeds, general: str | None) -> tuple[Seeds, str]:
    """The seeds with a general category, which is added if it is absent, and that category's name."""
    wanted = GENERAL if general is None else general.strip()
    name = (
        wanted if wanted in seeds else next((each for each in seeds if each.lower() == wanted.lower()), None)
    )
    if name is None:
        if general is not None and (close := get_close_matches(wanted, seeds, n=1, cutoff=0.75)):
            raise ValueError(f"The general category {general!r} has no seeds. Did you mean {close[0]!r}?")
        name, seeds = wanted, seeds | check_seeds({wanted: read_seeds(GENERAL)[GENERAL]})
    if len(seeds) == 1:
        raise ValueError(f"The seeds need a category besides the general one, {name!r}.")
    return seeds, name


def is_packaged_general(words: Mapping[str, float]) -> bool:
    return words in _packaged_generals()


@cache
def _packaged_generals() -> list[dict[str, float]]:
    return [check_seeds(_parse(path))[GENERAL] for path in _SEED_SETS.glob("*.yml")]


def strongest(seeds: Seeds, count: int) -> Seeds:
    """Each category's `count` heaviest seeds, without their weights."""
    return {
        name: dict.fromkeys(sorted(words, key=lambda word: -words[word])[:count], 1.0)
        for name, words in seeds.items()
    }


def _check_words(name: str, words: object) -> dict[str, float]:
    if words is None or (isinstance(words, str | list | tuple | Set | Mapping) and not words):
        raise ValueError(f"The category {name!r} has no seeds. Give it at least one word, or remove it.")
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise ValueError(f"The seeds of {name!r} must be a list, as in {_EXAMPLE}, and are {words!r}.")
    entries = (
        [words] if isinstance(words, Mapping) else sorted(words, key=str) if isinstance(words, Set) else words
    )
    checked: dict[str, float] = {}
    for entry in entries:
        for word, weight in entry.items() if isinstance(entry, Mapping) else [(entry, 1.0)]:
            if isinstance(word, bool) or not isinstance(word, str | int) or not str(word).strip():
                raise ValueError(f"The category {name!r} has the seed {word!r}, which is no word or phrase.")
            checked.setdefault(" ".join(str(word).split()), _check_weight(name, word, weight))
    if not any(checked.values()):
        raise ValueError(f"The category {name!r} has no seeds with a weight above 0.")
    return {word: weight for word, weight in checked.items() if weight}


def _check_weight(name: str, word: object, weight: Any) -> float:
    try:
        if 0 <= float(weight) < math.inf:
            return float(weight)
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"The seed {word!r} of {name!r} has the weight {weight!r}. Give a number from 0 up, such as 1.5."
    )


def _without_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict:
    """Both parsers would silently keep the last of two categories with one name."""
    found = {}
    for key, value in pairs:
        if not isinstance(key, str):
            raise ValueError(f"Expected a name or a word, and found {key!r}.")
        if key in found:
            raise ValueError(f"{key!r} is listed twice.")
        found[key] = value
    return found


class _TextLoader(yaml.BaseLoader):
    """Reads every scalar as text, so that `no`, `off` and `1080` stay words."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict:
        return _without_repeats(self.construct_pairs(node, deep=True))


def _parse(path: Path) -> object:
    data = path.read_bytes()  # both parsers tell UTF-8 from UTF-16 themselves
    try:
        if path.suffix.lower() == ".json":
            return json.loads(data, object_pairs_hook=_without_repeats)
        if (seeds := yaml.load(data, _TextLoader)) is not None:
            return seeds
    except json.JSONDecodeError as error:
        if error.doc.startswith(("//", "/*", "#"), error.pos):
            raise ValueError(
                f"Line {error.lineno} has a comment, which JSON does not allow. Remove it, "
                "or use a .yml file and begin it with #."
            ) from None
        if error.doc.strip():
            raise ValueError(f"It is not JSON like {_EXAMPLE}: {error}.") from None
    except yaml.MarkedYAMLError as error:
        line = f" in line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"It is not YAML like `price: [cost, expensive]`: {error.problem}{line}.") from None
    raise ValueError(f"It is empty or all comments, and must map each category to its words: {_EXAMPLE}.")
