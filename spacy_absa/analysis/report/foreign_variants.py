"""Merging the forms of one term in a language other than English: case, hyphens, accents and endings."""

from collections.abc import Mapping

from simplemma import Lemmatizer
from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from .variants import WORD, without_accents


def merge_foreign_variants(counts: Mapping[str, int], language: str) -> dict[str, str]:
    """As `merge_variants`, without its guesses at typos."""
    # With a dictionary of its own, which is freed before the next language's is read.
    lemmatizer = Lemmatizer(lemmatization_strategy=DefaultStrategy(False, DefaultDictionaryFactory(1)))
    has_endings = language in SUPPORTED_LANGUAGES and len(counts) > 1

    def base_form(word: str) -> str:
        as_noun = word.capitalize() if language == "de" else word
        return lemmatizer.lemmatize(as_noun, language).lower() if has_endings else word

    commonest_first = sorted(counts, key=lambda each: (-counts[each], len(each), each))
    keys = {each: "".join(map(base_form, WORD.findall(each))) or each for each in commonest_first}
    # People leave accents out, but two different accents make two words: "pâte" and "pâté".
    accented = {without_accents(key): key for key in reversed(keys.values()) if key != without_accents(key)}
    names: dict[str, str] = {}
    return {spelling: names.setdefault(accented.get(key, key), spelling) for spelling, key in keys.items()}
