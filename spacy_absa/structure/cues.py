"""What a sentence's tree and its small words tell of each position, for cutting it into clauses."""

from collections.abc import Sequence

from .qualities import Judgement, is_mark, judgement_of
from .tree import Phrase
from .words import (
    ADVERBS,
    AUXILIARIES,
    BUTS,
    CONCESSIONS,
    COORDINATORS,
    DETERMINERS,
    FUNCTION_WORDS,
    JOINTS,
    NEGATIONS,
    PAUSES,
    SUBORDINATORS,
    word_set,
)

_SENTENCES = word_set("S SINV SQ SBARQ")
_OPENERS = word_set("PP SBAR ADVP INTJ")
_MEASURES = word_set("price prices cost costs fee fees quality standard standards value resolution ratings")
# These name a kind of thing, and do not judge it.
_COMPOUNDS = frozenset(
    (adjective, noun)
    for adjective, nouns in {
        "hot": "chocolate dog dogs tub sauce drinks dishes",
        "cold": "cuts brew drinks",
        "soft": "drink drinks",
        "hard": "drive drives disk",
        "fast": "food",
        "sweet": "potato potatoes corn",
        "sour": "cream",
        "dark": "mode theme chocolate",
        "light": "bulb bulbs switch",
        "long": "haul term",
        "short": "haul term",
        "smart": "tv phone watch home",
        "happy": "hour",
    }.items()
    for noun in nouns.split()
)
# Before an adjective, these only shade it: "ice cold", "user friendly".
_SHADES = word_set(
    """ice stone piping rock crystal razor lightning blazing dirt dead brand paper wafer squeaky real user
    family kid child pet dog eco budget beginner gluten sugar dairy hassle smoke duty hands dishwasher"""
)


