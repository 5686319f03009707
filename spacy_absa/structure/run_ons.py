"""Where an opinion starts with no pause or conjunction before it, as in "great food slow service"."""

from .cues import Cues
from .qualities import OVERALL
from .statements import is_new_statement
from .words import (
    COPULAS,
    DETERMINERS,
    FINITE_COPULAS,
    PREPOSITIONS,
    PRONOUNS,
    SEPARATORS,
    SUBORDINATORS,
    word_set,
)

_ASIDES = word_set("lol lmao omg tbh ngl imo af fr smh tho though haha")
# A statement after these is what they are about: "glad the room was ready".
_TAKE_A_STATEMENT = word_set(
    """glad happy pleased sure sad sorry disappointed annoyed surprised impressed shame pity afraid lucky
    aware certain clear obvious worried grateful thankful amazed delighted upset convinced confident"""
)
_SUBJECTS = word_set("i we it they there")
_FIRST_WORDS = word_set("The It We They There This My Our")
_FEELINGS = word_set("love loved liked enjoyed hate hated dislike disliked")
_LONGEST_SUBJECT = 8


def runs_on(cues: Cues, start: int, position: int) -> bool:
    """Whether an opinion starts here with no pause or conjunction before it."""
    word, before = cues.words[position], cues.words[position - 1]
    if cues.is_mark(position):  # "👍 food 👎 service"
        return cues.is_mark(start) and cues.is_thing(position - 1) and cues.is_thing(position + 1)
    if word in SEPARATORS:
        return _separates_verdicts(cues, start, position)
    if not word[0].isalnum() or word in _ASIDES or before in _TAKE_A_STATEMENT:
        return False
    if _lacks_only_a_stop(cues, start, position):
        return True
    if cues.is_mark(position - 1):
        return _follows_a_mark(cues, start, position)
    if cues.word(position + 1) == ":" and cues.is_content(position - 1) and ":" in cues.words[start:position]:
        return cues.is_content(position)  # "Pros: screen Cons: fan"
    follows_an_aside = position in cues.subjects and before in _ASIDES
    if position in cues.abutting or follows_an_aside or _starts_a_statement(cues, start, position):
        return before not in SUBORDINATORS and is_new_statement(cues, start, position, position, frozenset())
    if word in _FEELINGS and cues.word(position + 1) in DETERMINERS:  # "loved the pool hated the buffet"
        return cues.is_thing(position - 1) and cues.holds(start, min(start + 2, position), _FEELINGS)
    if word == "with":  # "nice room with a poor view"
        is_verdict = cues.opens_verdict(position + 1 + (cues.word(position + 1) in DETERMINERS))
        return is_verdict and cues.is_thing(position - 1) and cues.is_known_adjective(position - 2)
    if cues.is_adjective(position - 1) or before in _ASIDES:
        return _is_another_quality(cues, position) or _follows_an_adjective(cues, start, position)
    is_judged = cues.is_known_adjective(cues.after_adverbs(start)) or cues.words[start] == "no"
    if cues.is_thing(position - 1) and is_judged and not cues.has_verb(start + 1, position):
        # "great food slow service", "narrow seats no pillow"
        return cues.opens_verdict(position) or (word == "no" and cues.is_content(position + 1))
    return False


def _separates_verdicts(cues: Cues, start: int, position: int) -> bool:
    """As in "great location / noisy rooms", and unlike "good hot / cold food"."""
    if cues.has_verb(start, position) or not cues.judges(start, position):
        return False
    if cues.is_thing(position - 1):
        return cues.opens_verdict(position + 1)
    names_things = cues.is_thing(position - 2) and cues.is_thing(position + 1)
    return names_things and cues.is_known_adjective(cues.after_adverbs(position + 2))


