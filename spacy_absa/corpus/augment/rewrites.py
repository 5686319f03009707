"""Ways to turn a labelled sentence into one of a kind that the corpora have too few of.

Each gives None for a sentence that it cannot rewrite with sure labels.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .drafts import Draft, Mention

_OPPOSITE = {"positive": "negative", "negative": "positive"}
_COPULAS = frozenset({"is", "are", "was", "were"})
_NOT = frozenset({"not", "n't", "n’t"})
_DEGREES = frozenset({"very", "really", "so", "extremely", "quite", "absolutely", "super", "pretty"})
_DETERMINERS = frozenset({"the", "this", "these", "my"})
_PHRASE_ENDS = frozenset({".", "!", ",", ";", "and", "but"})
# Near one of these, a word may not mean what it says.
_HEDGES = _NOT | {"no", "never", "nothing", "hardly", "too", "if", "wish", "would", "could", "than", "less"}
_RAREST_TERM, _RAREST_ADJECTIVE = 3, 2  # uses
_PURITY = 0.9  # the share of an adjective's uses that have its polarity

_WISHES = ("I wish the", "If only the", "It would be nice if the", "I was hoping that the")
_COMPARISONS = {
    "positive": ("better than", "much better than", "nicer than", "far superior to"),
    "negative": ("worse than", "not as good as", "much worse than", "no match for"),
}
_HEADINGS = {
    "positive": ("Pros :", "PROS :", "The good :", "What I like :", "Likes :"),
    "negative": ("Cons :", "CONS :", "The bad :", "Drawbacks :", "Dislikes :"),
}


class Predicate(NamedTuple):
    """A copula, then a mention's only opinion, which ends its phrase: "is not very good"."""

    mention: Mention
    copula: int
    adjective: int
    negated: bool


class Lexicon:
    """The terms of the training sentences, and the adjectives that have one polarity in them."""

    def __init__(self, drafts: Iterable[Draft]) -> None:
        adjectives, terms, nouns = Counter[tuple[str, str]](), Counter[tuple[str, ...]](), set()
        for draft in drafts:
            words = _lowered(draft)
            adjectives.update((words[each.adjective], each.mention.label) for each in _affirmed(draft))
            for (start, end), *_ in draft.mentions:
                terms[tuple(words[start:end])] += 1
                if start and words[start - 1] in _DETERMINERS:
                    nouns.add(tuple(words[start:end]))
        self.terms = sorted(term for term in nouns if terms[term] >= _RAREST_TERM)
        self.known_terms = frozenset(self.terms)
        self.adjectives: dict[str, list[str]] = {label: [] for label in _OPPOSITE}
        for (word, label), count in sorted(adjectives.items()):
            if count >= max(_RAREST_ADJECTIVE, _PURITY * (count + adjectives[word, _OPPOSITE[label]])):
                self.adjectives[label].append(word)
        self.known_adjectives = frozenset(word for own in self.adjectives.values() for word in own)


def mark_mentions(draft: Draft, lexicon: Lexicon) -> Draft | None:
    """In a sentence without opinions, known terms become neutral: "I bought this shoe for my son"."""
    words = _lowered(draft)
    if draft.mentions or not (_HEDGES | lexicon.known_adjectives).isdisjoint(words):
        return None
    mentions = []
    for start in range(1, len(words)):
        ends = range(start + 1, min(start + 3, len(words)) + 1) if words[start - 1] in _DETERMINERS else ()
        if known := [end for end in ends if tuple(words[start:end]) in lexicon.known_terms]:
            mentions.append(Mention((start, max(known)), "neutral"))
    return draft._replace(mentions=mentions) if mentions else None


def negate(draft: Draft, lexicon: Lexicon, rng: random.Random) -> Draft | None:
    """Turn "is very good" into "is not good", and "isn't good" into "is good"."""
    words = _lowered(draft)
    predicates = [each for each in _predicates(draft) if words[each.adjective] in lexicon.known_adjectives]
    if not predicates:
        return None
    mention, copula, adjective, negated = rng.choice(predicates)
    said = [draft.words[copula], *([] if negated else ["not"]), draft.words[adjective]]
    return _flip(draft, mention, copula, said, opinion_words=len(said) - 1)


def reverse(draft: Draft, lexicon: Lexicon, rng: random.Random) -> Draft | None:
    """One opinion gives way to an adjective of the other polarity. The other aspects keep theirs."""
    words = _lowered(draft)
    plain = [
        each
        for each in _with_one_opinion(draft)
        if " ".join(words[slice(*each.opinions[0])]) in lexicon.adjectives[each.label]
        and lexicon.adjectives[_OPPOSITE[each.label]]
    ]
    if not plain or not _HEDGES.isdisjoint(words):
        return None
    mention = rng.choice(plain)
    position = mention.opinions[0][0]
    word = rng.choice(lexicon.adjectives[_OPPOSITE[mention.label]])
    cased = word.capitalize() if draft.words[position].istitle() else word
    return _flip(draft, mention, position, [cased], opinion_words=1)


