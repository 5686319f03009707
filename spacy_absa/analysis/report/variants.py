"""Merging the ways in which people write one term: case, hyphens, endings, regional spellings and typos."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping

import simplemma
from rapidfuzz import process
from rapidfuzz.distance import OSA

MAX_NAME = 80
WORD = re.compile(r"[^\s\-_.]+")

_DETERMINER = re.compile(r"^(the|an?|my|our|their|its|this|these|those) (?=\S)")
_REGIONAL = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\w{3})our(?=$|ing|ed|ite|ful)|(?<=^od)our", "or"),
        (r"(?<=\w\w[tb])re$", "er"),
        (r"(?<=\w{3})is(?=e$|er|ation|ing)", "iz"),
        (r"(?<=\w{3})an(?=ce$)", "en"),
        (r"^grey$", "gray"),
        (r"^tyre$", "tire"),
        (r"^aluminium$", "aluminum"),
        (r"^jewellery$", "jewelry"),
    ]
]
# Not plurals, or plurals with a meaning of their own.
INVARIANT = frozenset({"glasses", "shorts", "jeans", "windows", "graphics", "goods", "lens", "news", "ios"})
_MISREAD_PLURALS = {"lenses": "lens", "leaves": "leaf"}  # by simplemma: "lense" and "leave"
_SHORTEST_WITH_TYPO = 5
_USUAL_TERMS = 2000


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:MAX_NAME]).lower().replace("’", "'").split())


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def merge_variants(counts: Mapping[str, int]) -> dict[str, str]:
    """For each tidied spelling, the commonest spelling of its term."""
    keys = {spelling: _key(spelling) for spelling in counts}
    totals: Counter[str] = Counter()
    misspelt: defaultdict[str, bool] = defaultdict(lambda: True)
    for spelling, key in keys.items():
        totals[key] += counts[spelling]
        misspelt[key] &= not all(_is_word(word) for word in _words(spelling))
    # Only a non-word is a typo: "batter" is not "battery". Digits tell models apart.
    usual = [key for key, _ in totals.most_common(_USUAL_TERMS) if key.isalpha()]
    corrected: dict[str, str] = {}
    for key, total in totals.most_common():
        if misspelt[key] and key.isalpha() and len(key) >= _SHORTEST_WITH_TYPO:
            near = process.extract(key, usual, scorer=OSA.distance, score_cutoff=1, limit=None)
            # Brands are non-words too, so one absorbs another only if it is far commoner.
            likely = [each for each, _, _ in near if not misspelt[each] or totals[each] >= 10 * total]
            if likely:
                best = max(likely, key=totals.__getitem__)
                corrected[key] = corrected.get(best, best)
    names: dict[str, str] = {}
    for spelling in sorted(
        counts, key=lambda each: (keys[each] in corrected, -counts[each], len(each), each)
    ):
        names.setdefault(corrected.get(keys[spelling], keys[spelling]), spelling)
    return {spelling: names[corrected.get(key, key)] for spelling, key in keys.items()}


def _words(spelling: str) -> list[str]:
    return WORD.findall(re.sub(r"\s?'s?(?!\w)", "", _DETERMINER.sub("", spelling)))


def _is_word(word: str) -> bool:
    return simplemma.is_known(word, "en")


def _key(spelling: str) -> str:
    words = []
    for word in map(_base_form, _words(spelling)):
        for pattern, replacement in _REGIONAL:
            word = pattern.sub(replacement, word)
        words.append(word)
    return without_accents("".join(words)) or spelling


def _base_form(word: str) -> str:
    if word.endswith("ed") and _is_word(word):
        return simplemma.lemmatize(word, "en").lower()
    # Other endings are left alone: a lemmatiser would also make "seating" into "seat".
    if word in INVARIANT or word.endswith("ss") or not word.endswith(("s", "men", "feet", "teeth", "mice")):
        return word
    if _is_word(word):
        return _MISREAD_PLURALS.get(word) or simplemma.lemmatize(word, "en").lower()
    return word.removesuffix("s") if len(word) > 3 else word
