"""spaCy's lists of function words, by language."""

import runpy
from collections.abc import Collection
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language

from .scripts import ANY_LANGUAGE

# Those that the multilingual pipeline was trained on.
_MIXED = ("de", "en", "es", "fr", "ja", "nl", "pt", "ru", "tr", "zh")


@cache
def function_words(code: str) -> set[str]:
    # Importing a language would also compile its tokenizer's rules, which takes seconds for French.
    path = Path(spacy.__file__).parent / "lang" / code / "stop_words.py"
    return runpy.run_path(str(path))["STOP_WORDS"] if path.is_file() else set()


def stop_words_of(nlp: Language) -> Collection[str]:
    if nlp.lang == ANY_LANGUAGE:
        return frozenset().union(*map(function_words, _MIXED))
    return nlp.Defaults.stop_words
