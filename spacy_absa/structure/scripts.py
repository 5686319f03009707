"""Where words end in text of any language, with no dictionary and no knowledge of which language it is."""

import re
from collections.abc import Iterator
from typing import Any

from spacy.attrs import ORTH
from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

ANY_LANGUAGE = "xx"  # spaCy's code

_HAN = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HIRAGANA = "\u3041-\u3096\u309d-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_MARKS = "\u3099\u309a\ufe00-\ufe02\U000e0100-\U000e01ef"  # voicing and variants, of the character before
UNSPACED = f"{_HAN}{_HIRAGANA}{_KATAKANA}"  # for a character class

# A character is a token, so a term may start and end anywhere. Katakana spells one loanword, and a clause is
# cut at a conjunction.
_UNSPACED_WORD = re.compile(
    rf"但是|可是|不过(?!分)|不過(?!分)|然而|而且|しかし|けれども?|けど|[{_KATAKANA}][{_KATAKANA}{_MARKS}]*"
    rf"|[{_HAN}{_HIRAGANA}][{_MARKS}]*|[、，；：「」『』（）【】《》・]"
)
_ELISION = re.compile(
    r"(?<![\w'’])(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|que)ll|quest|un)['’]"
    r"(?=[aeiouyhàâäèéêëìîïòôöùûœ])",
    re.IGNORECASE,
)
_ABBREVIATIONS = """z.B. d.h. u.a. bzw. inkl. evtl. ggf. Nr. Sr. Sra. Dra. Ud. Uds. aprox. p.ej. Mme. p.ex.
    bijv. o.a. d.w.z. i.p.v. т.е. т.к. т.д. т.п. ул."""


def find_word_edges(text: str) -> list[int]:
    """The offsets at which a Chinese or Japanese token starts or ends, and no space says so."""
    edges = {edge for match in _UNSPACED_WORD.finditer(text) for edge in match.span()}
    return [at for at in edges if 0 < at < len(text) and not (text[at - 1].isspace() or text[at].isspace())]


def find_elisions(text: str) -> Iterator[tuple[int, int]]:
    """The "l'" of "l'accueil", and its like in French, Italian and Catalan."""
    return (match.span() for match in _ELISION.finditer(text))


def special_cases() -> dict[str, list[dict[Any, str]]]:
    """English contractions and common abbreviations. "im" and "dont" are words of other languages."""
    english = {word: parts for word, parts in TOKENIZER_EXCEPTIONS.items() if not word.isalpha()}
    return english | {word: [{ORTH: word}] for word in _ABBREVIATIONS.split()}
