"""Guessing where a writer put spaces, so that tokenised corpora look like users' text.

Only spaces change, which keeps token indices valid. NLTK's detokeniser rewrites the tokens too.
"""

import re
from collections.abc import Sequence

from ..items import Offsets

_CLITIC = re.compile(r"n['’]t|['’](s|t|m|d|re|ve|ll)", re.IGNORECASE)
_CLOSING = re.compile(r"[.,;:!?%)\]}”’…]['\"”’.,;:!?)\]]*|[.,!?)].+|[-/]\w.*")
_OPENING = re.compile(r"[(\[{“‘`$#£€]+\"?")
_EMOTICON = re.compile(r"[:;]-?[()]+")
_DECIMALS = re.compile(r"\.\d+")
_SPLIT_WORDS = {("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta")}
_CONTRACTED = {
    "do",
    "does",
    "did",
    "ca",
    "wo",
    "is",
    "was",
    "are",
    "were",
    "have",
    "could",
    "would",
    "should",
}
# After one of these, a lone hyphen was a dash.
_CLAUSE_OPENER = re.compile(
    r"i|it|its|they|we|you|he|she|this|that|these|there|the|an?|my|and|but|or|so|not?|which|very|just|if|as"
    r"|when|even|especially|great|good|nice|perfect|is|was|for|with",
    re.IGNORECASE,
)


def guess_spaces(words: Sequence[str], tags: Sequence[str] | None = None) -> list[bool]:
    """Whether a space follows each word. Penn Treebank tags, if any, settle quotes and hyphens."""
    sides = _quote_sides(words, tags)
    spaces = [True] * len(words)
    for i, word in enumerate(words):
        tag = tags[i] if tags else None
        before, after = words[i - 1] if i else "", words[i + 1] if i + 1 < len(words) else ""
        infix = _is_infix(before, word, after, tag)
        if i and (infix or sides.get(i) == "closing" or (i not in sides and _leans_left(before, word, tag))):
            spaces[i - 1] = False
        if infix or sides.get(i) == "opening" or _OPENING.fullmatch(word) or not after:
            spaces[i] = False
    return spaces


def join_words(words: Sequence[str], spaces: Sequence[bool]) -> str:
    return "".join(word + " " * space for word, space in zip(words, spaces, strict=True))


def detokenize(words: Sequence[str]) -> tuple[str, list[Offsets]]:
    """The text, and each word's place in it."""
    spaces = guess_spaces(words)
    offsets, start = [], 0
    for word, space in zip(words, spaces, strict=True):
        offsets.append((start, start + len(word)))
        start += len(word) + space
    return join_words(words, spaces), offsets


def _leans_left(before: str, word: str, tag: str | None) -> bool:
    if word.isalpha():
        pair = before.lower(), word.lower()
        return tag == "POS" or pair in _SPLIT_WORDS or (pair[1] == "nt" and pair[0] in _CONTRACTED)
    if _EMOTICON.fullmatch(word):
        return False
    if _DECIMALS.fullmatch(word):
        return before[-1:].isdigit()
    return bool(_CLITIC.fullmatch(word) or _CLOSING.fullmatch(word))


def _is_infix(before: str, word: str, after: str, tag: str | None) -> bool:
    if word not in ("-", "/") or not (before[-1:].isalnum() and after[:1].isalnum()):
        return False
    if word == "/":
        return True
    if tag is not None:
        return tag == "HYPH"
    return not (_CLAUSE_OPENER.fullmatch(after) or (after.istitle() and before.islower()))


def _quote_sides(words: Sequence[str], tags: Sequence[str] | None) -> dict[int, str]:
    """Whether each straight quote opens or closes. Inch marks and apostrophes count as closing."""
    sides = {}
    is_open = {'"': False, "'": False}
    for i, word in enumerate(words):
        if word not in is_open:
            # The tokeniser left some quotes on their word.
            if word.count('"') % 2:
                is_open['"'] = word.startswith('"')
            continue
        before = words[i - 1] if i else ""
        if tags and tags[i] in ("``", "''", "POS"):
            opens = tags[i] == "``"
        elif is_open[word] or before[-1:].isdigit():
            opens = False
        else:
            opens = word == '"' or word in words[i + 1 :]
        is_open[word] = opens
        sides[i] = "opening" if opens else "closing"
    return sides
