"""Finding seed words and phrases in a text, whatever their case and ending."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import snowballstemmer

from ..structure.scripts import ANY_LANGUAGE

_STEMMERS = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "fi": "finnish", "fr": "french", "hi": "hindi", "hu": "hungarian", "id": "indonesian",
    "it": "italian", "lt": "lithuanian", "nb": "norwegian", "nl": "dutch", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sv": "swedish", "tr": "turkish",
}  # fmt: skip
_LONGEST_STEMMED = 40


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    """The word in lower case, and without its ending if the language has a stemmer."""
    word = word.lower().replace("’", "'").replace("i\u0307", "i")  # what becomes of a Turkish İ
    if language == ANY_LANGUAGE:  # English's endings take the plural off much Spanish and French too
        language = "ru" if "а" <= word[-1:] <= "я" else "en"
    if language not in _STEMMERS or len(word) > _LONGEST_STEMMED:
        return word
    return snowballstemmer.stemmer(_STEMMERS[language]).stemWord(word)  # a new one: they hold state


class SeedMatcher:
    """Matches the seeds, each given as its tokens. "check-in" and "check in" are the same phrase."""

    def __init__(self, seeds: Sequence[Sequence[str]], language: str) -> None:
        self.language = language
        self._by_first: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        for index, words in enumerate(seeds):
            if stems := self.stems(words):
                self._by_first[stems[0]].append((index, stems))

    def stems(self, words: Sequence[str]) -> list[str]:
        return [stem(word, self.language) for word in words if word != "-" and not word.isspace()]

    def __call__(self, words: Sequence[str]) -> list[int]:
        """The indices of the seeds that occur, each once."""
        stems = self.stems(words)
        return sorted(
            {
                index
                for start, first in enumerate(stems)
                for index, seed in self._by_first.get(first, ())
                if stems[start : start + len(seed)] == seed
            }
        )
