"""Clauses: the stretches of a sentence that each hold one opinion, with or without a verb."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .cues import Cues
from .qualities import OVERALL
from .tree import Phrase
from .words import (
    BULLETS,
    BUTS,
    CONCESSIONS,
    COORDINATORS,
    COPULAS,
    DETERMINERS,
    NEGATIONS,
    PAUSES,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    word_set,
)

_JOINTS = PAUSES | COORDINATORS | BUTS
_COMMAS = word_set(", ; ， ；")
_BEFORE_IDLE_BUT = word_set("nothing anything everything all help choice option last none")
_COLOURS = word_set("black white red green blue yellow grey gray brown pink purple orange silver gold beige")
# A statement after these is what they are about: "glad the room was ready".
_TAKE_A_STATEMENT = word_set(
    "glad happy pleased sure sad sorry disappointed annoyed surprised impressed shame pity"
)
_FINITE_COPULAS = word_set("is are was were")
_ASIDES = word_set("lol lmao omg tbh ngl imo af fr smh tho though haha")
_VAGUE_SUBJECTS = PRONOUNS | word_set("people nobody everyone everybody somebody someone")
_SENSES = word_set("look looks looked taste tastes tasted feel feels felt sound sounds sounded smell smelt")
_DURATIONS = word_set("minutes mins hour hours days weeks months")
_NARRATORS = word_set("i we")


def split_clauses(tree: Phrase, words: Sequence[str]) -> list[tuple[int, int]]:
    """Word ranges in order, without the conjunctions, bullets and punctuation between them.

    A clause ends where the thing or the quality that is judged changes. A reason or a consequence stays
    with its opinion, and a shared subject with the first predicate.
    """
    cues = Cues(tree, words)
    clauses = []
    for start, end in pairwise([0, *_cuts(cues), len(words)]):
        while start < end and (_is_filler(cues.words[start]) or cues.words[start] in BULLETS):
            start += 1
        while start < end and _is_filler(cues.words[end - 1]):
            end -= 1
        if start < end:
            clauses.append((start, end))
    return clauses


def _is_filler(word: str) -> bool:
    return word in PAUSES or word in {"and", "but", "or"} or not word.strip("!?.。！？\u200b\ufeff")


def _cuts(cues: Cues) -> Iterator[int]:
    words = cues.words
    start = 0
    while cues.word(start) in _JOINTS or cues.word(start) in BULLETS:
        start += 1
    body = cues.after_opener(start)
    position = start + 1
    while position < len(words):
        after = _after_joint(cues, position)
        if after == len(words):
            return
        if _is_cut(cues, start, body, position, after):
            yield position
            start, body = after, cues.after_opener(after)
        position = after + 1


def _after_joint(cues: Cues, position: int) -> int:
    """The end of the pauses and conjunctions that start here."""
    while cues.word(position) in _JOINTS and (cues.words[position] != "so" or position + 1 in cues.subjects):
        position += 1
    return position


def _next_joint(cues: Cues, start: int) -> int:
    """The end of the words that start here. A subject's own conjunctions, and hyphens, do not end them."""
    for position in range(start + 1, len(cues.words)):
        word = cues.words[position]
        is_joint = word in _JOINTS and word not in {"-", ":", "so"} and position not in cues.in_subject
        if is_joint or word in CONCESSIONS:
            return position
    return len(cues.words)


def _is_cut(cues: Cues, start: int, body: int, end: int, after: int) -> bool:
    """Whether the clause at `start` ends at `end`, and the next starts `after`. An opener ends at `body`."""
    if _is_contrast(cues, start, end, after):
        return True
    if after <= body:
        conceded = cues.words[start] in CONCESSIONS or cues.words[start : start + 2] == ["even", "though"]
        return after == body and conceded and cues.judges(start, end)
    if end == after:
        return _runs_on(cues, body, end)
    if cues.words[start:end].count("(") > cues.words[start:end].count(")"):
        return False
    joint = frozenset(cues.words[end:after])
    if cues.words[end : end + 3] == ["and", "a", "half"]:
        return False
    if after in cues.subjects:
        return _is_new_statement(cues, body, end, after, joint)
    if joint <= {":", "or", "nor"} or (joint == {"-"} and not cues.starting[after]):
        return False
    first = cues.after_adverbs(after)
    if first < len(cues.words) and cues.is_verb(first) and not cues.is_known_adjective(first):
        return _is_new_predicate(cues, body, end, after, first)
    if cues.is_adjective(end - 1) and cues.is_adjective(first):
        return _is_new_quality(cues, body, end, after, first)
    return _is_new_verdict(cues, body, end, after, joint)


