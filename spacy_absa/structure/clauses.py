"""Clauses: the stretches of a sentence that each hold one opinion, with or without a verb."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .cues import Cues
from .run_ons import runs_on
from .statements import is_new_predicate, is_new_statement
from .tree import Phrase
from .words import (
    BARE_HEADINGS,
    BULLETS,
    BUTS,
    BUTS_AFTER_A_COMMA,
    COMMAS,
    CONCESSIONS,
    COORDINATORS,
    COPULAS,
    DETERMINERS,
    FINITE_COPULAS,
    FOREIGN_SUBORDINATORS,
    JOINTS,
    NEGATIONS,
    PAUSES,
    PREPOSITIONS,
    PRONOUNS,
    SEPARATORS,
    SUBORDINATORS,
    word_set,
)

_FILLERS = PAUSES | SEPARATORS | BUTS | word_set("and or &")
_BEFORE_IDLE_BUT = word_set("nothing anything everything all help choice option last none")
_EXCEPTIONS = {("apart", "from"), ("aside", "from"), ("other", "than")}
_FALLS = word_set("fall falls fell fallen falling come comes came coming far")
_RANKINGS = word_set("other best worst most")
_COLOURS = word_set("black white red green blue yellow grey gray brown pink purple orange silver gold beige")


def split_clauses(tree: Phrase, words: Sequence[str]) -> list[tuple[int, int]]:
    """Word ranges in order, without the conjunctions, bullets and punctuation between them.

    A clause ends where the thing or the quality that is judged changes. A reason or a consequence stays
    with its opinion, and a shared subject with the first predicate.
    """
    cues = Cues(tree, words)
    if _only_heads_a_list(cues.words):
        return []
    clauses = []
    is_numbered = len(words) > 2 and words[0].isdigit() and words[1] in {".", ")"}
    for start, end in pairwise([2 * is_numbered, *_cuts(cues), len(words)]):
        while start < end and (_is_filler(cues.words[start]) or cues.words[start] in BULLETS):
            start += 1
        while start < end and (_is_filler(cues.words[end - 1]) or _is_lone_bracket(cues.words[start:end])):
            end -= 1
        if start < end:
            clauses.append((start, end))
    return clauses


def _only_heads_a_list(words: Sequence[str]) -> bool:
    """The opinions are in the items under "Pros" or "What I liked:". A lone "Good" is one itself."""
    if words and words[-1] == ":":
        return " ".join(words[:-1]) in BARE_HEADINGS or (words[0] == "what" and words[1] in {"i", "we"})
    return len(words) == 1 and words[0] in BARE_HEADINGS and words[0].endswith("s")


def _is_filler(word: str) -> bool:
    return word in _FILLERS or not word.strip("!?.。！？\u200b\ufeff")


def _is_lone_bracket(words: Sequence[str]) -> bool:
    return words[-1] == "(" or (words[-1] == ")" and "(" not in words)


def _cuts(cues: Cues) -> Iterator[int]:
    words = cues.words
    start = 0
    while cues.word(start) in JOINTS or cues.word(start) in BULLETS:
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
    while cues.word(position) in JOINTS and (cues.words[position] != "so" or position + 1 in cues.subjects):
        position += 1
    return position


def _is_cut(cues: Cues, start: int, body: int, end: int, after: int) -> bool:
    """Whether the clause at `start` ends at `end`, and the next starts `after`. An opener ends at `body`."""
    if _is_contrast(cues, start, end, after):
        return True
    if after <= body:
        conceded = cues.words[start] in CONCESSIONS or cues.words[start : start + 2] == ["even", "though"]
        return after == body and conceded and cues.judges(start, end)
    if _is_in_brackets(cues.words, start, end) or _is_idle_comma(cues.words, end, after):
        return False
    if end == after:
        return runs_on(cues, body, end)
    joint = frozenset(cues.words[end:after])
    if cues.words[end : end + 3] == ["and", "a", "half"]:
        return False
    if after in cues.subjects:
        return is_new_statement(cues, body, end, after, joint)
    if joint <= {":", "or", "nor"} or (joint == {"-"} and not cues.starting[after]):
        return False
    first = cues.after_adverbs(after)
    if cues.is_adjective(first) and cues.qualifies_a_noun(body, end):
        return False
    if first < len(cues.words) and cues.is_verb(first) and not cues.is_known_adjective(first):
        return is_new_predicate(cues, body, end, after, first)
    if cues.is_adjective(end - 1) and cues.is_adjective(first):
        return _is_new_quality(cues, body, end, after, first)
    return _is_new_verdict(cues, body, end, after, joint)


def _is_idle_comma(words: Sequence[str], end: int, after: int) -> bool:
    """Unlike English, many languages put a comma before "that" and "if"."""
    return words[end:after] == [","] and words[after] in FOREIGN_SUBORDINATORS


def _is_in_brackets(words: Sequence[str], start: int, end: int) -> bool:
    """An aside belongs to the clause that it interrupts."""
    before = words[start + 1 : end]
    return before.count("(") > before.count(")") and ")" in words[end:]


def _is_contrast(cues: Cues, start: int, end: int, after: int) -> bool:
    if cues.holds(end, after, BUTS):
        is_idle = cues.words[end] == "but" and cues.words[end - 1] in _BEFORE_IDLE_BUT
        return not (is_idle and after not in cues.subjects) and not cues.qualifies_a_noun(start, end)
    word = cues.words[after]
    if word in BUTS_AFTER_A_COMMA and cues.words[end:after] == [","]:
        return cues.word(after + 1) not in JOINTS | {""}  # not in "stout, ale and cider"
    if word == "even" and cues.word(after + 1) == "though":
        return True
    if word == "except" or (word, cues.word(after + 1)) in _EXCEPTIONS:
        is_idle = cues.words[end - 1] in _FALLS or cues.holds(start, end, _RANKINGS)
        if any(cues.judgements[start:end]) and not is_idle:
            return True
        if cues.holds(start, end, NEGATIONS):  # "did nothing except chat"
            return False
    if word not in CONCESSIONS or cues.words[after - 1] == "even":
        return False
    rest = after + 1 + (cues.word(after + 1) == "," and (end < after or word == "however"))
    if not cues.word(rest)[:1].isalnum() or cues.words[rest] in COORDINATORS | FINITE_COPULAS:
        return False  # "slow though, and", "the fan, however, is"
    if not (cues.has_verb(start, end) or cues.judges(start, end)):
        return False
    judges = cues.judges(rest, cues.next_joint(rest))
    if word in {"while", "whilst"}:  # mostly of time
        return judges and rest in cues.subjects and cues.words[rest] not in PRONOUNS
    if word == "yet":
        if end < after or cues.opens_verdict(start) and cues.is_thing(end - 1) and cues.opens_verdict(rest):
            return True
        return judges and cues.judges(end - 1, end) and not cues.qualifies_a_noun(start, end)
    if word in {"despite", "tho"}:
        return judges
    return word != "however" or end < after or rest in cues.subjects


def _is_new_quality(cues: Cues, start: int, end: int, after: int, adjective: int) -> bool:
    """Two adjectives meet: "slow and ugly" are two opinions, and "warm and friendly" is one."""
    last = adjective
    while cues.is_adjective(last + 1) or (
        cues.word(last + 1) in {",", "and"} and cues.is_adjective(last + 2)
    ):
        last += 1
    if cues.is_thing(last + 1) and cues.parents[last + 1].label in {"NP", "NML"}:
        anchor = cues.before_adjectives(start, end)
        names_a_thing = cues.word(anchor) in FINITE_COPULAS and cues.is_thing(anchor - 1)
        if (
            names_a_thing
            and "," in cues.words[end:after]
            and cues.qualities(anchor, end) & cues.qualities(after, last + 1)
        ):
            return True  # "the screen is great, impressive sound"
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
    return "," in cues.words[end:after] or any(cues.judgements[end - 1 : adjective + 1])


def _is_new_verdict(cues: Cues, start: int, end: int, after: int, joint: frozenset[str]) -> bool:
    """What follows has no verb of its own, as in "good food, bad service" and unlike "fish and chips"."""
    stop = cues.next_joint(after)
    word = cues.words[after]
    if cues.word(after + (word in {"even", "just", "also"})) in PREPOSITIONS | SUBORDINATORS | CONCESSIONS:
        return False
    has_verb = cues.has_verb(start, end)
    judged = cues.judges(start, end) or (cues.words[start] == "no" and end - start > 1 and not has_verb)
    if cues.holds(after, stop, FINITE_COPULAS) and judged:  # a statement that the parser missed
        if has_verb:
            return cues.judges(after, stop)
        if cues.words[start] not in DETERMINERS and (word in DETERMINERS or joint <= COMMAS):
            return True
    if end in cues.in_subject and (cues.words[start] in DETERMINERS or joint.isdisjoint(COMMAS)):
        return False
    judges = cues.judges(after, stop) or word == "no"
    if judged and judges:
        if not has_verb:
            return cues.before_adjectives(start, end) >= start or cues.is_mark(stop - 1) or "," in joint
        return not joint.isdisjoint(PAUSES) or _ends_in_a_verdict(cues, start, end)
    if (
        has_verb
        or joint.isdisjoint(COMMAS)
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