class Cues:
    """Trees of reviews are often wrong, so most questions ask the words as well."""

    def __init__(self, tree: Phrase, words: Sequence[str]) -> None:
        self.as_typed = words
        self.words = [word.lower() for word in words]
        self.judgements = [self._judgement(position) for position in range(len(words))]
        self.starting: list[list[Phrase]] = [[] for _ in words]  # the phrases that start here, largest first
        self.parents = [tree] * len(words)  # the lowest phrase over each word
        self.subjects: dict[int, int] = {}  # where a statement starts, and where its subject does
        self.in_subject: set[int] = set()  # the positions of a subject, but for its first
        self.abutting: set[int] = set()  # statements that follow another at the same level of the tree
        self._visit(tree)

    def _judgement(self, position: int) -> Judgement | None:
        word, before = self.words[position], self.words[position - 1] if position else ""
        if word == "like":
            return Judgement(1) if before in {"i", "we", "really", "n't", "n’t", "not"} else None
        if word in {"stars", "star", "*"}:
            return Judgement(0) if before[-1:].isdigit() or before in word_set("zero one two five") else None
        if (word == "well" and before in {"", "as"}) or (word, self.word(position + 1)) in _COMPOUNDS:
            return None
        if word in {"high", "low", "top"} and self.word(position + 1) in _MEASURES:
            return Judgement(0, is_adjective=True)
        if (word, before, self.word(position - 2)) in {("so", "-", "so"), ("much", "so", "not")}:
            return Judgement(0)
        if word in _SHADES and (shaded := judgement_of(self.word(position + 1))) and shaded.is_adjective:
            return None
        return judgement_of(word)

    def _visit(self, phrase: Phrase) -> None:
        if phrase.start == phrase.end:
            return
        self.starting[phrase.start].append(phrase)
        self.parents[phrase.start : phrase.end] = [phrase] * (phrase.end - phrase.start)
        for child in phrase.children:
            self._visit(child)
        if phrase.children and phrase.label != "SBAR":
            self._find_statements(phrase)

    def _find_statements(self, phrase: Phrase) -> None:
        lead: int | None = None  # the first branch since the last pause, conjunction or statement
        subject: Phrase | None = None
        stated = False
        for branch in phrase.branches():
            word = "" if branch.label else self.words[branch.start]
            if branch.label == "VP" or word in AUXILIARIES:
                if subject is not None and lead is not None:
                    self.in_subject.update(range(subject.start + 1, subject.end))
                    first = phrase.start if phrase.label == "S" and not stated else lead
                    self.subjects.update(dict.fromkeys((first, lead, subject.start), subject.start))
                lead, subject, stated = None, None, True
            elif branch.label in _SENTENCES and branch.start in self.subjects:
                if stated and phrase.label in _SENTENCES:
                    self.abutting.add(branch.start)
                if lead is not None:
                    self.subjects.setdefault(lead, self.subjects[branch.start])
                lead, subject, stated = None, None, True
            elif word in PAUSES or word in COORDINATORS or word in BUTS:
                lead, subject = None, None
            else:
                if lead is None and (branch.label or word not in SUBORDINATORS):
                    lead = branch.start
                if branch.label == "NP":
                    subject = branch
                elif branch.label != "ADVP" and word not in ADVERBS:
                    subject = None
        if phrase.label in {"SQ", "SBARQ"}:
            self.subjects.setdefault(phrase.start, phrase.start)

    def word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def starts(self, position: int, label: str) -> bool:
        return any(phrase.label == label for phrase in self.starting[position])

    def is_adverb(self, position: int) -> bool:
        word, judgement = self.word(position), self.judgement(position)
        if word in _SHADES:
            return self.is_known_adjective(position + 1)
        return word in ADVERBS or (word.endswith("ly") and not (judgement and judgement.is_adjective))

    def judgement(self, position: int) -> Judgement | None:
        return self.judgements[position] if 0 <= position < len(self.words) else None

    def is_known_adjective(self, position: int) -> bool:
        judgement = self.judgement(position)
        return judgement is not None and judgement.is_adjective

    def is_adjective(self, position: int) -> bool:
        return self.is_known_adjective(position) or (
            self.is_content(position) and self.parents[position].label == "ADJP"
        )

    def is_content(self, position: int) -> bool:
        word = self.word(position)
        return word[:1].isalpha() and word not in FUNCTION_WORDS and not self.is_adverb(position)

    def is_thing(self, position: int) -> bool:
        """Probably a noun, where the word is not a verb."""
        return self.is_content(position) and not self.is_adjective(position)

    def is_mark(self, position: int) -> bool:
        word = self.word(position)
        return self.judgement(position) is not None and (word in {"stars", "*"} or is_mark(word))

    def is_verb(self, position: int) -> bool:
        return self.words[position] in AUXILIARIES or self.starts(position, "VP")

    def has_verb(self, start: int, end: int) -> bool:
        return any(map(self.is_verb, range(start, end)))

    def judges(self, start: int, end: int) -> bool:
        return any(self.judgements[start:end]) or any(map(self.is_adjective, range(start, end)))

    def holds(self, start: int, end: int, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words[start:end])

    def qualities(self, start: int, end: int) -> frozenset[str]:
        return frozenset().union(*(each.qualities for each in self.judgements[start:end] if each))

    def sign(self, start: int, end: int) -> int:
        """Above 0 if the words seem to praise, and below if they seem to blame."""
        total = sum(each.sign for each in self.judgements[start:end] if each)
        return (-total or -1) if self.holds(start, end, NEGATIONS) else total

    def after_adverbs(self, position: int) -> int:
        while self.is_adverb(position) or self.words[position : position + 2] in (
            ["a", "bit"],
            ["a", "little"],
        ):
            position += 1
        return position

    def before_adjectives(self, start: int, end: int) -> int:
        """The last position before the adjectives that end here, with their adverbs and conjunctions."""
        position = end - 1
        while position >= start and (
            self.is_adjective(position)
            or self.is_adverb(position)
            or self.word(position) in {",", "and", "-"}
        ):
            position -= 1
        return position

    def qualifies_a_noun(self, start: int, end: int) -> bool:
        """Whether the adjectives that end here follow an article, as in "a big, bright room"."""
        anchor = self.before_adjectives(start, end)
        is_degree = self.word(anchor + 1) in {"bit", "little"}
        return start <= anchor < end - 1 and self.words[anchor] in DETERMINERS - {"no"} and not is_degree

    def opens_verdict(self, position: int) -> bool:
        """Whether a judged thing starts here, as "very slow service" does."""
        first = end = self.after_adverbs(position)
        while self.is_known_adjective(end):
            end += 1
        return end > first and self.is_thing(end)

    def next_joint(self, start: int) -> int:
        """The end of the words that start here. Hyphens and a subject's own conjunctions do not end them."""
        for position in range(start + 1, len(self.words)):
            word = self.words[position]
            is_joint = word in JOINTS and word not in {"-", ":", "so"} and position not in self.in_subject
            if is_joint or word in CONCESSIONS:
                return position
        return len(self.words)

    def after_opener(self, start: int) -> int:
        """Where the body starts after "Honestly,", "To be fair," or "When we came"."""
        if start >= len(self.words) or self.judgements[start] and not self.is_adverb(start):
            return start
        for phrase in self.starting[start]:
            is_opener = phrase.label in _OPENERS or (phrase.label == "S" and self.words[start] == "to")
            if is_opener and (self.word(phrase.end) == "," or phrase.end in self.subjects):
                return phrase.end + (self.words[phrase.end] == ",")
        return start
