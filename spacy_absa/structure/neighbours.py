"""The neighbours on which a sentence's meaning depends: a heading above it, or a sentence that judges it."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from .markup import find_markup
from .sentences import Sentence, split_sentences
from .words import BARE_HEADINGS

Words = tuple[str, ...]  # as Sentence.spaced_words gives them

_LONGEST_HEADING = 8  # words
_LONGEST_REMARK = 7  # a sentence this short, such as "Never again.", is mostly about the one before it
_LONGEST_READ = 32  # words of the next sentence
_PRONOUNS = frozenset({"it", "its", "they", "them", "their", "he", "she", "his", "her", "him"})
_POINTERS = frozenset({"this", "that", "these", "those", "which", "both", "neither", "none", "one", "not"})
_POINTER_REACH = 2  # further in, "that" is mostly a conjunction
_BULLETS = frozenset("-*•+–—·")


@dataclass(frozen=True, slots=True, eq=False)
class SentenceInContext(Sentence):
    """A sentence that is read between other words. Only its own get vectors."""

    before: Words
    after: Words


def in_context(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Each sentence with the neighbours that it has in its Doc. Any other stretch of words stays alone."""
    known: dict[Doc, dict[tuple[int, int], Sentence]] = {}
    found = []
    for sentence in sentences:
        if type(sentence) is Sentence:
            if sentence.doc not in known:
                known[sentence.doc] = {(each.start, each.end): each for each in _read(sentence.doc)}
            sentence = known[sentence.doc].get((sentence.start, sentence.end), sentence)
        found.append(sentence)
    return found


def passages(doc: Doc) -> list[list[SentenceInContext]]:
    """The Doc's sentences in runs, each of which is read alone as it is read in the Doc."""
    runs: list[list[SentenceInContext]] = []
    for sentence in _read(doc):
        if runs and (sentence.before or runs[-1][-1].after):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    return runs


def _read(doc: Doc) -> list[SentenceInContext]:
    sentences = split_sentences(doc)
    if len(sentences) < 2:
        return [SentenceInContext(doc, each.tokens, (), (), memo=each.memo) for each in sentences]
    words = [each.spaced_words for each in sentences]
    lowered = [[word.strip().lower() for word in each] for each in words]
    # How many line breaks come before each sentence, and after the last.
    gaps = zip(sentences, sentences[1:], strict=False)
    breaks = [1, *(_count_breaks(doc[first.end : second.start].text) for first, second in gaps), 1]
    found: list[SentenceInContext] = []
    heading: Words = ()
    for index, sentence in enumerate(sentences):
        own = _own_heading(lowered[index], is_line=bool(breaks[index] and breaks[index + 1]))
        is_first_item = index > 0 and heading == words[index - 1]
        if own or (breaks[index] > 1 and not is_first_item and lowered[index][0] not in _BULLETS):
            heading = ()
        has_next = index + 1 < len(sentences) and own < len(sentence)
        is_judged = has_next and _looks_back(lowered[index], lowered[index + 1], bool(breaks[index + 1]))
        after = words[index + 1][:_LONGEST_READ] if is_judged else ()
        found.append(SentenceInContext(doc, sentence.tokens, heading, after, memo=sentence.memo))
        heading = words[index][:own] or heading
    return found


def _count_breaks(gap: str) -> int:
    """Only white space and markup lie between sentences."""
    return max(gap.count("\n"), int(any(each.is_block for each in find_markup(gap))))


def _own_heading(words: Sequence[str], *, is_line: bool) -> int:
    """How many of the sentence's first words head what follows: "Pros:" in "Pros: light." or on a line."""
    if is_line and len(words) <= _LONGEST_HEADING and (words[-1] == ":" or " ".join(words) in BARE_HEADINGS):
        return len(words)
    colon = words.index(":") if ":" in words[:3] else 0
    return colon + 1 if " ".join(words[:colon]) in BARE_HEADINGS else 0


def _looks_back(words: Sequence[str], following: Sequence[str], on_new_line: bool) -> bool:
    if following[0] in _BULLETS or _own_heading(following, is_line=on_new_line):
        return False
    return (
        not _PRONOUNS.isdisjoint(following[:_LONGEST_READ])
        or not _POINTERS.isdisjoint(following[:_POINTER_REACH])
        or (not on_new_line and (len(following) <= _LONGEST_REMARK or words[-1] in {"?", ":"}))
    )