def wish(draft: Draft, lexicon: Lexicon, rng: random.Random) -> Draft | None:
    """Turn "The soup is hot" into "I wish the soup was hot", which is a complaint."""
    praise = [each for each in _after_their_terms(draft) if each.mention.label == "positive"]
    if not praise:
        return None
    mention, copula, adjective, _ = rng.choice(praise)
    words = _lowered(draft)
    verb = "were" if words[copula] in {"are", "were"} else "was"
    term = (words[slice(*mention.term)], "negative")
    return Draft.compose(rng.choice(_WISHES), term, verb, words[adjective], ".")


def compare(draft: Draft, lexicon: Lexicon, rng: random.Random) -> Draft | None:
    """Turn "The soup is good" into "The soup is better than the salad", with a term for each side."""
    if not (predicates := _after_their_terms(draft)):
        return None
    mention, copula, *_ = rng.choice(predicates)
    words = _lowered(draft)
    term = tuple(words[slice(*mention.term)])
    if not (others := [each for each in lexicon.terms if each != term]):
        return None
    verdict = f"{words[copula]} {rng.choice(_COMPARISONS[mention.label])} the"
    return Draft.compose(
        "The", (term, mention.label), verdict, (rng.choice(others), _OPPOSITE[mention.label]), "."
    )


def list_terms(draft: Draft, lexicon: Lexicon, rng: random.Random) -> Draft | None:
    """Only a heading tells each term's polarity: "Pros: screen, keyboard; Cons: fan"."""
    words = _lowered(draft)
    terms = dict.fromkeys(tuple(words[slice(*each.term)]) for each in draft.mentions)
    if not (nouns := [term for term in terms if term in lexicon.known_terms]):
        return None
    labels = [rng.choice(list(_OPPOSITE)) for _ in nouns]
    style = rng.randrange(len(_HEADINGS["positive"]))
    parts: list[str | tuple[tuple[str, ...], str]] = []
    for label in dict.fromkeys(labels):
        parts += [";"] * bool(parts) + [_HEADINGS[label][style]]
        own = [term for term, its_label in zip(nouns, labels, strict=True) if its_label == label]
        parts += [part for term in own for part in (",", (term, label))][1:]
    return Draft.compose(*parts)


def swap_term(draft: Draft, lexicon: Lexicon, rng: random.Random) -> Draft | None:
    """Another term takes a term's place and its label, which a teacher may correct: "The fan is tasty"."""
    mention = rng.choice(draft.mentions)
    start, end = mention.term
    spans = [span for each in draft.mentions for span in (each.term, *each.opinions)]
    if not lexicon.terms or sum(first < end and start < last for first, last in spans) > 1:
        return None
    term = rng.choice(lexicon.terms)
    edited = draft.replace(start, end, term)
    mentions = [
        new._replace(term=(start, start + len(term))) if old is mention else new
        for old, new in zip(draft.mentions, edited.mentions, strict=True)
    ]
    return edited._replace(mentions=mentions)


def _lowered(draft: Draft) -> list[str]:
    return [word.lower() for word in draft.words]


def _with_one_opinion(draft: Draft) -> Iterator[Mention]:
    return (each for each in draft.mentions if each.label in _OPPOSITE and len(each.opinions) == 1)


def _predicates(draft: Draft) -> Iterator[Predicate]:
    words = _lowered(draft)
    for mention in _with_one_opinion(draft):
        start, end = mention.opinions[0]
        copula = end - 2
        while copula > 0 and words[copula] in _DEGREES | _NOT:
            copula -= 1
        is_predicate = 0 <= copula < start and words[copula] in _COPULAS
        if is_predicate and set(words[end : end + 1]) <= _PHRASE_ENDS and _HEDGES.isdisjoint(words[:copula]):
            yield Predicate(mention, copula, end - 1, not _NOT.isdisjoint(words[copula:end]))


def _affirmed(draft: Draft) -> list[Predicate]:
    return [each for each in _predicates(draft) if not each.negated]


def _after_their_terms(draft: Draft) -> list[Predicate]:
    return [each for each in _affirmed(draft) if each.mention.term[1] == each.copula]


def _flip(draft: Draft, mention: Mention, start: int, words: list[str], opinion_words: int) -> Draft | None:
    """Replace from `start` to the end of the mention's opinion, for every aspect that has that opinion."""
    end = mention.opinions[0][1]
    flips = [(each.label, each.opinions) == (mention.label, mention.opinions) for each in draft.mentions]
    pairs = list(zip(draft.mentions, flips, strict=True))
    kept = (span for each, flipped in pairs for span in (each.term, *(() if flipped else each.opinions)))
    if any(first < end and start < last for first, last in kept):
        return None
    edited = draft.replace(start, end, words)
    opinion = (start + len(words) - opinion_words, start + len(words))
    mentions = [
        Mention(each.term, _OPPOSITE[each.label], (opinion,)) if flipped else each
        for each, flipped in zip(edited.mentions, flips, strict=True)
    ]
    return edited._replace(mentions=mentions)