def _is_contrast(cues: Cues, start: int, end: int, after: int) -> bool:
    if cues.holds(end, after, BUTS):
        is_idle = cues.words[end] == "but" and cues.words[end - 1] in _BEFORE_IDLE_BUT
        return not (is_idle and after not in cues.subjects) and not _qualifies_a_noun(cues, start, end)
    word = cues.words[after]
    if word == "even" and cues.word(after + 1) == "though":
        return True
    if word not in CONCESSIONS or cues.words[after - 1] == "even":
        return False
    rest = after + 1 + (cues.word(after + 1) == "," and (end < after or word == "however"))
    if not cues.word(rest)[:1].isalnum() or cues.words[rest] in COORDINATORS | _FINITE_COPULAS:
        return False  # "slow though, and", "the fan, however, is"
    if not (cues.has_verb(start, end) or cues.judges(start, end)):
        return False
    judges = cues.judges(rest, _next_joint(cues, rest))
    if word in {"while", "whilst"}:  # mostly of time
        return judges and rest in cues.subjects and cues.words[rest] not in PRONOUNS
    if word == "yet":
        return end < after or (
            judges and cues.judges(end - 1, end) and not _qualifies_a_noun(cues, start, end)
        )
    if word in {"despite", "tho"}:
        return judges
    return word != "however" or end < after or rest in cues.subjects


def _is_new_statement(cues: Cues, start: int, end: int, after: int, joint: frozenset[str]) -> bool:
    subject = cues.subjects[after]
    stop = _next_joint(cues, subject)
    judged = cues.judges(start, end)
    if not judged and not cues.has_verb(start, end):
        return False
    if "so" in joint:
        return judged and cues.words[subject] not in PRONOUNS and cues.judges(after, stop)
    if not judged and "and" in joint and _only_narrates(cues, start, end):
        return False
    if cues.words[subject] in _VAGUE_SUBJECTS and subject + 1 not in cues.in_subject:
        return _adds_an_opinion(cues, start, end, after, stop)
    return True


def _only_narrates(cues: Cues, start: int, end: int) -> bool:
    """As in "I ordered on Monday and ...". A figure or a negation may be a complaint."""
    is_own = cues.words[start] in _NARRATORS or cues.starts(start, "VP")
    return (
        is_own and not cues.holds(start, end, NEGATIONS) and not any(map(str.isdigit, cues.words[start:end]))
    )


def _is_new_predicate(cues: Cues, start: int, end: int, after: int, verb: int) -> bool:
    if cues.words[verb] == "to" or (cues.words[verb].endswith("ing") and not cues.judgements[verb]):
        return False
    if not cues.has_verb(start, end):  # "Great product, would buy again"
        return cues.judges(start, end) and end not in cues.in_subject and not cues.is_adjective(end - 1)
    if not cues.judges(start, end) and _only_narrates(cues, start, end):
        return False
    return _adds_an_opinion(cues, start, end, after, _next_joint(cues, verb))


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


def _qualifies_a_noun(cues: Cues, start: int, end: int) -> bool:
    """Whether the adjectives that end here follow an article, as in "a big, bright room"."""
    anchor = _before_adjectives(cues, start, end)
    is_degree = cues.word(anchor + 1) in {"bit", "little"}
    return start <= anchor < end - 1 and cues.words[anchor] in DETERMINERS - {"no"} and not is_degree


def _before_adjectives(cues: Cues, start: int, end: int) -> int:
    position = end - 1
    while position >= start and _is_in_adjectives(cues, position):
        position -= 1
    return position


def _is_in_adjectives(cues: Cues, position: int) -> bool:
    return cues.is_adjective(position) or cues.is_adverb(position) or cues.word(position) in {",", "and", "-"}


def _is_new_quality(cues: Cues, start: int, end: int, after: int, adjective: int) -> bool:
    """Two adjectives meet: "slow and ugly" are two opinions, and "warm and friendly" is one."""
    if _qualifies_a_noun(cues, start, end):
        return False
    last = adjective
    while cues.is_adjective(last + 1) or (
        cues.word(last + 1) in {",", "and"} and cues.is_adjective(last + 2)
    ):
        last += 1
    if cues.is_thing(last + 1) and cues.parents[last + 1].label in {"NP", "NML"}:
        anchor = _before_adjectives(cues, start, end)
        if anchor < start or cues.parents[last + 1].start < end and not cues.is_thing(anchor):
            return False  # "big, bright rooms"
        if cues.has_verb(anchor, anchor + 1) and cues.words[anchor] not in COPULAS:
            return False
        if last == adjective:
            return True  # "room clean, friendly staff"
    left, right = cues.words[end - 1], cues.words[adjective]
    if left in _COLOURS or right in _COLOURS or left == right:
        return False
    if left in {"nice", "lovely"} and cues.words[end:adjective] == ["and"]:
        return False
    if cues.qualities(end - 1, end) & cues.qualities(adjective, adjective + 1):
        return cues.sign(end - 1, end) * cues.sign(after, adjective + 1) < 0
    return "," in cues.words[end:after] or any((cues.judgements[end - 1], cues.judgements[adjective]))