def _lacks_only_a_stop(cues: Cues, start: int, position: int) -> bool:
    """As in "The tea was cold The staff were kind", and unlike "we loved The Crown"."""
    if cues.as_typed[position] not in _FIRST_WORDS or position + 1 == len(cues.words):
        return False
    is_prose = cues.as_typed[position - 1].islower() and cues.as_typed[position + 1].islower()
    return is_prose and cues.is_content(position - 1) and cues.judges(start, position)


def _starts_a_statement(cues: Cues, start: int, position: int) -> bool:
    """As in "the seat was hard there was no pillow", which a parser takes for one statement."""
    if cues.words[position] not in _SUBJECTS or position + 1 == len(cues.words):
        return False
    if not cues.is_verb(position + 1) or cues.holds(start, position, SUBORDINATORS | {"so", "such"}):
        return False
    anchor = cues.before_adjectives(start, position)
    if start <= anchor < position - 1 and cues.words[anchor] in COPULAS:
        return cues.is_adjective(position - 1)
    is_after_a_thing = cues.is_thing(position - 1) and not cues.is_verb(position - 1)
    return (
        cues.words[position] == "there" and is_after_a_thing and cues.holds(start, position, FINITE_COPULAS)
    )


def _is_another_quality(cues: Cues, position: int) -> bool:
    """As in "it is slow expensive and ugly", a list without its commas."""
    left, right = cues.qualities(position - 1, position), cues.qualities(position, position + 1)
    if not left or not right or left & right or OVERALL in left or cues.is_adverb(position - 1):
        return False
    anchor = cues.before_adjectives(0, position)
    end = position
    while cues.is_known_adjective(end) or cues.word(end) == "and":
        end += 1
    is_listed = cues.is_known_adjective(position - 1) and cues.is_known_adjective(position)
    return is_listed and cues.word(anchor) in COPULAS and not cues.is_thing(end)


def _follows_a_mark(cues: Cues, start: int, position: int) -> bool:
    if cues.is_mark(start) or cues.words[position] in PREPOSITIONS or cues.words[position] in SUBORDINATORS:
        return False
    first = position - 1
    while first > start and (cues.is_mark(first - 1) or cues.words[first - 1].isdigit()):
        first -= 1
    if cues.word(first - 1) in PRONOUNS | DETERMINERS:  # "I ❤ the big screen"
        return False
    return (
        position in cues.subjects
        or cues.judges(position + 1, cues.next_joint(position))
        or (cues.is_known_adjective(position) and cues.is_thing(position + 1))
    )


def _follows_an_adjective(cues: Cues, start: int, position: int) -> bool:
    """As in "the food was great the service was slow" and "food great service slow"."""
    if not (cues.is_thing(position) or cues.words[position] in DETERMINERS - {"this"}):
        return False
    anchor = cues.before_adjectives(start, position - (cues.words[position - 1] in _ASIDES))
    if anchor < start:
        return False
    rest = position + 1
    while cues.is_thing(rest) and not cues.is_verb(rest):
        rest += 1
    if rest == len(cues.words):
        return False
    if cues.words[anchor] in COPULAS:
        if cues.words[anchor + 1] == "so" and cues.words[position] in DETERMINERS:
            return False  # "so loud the walls shook"
        if cues.words[position] in DETERMINERS and cues.words[rest] in PREPOSITIONS:  # "the beds in it were"
            stop = min(cues.next_joint(rest), position + _LONGEST_SUBJECT)
            verb = next((each for each in range(rest, stop) if cues.words[each] in FINITE_COPULAS), rest)
            return verb > rest and not cues.holds(rest, verb, _SUBJECTS | SUBORDINATORS)
        return cues.words[rest] in FINITE_COPULAS or (position in cues.subjects and cues.is_verb(rest))
    is_bare = not cues.has_verb(start, position) and (cues.is_thing(anchor) or cues.words[anchor] == ":")
    adjective = cues.after_adverbs(rest + (cues.words[rest] == ":" or cues.words[rest] in FINITE_COPULAS))
    return is_bare and cues.is_known_adjective(position - 1) and cues.is_known_adjective(adjective)
