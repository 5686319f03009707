"""What a user's texts say about the seeds: which never occur, and which words could join them."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from .component import Categorizer
from .matching import stem

_FEWEST_CLAUSES = 3
_LEAST_SHARE = 0.5  # of a word's clauses, which must be in the category
_LEAST_LIFT = 1.5  # that share over the category's share of all clauses


class SeedTally:
    """Counts words as texts are read, to find absent seeds and suggest further ones."""

    def __init__(self, categorizer: Categorizer, stop_words: Collection[str]) -> None:
        self._categorizer = categorizer
        self._language = categorizer.vocab.lang
        self._stop_words = stop_words
        self._seen: set[int] = set()
        self._clauses: Counter[int] = Counter()  # by category
        self._stems: dict[str, Counter[int]] = defaultdict(Counter)  # each one's clauses, by category
        self._spellings: Counter[str] = Counter()

    def add(self, words: Sequence[str], seeds: Sequence[int], category: int) -> None:
        """Count a clause, with the indices of the seeds that it holds and of its predicted category."""
        self._seen.update(seeds)
        self._clauses[category] += 1
        lowered = dict.fromkeys(word.lower() for word in words if word.isalpha() and len(word) > 1)
        content = [word for word in lowered if word not in self._stop_words]
        self._spellings.update(content)
        for each in dict.fromkeys(stem(word, self._language) for word in content):
            self._stems[each][category] += 1

    def absent(self) -> dict[str, list[str]]:
        """By category, the seeds that no clause holds."""
        found = {self._stems_of(self._categorizer.cfg["phrases"][index]) for index in self._seen}
        absent = {
            name: [word for word in words if self._seed_stems(word) not in found]
            for name, words in self._categorizer.seeds.items()
        }
        return {name: words for name, words in absent.items() if words}

    def respell(self, seed: str) -> str | None:
        """The word of the texts that an absent seed may be a misspelling of."""
        return next(iter(get_close_matches(seed.lower(), self._spellings, n=1, cutoff=0.85)), None)

    def suggestions(self, count: int) -> dict[str, list[str]]:
        """For each category, the words that are no seeds yet and most set its clauses apart."""
        taken = {self._stems_of(words) for words in self._categorizer.cfg["phrases"]}
        commonest = {stem(word, self._language): word for word, _ in reversed(self._spellings.most_common())}
        total = self._clauses.total()
        scores: dict[int, dict[str, float]] = defaultdict(dict)
        for each, tally in self._stems.items():
            [(category, clauses)] = tally.most_common(1)
            share = clauses / tally.total()
            lift = share * total / self._clauses[category]
            is_typical = clauses >= _FEWEST_CLAUSES and share >= _LEAST_SHARE and lift >= _LEAST_LIFT
            if is_typical and (each,) not in taken:
                scores[category][commonest[each]] = clauses * share * math.log(lift)
        return {
            name: sorted(scores[index], key=scores[index].__getitem__, reverse=True)[:count]
            for index, name in enumerate(self._categorizer.labels)
            if name != self._categorizer.general
        }

    def _seed_stems(self, seed: str) -> tuple[str, ...]:
        return self._stems_of([token.text for token in self._categorizer.tokenizer(seed)])

    def _stems_of(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._categorizer.matcher.stems(words))
