"""Sentences of many kinds with the pipeline's own answers, which it goes on giving while it learns labels."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..structure.sentences import bare_copy
from .teaching import new_sentences, teach

_SENTENCES = Path(__file__).with_name("rehearsal.txt")
_TEACHING = {"absa_syntax", "absa_terms", "absa_polarity"}


def read_sentences(nlp: Language) -> list[Doc]:
    return [nlp.make_doc(line) for line in _SENTENCES.read_text("utf-8").splitlines()]


def taught_examples(nlp: Language) -> list[Example]:
    """The probabilities of terms, polarity and opinion words. None, if the pipeline lacks a stage."""
    if not _TEACHING.issubset(nlp.pipe_names):
        return []
    is_mams = getattr(nlp.get_pipe("absa_polarity"), "convention", None) == "mams"
    sentences = list(new_sentences(read_sentences(nlp), ()))
    references = list(teach(nlp, sentences, mams_share=float(is_mams), tree_share=1.0))
    later = nlp.pipe_names[nlp.pipe_names.index("absa_polarity") :]
    parsed = nlp.pipe(map(bare_copy, references), disable=later)
    return [Example(doc, reference) for doc, reference in zip(parsed, references, strict=True)]