def _is_new_verdict(cues: Cues, start: int, end: int, after: int, joint: frozenset[str]) -> bool:
    """What follows has no verb of its own, as in "good food, bad service" and unlike "fish and chips"."""
    stop = _next_joint(cues, after)
    word = cues.words[after]
    if word in PREPOSITIONS or word in SUBORDINATORS or word in CONCESSIONS:
        return False
    judged, has_verb = cues.judges(start, end), cues.has_verb(start, end)
    if cues.holds(after, stop, _FINITE_COPULAS) and judged:  # a statement that the parser missed
        if has_verb:
            return cues.judges(after, stop)
        if cues.words[start] not in DETERMINERS and (word in DETERMINERS or joint <= _COMMAS):
            return True
    if end in cues.in_subject and (cues.words[start] in DETERMINERS or joint.isdisjoint(_COMMAS)):
        return False
    judges = cues.judges(after, stop) or word == "no"
    if judged and judges:
        if not has_verb:
            return _before_adjectives(cues, start, end) >= start or cues.is_mark(stop - 1) or "," in joint
        return not joint.isdisjoint(PAUSES) or _ends_in_a_verdict(cues, start, end)
    if (
        has_verb
        or joint.isdisjoint(_COMMAS)
        or ":" in cues.words[start:end]
        or cues.words[start] in DETERMINERS
    ):
        return False
    # Between commas, a pair of words is a verdict even if we do not know its adjective.
    shares_adjective = not judges and cues.word(stop) == "and" and not cues.judges(stop, len(cues.words))
    return end - start > 1 and sum(map(cues.is_content, range(after, stop))) > 1 and not shares_adjective


def _ends_in_a_verdict(cues: Cues, start: int, end: int) -> bool:
    """Whether the words after the last verb judge, so that a second object is not merely listed."""
    verb = max(position for position in range(start, end) if cues.is_verb(position))
    return cues.judges(verb + 1, end)


def _runs_on(cues: Cues, start: int, position: int) -> bool:
    """Whether an opinion starts here with no pause or conjunction before it."""
    word, before = cues.words[position], cues.words[position - 1]
    if cues.is_mark(position):  # "👍 food 👎 service"
        return cues.is_mark(start) and cues.is_thing(position - 1) and cues.is_thing(position + 1)
    if not word[0].isalnum() or word in _ASIDES:
        return False
    if cues.is_mark(position - 1):
        return _follows_a_mark(cues, start, position)
    if cues.word(position + 1) == ":" and cues.is_content(position - 1) and ":" in cues.words[start:position]:
        return cues.is_content(position)  # "Pros: screen Cons: fan"
    if position in cues.abutting or (position in cues.subjects and before in _ASIDES):
        return before not in SUBORDINATORS and _is_new_statement(cues, start, position, position, frozenset())
    if word == "with":  # "nice room with a poor view"
        adjective = cues.after_adverbs(position + 1 + (cues.word(position + 1) in DETERMINERS))
        is_verdict = cues.is_known_adjective(adjective) and cues.is_thing(adjective + 1)
        return is_verdict and cues.is_thing(position - 1) and cues.is_known_adjective(position - 2)
    if cues.is_adjective(position - 1) or before in _ASIDES:
        return _follows_an_adjective(cues, start, position)
    if cues.is_thing(position - 1) and cues.is_known_adjective(cues.after_adverbs(start)):
        adjective = cues.after_adverbs(position)  # "great food slow service"
        is_verdict = cues.is_known_adjective(adjective) and cues.is_thing(adjective + 1)
        is_bare = all(cues.is_content(each) or cues.is_adverb(each) for each in range(start, position))
        return is_verdict and is_bare and not cues.has_verb(start + 1, position)
    return False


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
        or cues.judges(position + 1, _next_joint(cues, position))
        or (cues.is_known_adjective(position) and cues.is_thing(position + 1))
    )


def _follows_an_adjective(cues: Cues, start: int, position: int) -> bool:
    """As in "the food was great the service was slow" and "food great service slow"."""
    if not (cues.is_thing(position) or cues.words[position] in DETERMINERS - {"this"}):
        return False
    anchor = _before_adjectives(cues, start, position - (cues.words[position - 1] in _ASIDES))
    if anchor < start or cues.words[position - 1] in _TAKE_A_STATEMENT:
        return False
    rest = position + 1
    while cues.is_thing(rest) and not cues.is_verb(rest):
        rest += 1
    if rest == len(cues.words):
        return False
    if cues.words[anchor] in COPULAS:
        if cues.words[anchor + 1] == "so" and cues.words[position] in DETERMINERS:
            return False  # "so loud the walls shook"
        return cues.words[rest] in _FINITE_COPULAS or (position in cues.subjects and cues.is_verb(rest))
    is_bare = not cues.has_verb(start, position) and (cues.is_thing(anchor) or cues.words[anchor] == ":")
    adjective = cues.after_adverbs(rest + (cues.words[rest] == ":" or cues.words[rest] in _FINITE_COPULAS))
    return is_bare and cues.is_known_adjective(position - 1) and cues.is_known_adjective(adjective)
