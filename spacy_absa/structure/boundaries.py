"""Where a sentence starts, by its punctuation and its lines."""

import re
from collections.abc import Sequence

from .gaps import continues_name
from .qualities import is_mark
from .words import AUXILIARIES, BULLETS, DETERMINERS, PREPOSITIONS, PRONOUNS, word_set

STOP = re.compile(r"[.!?…。！？｡؟।]+")
_ELLIPSIS = re.compile(r"\.{2,}|…+")
_CLOSER = re.compile(r"[)\]}”’»」』）】》]+|''")
# These may or may not end a sentence. The tokenizer splits the full stop from most of them.
_ABBREVIATION = re.compile(r"(?:etc|ie|eg|[ap]\.m|approx|esp|incl|oz|lbs?|ft|mins?|hrs?)\.", re.IGNORECASE)
_INITIAL = re.compile(r"\d*[A-Z]\.")  # also seat 8C and 4K, whose stop the tokenizer leaves on
_LAST_OF_A_STOP = frozenset(".!?…。！？｡؟।")

_UNFINISHED = word_set(", a an and but for from in my of or the to")
_LINKS = AUXILIARIES | PREPOSITIONS | word_set("and but or that which who because than as so")
_HEADINGS = word_set("pros cons likes dislikes liked disliked positives negatives")
_WRAPPED_LINE = 60  # characters; a line this long may have been broken to fit a page


def find_starts(words: Sequence[str], gaps: Sequence[str], blocks: set[int]) -> list[int]:
    """The positions at which sentences start.

    `gaps` has the whitespace before each word, and `blocks` the positions that follow a block of markup.
    """
    starts = [0]
    line = 0
    stop = ""
    has_content = False
    for position, word in enumerate(words):
        new_line = "\n" in gaps[position]
        if position in blocks and position:
            is_start = True
        elif not has_content:
            is_start = new_line and word in BULLETS and position > 0
        elif (
            stop == "."
            and not gaps[position]
            and continues_name(words[max(position - 3, 0) : position - 1], word)
        ):
            is_start = False
        elif stop and _trails_stop(words, gaps, position, starts[-1]):
            continue
        elif stop in {"?", "!"} and words[position - 1] == ")" and word.islower() and not new_line:
            is_start = False  # "the food (for whom?) was spicy"
        else:
            is_start = _follows_stop(stop, word) or (
                new_line and _opens_line(words, position, starts[-1], line)
            )
        if is_start:
            starts.append(position)
        if new_line:
            line = position
        has_content = (has_content and not is_start) or any(map(str.isalpha, word))
        stop = _stop_at(words, position) if word[-1] in _LAST_OF_A_STOP else ""
    return starts


def _trails_stop(words: Sequence[str], gaps: Sequence[str], position: int, start: int) -> bool:
    """More stops, closing marks, and the emoji of "Loved it! 😍" belong to the sentence that has ended."""
    word = words[position]
    if STOP.fullmatch(word) or _CLOSER.fullmatch(word) or (word in "\"'" and not gaps[position]):
        return True
    if not is_mark(word) or word[0].isdigit() or "\n" in gaps[position] or is_mark(words[start]):
        return False
    return not "".join(words[position + 1 : position + 2])[:1].islower()


def _stop_at(words: Sequence[str], position: int) -> str:
    """The mark or abbreviation with which a sentence could end here, if any."""
    word = words[position]
    if word == "." and position and _ABBREVIATION.fullmatch(words[position - 1] + word):
        return words[position - 1] + word
    return word if STOP.fullmatch(word) or _ABBREVIATION.fullmatch(word) or _INITIAL.fullmatch(word) else ""


def _follows_stop(stop: str, word: str) -> bool:
    if not stop or word in {",", ";", ":"}:
        return False
    if _ELLIPSIS.fullmatch(stop):
        return word.istitle() and word != "I"
    if _INITIAL.fullmatch(stop):  # "row F. The pool", but not "J. Smith"
        is_new = stop[0].isdigit() and word not in _LINKS
        return is_new or word.lower() in DETERMINERS or word.lower() in PRONOUNS
    return word[0].isupper() or not _ABBREVIATION.fullmatch(stop)


def _opens_line(words: Sequence[str], position: int, start: int, line: int) -> bool:
    """Tell a list or a new paragraph from a line break inside the sentence at `start`."""
    word, last = words[position], words[position - 1].lower()
    following = "".join(words[position + 1 : position + 2])
    if word[0] in BULLETS or following == ":" or word.lower() in _HEADINGS:
        return True
    if is_mark(word) and not is_mark(words[start]) and not following[:1].islower():
        return is_mark(last)  # a score under its heading
    if last in _UNFINISHED:
        return False
    if not word[0].islower() or last == ":" or is_mark(last):
        return True
    if last in _LINKS or last in DETERMINERS or word in _LINKS:
        return False
    if position - start == 1:
        return last not in PRONOUNS
    # Prose starts with a capital, and so a lower-case line after it goes on with it.
    first = words[start + (words[start] in BULLETS)]
    is_item = words[start] in BULLETS or first[0].islower()
    return is_item and sum(len(each) + 1 for each in words[line:position]) < _WRAPPED_LINE
