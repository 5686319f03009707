"""Whether words with a verb of their own give another opinion, or go on with the one before."""

from .cues import Cues
from .qualities import OVERALL
from .words import NEGATIONS, PAUSES, PRONOUNS, word_set

_VAGUE_SUBJECTS = PRONOUNS | word_set("people nobody everyone everybody somebody someone nothing things one")
_NARRATORS = word_set("i we")
_SENSES = word_set("look looks looked taste tastes tasted feel feels felt sound sounds sounded smell smelt")
_DURATIONS = word_set("minutes mins hour hours days weeks months")
_TIME_AND_MONEY = word_set("waited queued cost costs charged overcharged")
_WISHES = word_set("should could can wish please ought")


def is_new_statement(cues: Cues, start: int, end: int, after: int, joint: frozenset[str]) -> bool:
    subject = cues.subjects.get(after, after)
    stop = cues.next_joint(subject)
    judged = cues.judges(start, end)
    if not judged and not cues.has_verb(start, end):
        return False
    is_splice = joint <= PAUSES
    if is_splice and _goes_on_wishing(cues, start, end, after, stop):
        return False
    if "so" in joint:
        return judged and cues.words[subject] not in PRONOUNS and cues.judges(after, stop)
    if not judged and "and" in joint and _only_narrates(cues, start, end):
        return False
    if cues.words[subject] in _VAGUE_SUBJECTS and subject + 1 not in cues.in_subject:
        if is_splice and judged and _only_explains(cues, start, end, after, stop):
            return False
        return _adds_an_opinion(cues, start, end, after, stop)
    return True


def _goes_on_wishing(cues: Cues, start: int, end: int, after: int, stop: int) -> bool:
    """As in "Could you add a map, it would be lovely", whose second half is no praise."""
    is_wish = cues.holds(start, end, _WISHES) or cues.starts(start, "VP")
    return is_wish and "would" in cues.words[after:stop]


def _only_explains(cues: Cues, start: int, end: int, after: int, stop: int) -> bool:
    """As in "The map is unclear, I had to ask the way": no other sign, and no other quality."""
    before = cues.sign(start, end)
    if cues.holds(after, stop, _TIME_AND_MONEY) or (before > 0 and cues.holds(after, stop, _DURATIONS)):
        return False
    if not any(cues.judgements[after:stop]):
        if before > 0 and cues.holds(after, stop, NEGATIONS):  # "we never got our drinks"
            return False
        return cues.words[after] in _NARRATORS or not cues.judges(after, stop)
    return before * cues.sign(after, stop) > 0 and not cues.qualities(after, stop) - {OVERALL}


def _only_narrates(cues: Cues, start: int, end: int) -> bool:
    """As in "I ordered on Monday and ...". A figure or a negation may be a complaint."""
    is_own = cues.words[start] in _NARRATORS or cues.starts(start, "VP")
    return (
        is_own and not cues.holds(start, end, NEGATIONS) and not any(map(str.isdigit, cues.words[start:end]))
    )


def is_new_predicate(cues: Cues, start: int, end: int, after: int, verb: int) -> bool:
    if cues.words[verb] == "to" or (cues.words[verb].endswith("ing") and not cues.judgements[verb]):
        return False
    if cues.words[verb] == "would" and cues.word(verb + 1) == "you":
        return False
    if not cues.has_verb(0, end):  # "Great product, would buy again"
        return cues.judges(start, end) and end not in cues.in_subject and not cues.is_adjective(end - 1)
    if not cues.judges(start, end) and _only_narrates(cues, start, end):
        return False
    return _adds_an_opinion(cues, start, end, after, cues.next_joint(verb))


def _adds_an_opinion(cues: Cues, start: int, end: int, after: int, stop: int) -> bool:
    """More about the same subject, or about the writer, mostly explains the opinion before it."""
    before, now = cues.sign(start, end), cues.sign(after, stop)
    if before * now < 0 or cues.word(stop) in {"though", "tho", "however"}:
        return True
    if cues.holds(after, stop, _SENSES) or (before > 0 and cues.holds(after, stop, _DURATIONS)):
        return True
    qualities = cues.qualities(after, stop)
    if qualities & cues.qualities(start, end) - {OVERALL}:
        return False
    return cues.judges(after, stop)
