"""A labelled sentence in plain Python, whose words can be edited without losing its aspects."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ...annotations import ASPECT_ID, ASPECTS, OPINIONS, set_group

Range = tuple[int, int]


class Mention(NamedTuple):
    term: Range
    label: str
    opinions: tuple[Range, ...] = ()


class Draft(NamedTuple):
    """A sentence and its labels, in a form that is easy to rewrite."""

    words: list[str]
    spaces: list[bool]
    mentions: list[Mention]

    @classmethod
    def of(cls, doc: Doc) -> Self:
        opinions = list(doc.spans.get(OPINIONS, []))
        mentions = [
            Mention(
                (term.start, term.end),
                term.label_,
                tuple((each.start, each.end) for each in opinions if each.id == term.id),
            )
            for term in doc.spans[ASPECTS]
        ]
        return cls([token.text for token in doc], [bool(token.whitespace_) for token in doc], mentions)

    @classmethod
    def compose(cls, *parts: str | tuple[Sequence[str], str]) -> Self:
        """Each part is words with spaces between them, or a term's words and its label."""
        words: list[str] = []
        mentions = []
        for part in parts:
            if isinstance(part, str):
                words += part.split()
            else:
                mentions.append(Mention((len(words), len(words) + len(part[0])), part[1]))
                words += part[0]
        pairs = zip(words, [*words[1:], "."], strict=True)
        return cls(words, [word != "-" and after not in {*",.:;-", "'s"} for word, after in pairs], mentions)

    def replace(self, start: int, end: int, words: Sequence[str]) -> Self:
        """Put `words` in place of a range, which no term or opinion may overlap."""
        shift = len(words) - (end - start)

        def moved(span: Range) -> Range:
            return (span[0] + shift, span[1] + shift) if span[0] >= end else span

        return type(self)(
            [*self.words[:start], *words, *self.words[end:]],
            [*self.spaces[:start], *[True] * (len(words) - 1), *self.spaces[end - 1 :]],
            [Mention(moved(term), label, tuple(map(moved, own))) for term, label, own in self.mentions],
        )

    def to_doc(self, vocab: Vocab, **attrs: Any) -> Doc:
        """`attrs` are those of the group of aspects."""
        doc = Doc(vocab, self.words, self.spaces, sent_starts=[True, *[False] * (len(self.words) - 1)])
        named = {f"{ASPECT_ID}{number}": each for number, each in enumerate(self.mentions)}
        terms = (Span(doc, *each.term, each.label, span_id=name) for name, each in named.items())
        set_group(doc, ASPECTS, terms, **attrs)
        opinions = (Span(doc, *span, span_id=name) for name, each in named.items() for span in each.opinions)
        set_group(doc, OPINIONS, opinions)
        return doc
