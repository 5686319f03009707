"""What a sentence's tree and its small words tell of each position, for cutting it into clauses."""

from collections.abc import Sequence

from .qualities import Judgement, is_mark, judgement_of
from .tree import Phrase
from .words import (
    ADVERBS,
    AUXILIARIES,
    BUTS,
    COORDINATORS,
    FUNCTION_WORDS,
    NEGATIONS,
    PAUSES,
    SUBORDINATORS,
    word_set,
)

_SENTENCES = word_set("S SINV SQ SBARQ")
_OPENERS = word_set("PP SBAR ADVP INTJ")


class Cues:
    """Trees of reviews are often wrong, so most questions ask the words as well."""

    def __init__(self, tree: Phrase, words: Sequence[str]) -> None:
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
        if word == "well" and before in {"", "as"}:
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

    def after_opener(self, start: int) -> int:
        """Where the body starts after "Honestly,", "To be fair," or "When we came"."""
        if start >= len(self.words) or self.judgements[start] and not self.is_adverb(start):
            return start
        for phrase in self.starting[start]:
            is_opener = phrase.label in _OPENERS or (phrase.label == "S" and self.words[start] == "to")
            if is_opener and (self.word(phrase.end) == "," or phrase.end in self.subjects):
                return phrase.end + (self.words[phrase.end] == ",")
        return start
