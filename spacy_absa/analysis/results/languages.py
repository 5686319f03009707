"""The language of a text, where there is enough of it to be sure.

py3langid judges by letter sequences, so alone it takes "Pizza ok" or "chicken tikka masala" for another
language. An English dictionary has to agree.
"""

import math
import re
import unicodedata
from functools import cache
from typing import Any

import simplemma

from ...structure.qualities import judgement_of
from ...structure.stop_words import function_words

ENGLISH = "en"

# Reviews are far more often in these than in their small neighbours, such as Galician beside Spanish.
_COMMON = "ar cs da de el en es fi fr he hi hu id it ja ko nl pl pt ro ru sv th tr uk vi zh".split()  # noqa: SIM905
_COMMON_WEIGHT = 4
_NO_LANGUAGE = re.compile(r"</?[a-z][^<>]*>|&#?\w+;|(https?://|www\.)\S+|[\w.+-]*@[\w.-]+")
_WORD = re.compile(r"[^\W\d_]{2,}(?:'[a-z]+)?")
_LATIN = re.compile("[a-z\u00c0-\u024f\u1e00-\u1eff]")
_SHARED_WORD = re.compile(r".*(ble|ent|al|or)|ok|okay|fine|cool|bad|fast|hard|warm|lame")
_ENOUGH_CHARACTERS = 1000
_ENOUGH_WORDS = 4
_FEW_WORDS = 6
_PLAINLY_ENGLISH = 0.9  # the share of the text that is in the dictionary
_POSSIBLY_ENGLISH = 0.8


def name_language(text: str) -> str | None:
    """A two-letter code, or None for a text such as "ok" or "Tiramisu 10/10"."""
    # NFKC makes plain letters of the bold and wide ones that people paste for show.
    text = unicodedata.normalize("NFKC", text[:_ENOUGH_CHARACTERS]).lower().replace("’", "'")
    text = _NO_LANGUAGE.sub(" ", text)
    words = _WORD.findall(text)
    if not words:
        return None
    english = _size([word for word in words if _is_english(word)]) / _size(words)
    if english >= _PLAINLY_ENGLISH and len(words) >= _ENOUGH_WORDS:
        return ENGLISH
    if english == 1:
        return None
    odds = {code: p * (_COMMON_WEIGHT if code in _COMMON else 1) for code, p in _identifier().rank(text)}
    best = max(odds, key=odds.__getitem__)
    if best == ENGLISH:
        return ENGLISH if len(words) >= _ENOUGH_WORDS and english > 0.5 else None
    return best if odds[best] > odds[ENGLISH] * _odds_needed(text, words, english, best) else None


def _odds_needed(text: str, words: list[str], english: float, language: str) -> float:
    """How much likelier than English the language must be. A few foreign words may only name a dish."""
    theirs, ours = function_words(language), function_words(ENGLISH)
    tokens = re.findall(r"[^\W\d_]+", text)
    # 1 for a function word that only that language has, and -1 for one that only English has.
    signs = [(token in theirs) - (token in ours) for token in tokens]
    if sum(signs) > 2:
        return 10
    if english > _POSSIBLY_ENGLISH or sum(signs) < 0 or (-1 in signs and len(words) <= _FEW_WORDS):
        return math.inf
    if len(words) <= _FEW_WORDS and any(map(_judges_in_english, words)):  # as in "La Quinta sucks"
        return math.inf
    if len(words) > 1 and (signs[0] > 0 or (sum(signs) > 1 and english < 2 / 3)):  # as in "muy bueno"
        return 10
    if len(words) > _ENOUGH_WORDS or not any(map(_LATIN.match, words)):
        return 50
    if len(words) < 3 or english > 1 / 3:
        return math.inf
    return 500 if len(tokens) > 3 else 2000


def _judges_in_english(word: str) -> bool:
    """Not "terrible" or "excellent", which other languages have too."""
    judgement = judgement_of(word)
    return bool(judgement and judgement.sign) and _is_english(word) and not _SHARED_WORD.fullmatch(word)


def _size(words: list[str]) -> int:
    """In bytes, so that a Chinese character weighs about as much as a short word."""
    return len("".join(words).encode())


def _is_english(word: str) -> bool:
    plain = word.partition("'")[0]
    forms = {plain, word.removesuffix("n't"), *(re.sub(r"(.)\1{2,}", to, plain) for to in (r"\1", r"\1\1"))}
    return any(simplemma.is_known(form, ENGLISH) for form in forms if form)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
