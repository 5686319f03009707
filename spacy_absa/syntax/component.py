"""`absa_syntax`: sentence boundaries, dependencies and constituents."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..annotations import CONSTITUENTS
from ..layers.blocks import IGNORED
from ..layers.bridge import shim_of
from ..layers.head import encoder_width
from ..layers.stage import Stage, regroup
from ..structure.parses import Dependencies, read_brackets, read_heads, write_constituents, write_dependencies
from ..structure.sentences import Sentence, bare_copy, split_sentences
from ..structure.tree import Bracket
from . import scorer as _registers_the_scorer  # noqa: F401
from .model import SyntaxItem
from .network import Parse

_CHAIN = "+"  # joins the labels of phrases over the same words, the parent first

Parses = list[tuple[list[Sentence], list[Parse]]]


class SyntaxParser(Stage):
    """`absa_syntax`: writes each sentence's constituents and dependencies."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, keep_dependencies: bool, scorer: Callable | None
    ):
        super().__init__(vocab, model, name, scorer=scorer)
        self.keep_dependencies = keep_dependencies
        self.cfg.update(relations=[], phrases=[], tags=[])

    @property
    def labels(self) -> tuple[str, ...]:
        phrases = sorted({label for chain in self.cfg["phrases"] for label in chain.split(_CHAIN)})
        return (*self.cfg["relations"], *phrases)

    def predict(self, docs: Iterable[Doc]) -> Parses:
        sentences = [split_sentences(doc) for doc in docs]
        parses = self.model.predict([SyntaxItem(each) for own in sentences for each in own])
        return list(zip(sentences, regroup(parses, sentences), strict=True))

    def set_annotations(self, docs: Iterable[Doc], predictions: Parses) -> None:
        for doc, (sentences, parses) in zip(docs, predictions, strict=True):
            if not (self.keep_dependencies and doc.has_annotation("DEP")):
                write_dependencies(doc, sentences, map(self._dependencies, parses))
            write_constituents(doc, sentences, map(self._brackets, parses))

    def _dependencies(self, parse: Parse) -> Dependencies:
        return Dependencies(parse.heads, [self.cfg["relations"][index] for index in parse.relations])

    def _brackets(self, parse: Parse) -> list[Bracket]:
        chains = self.cfg["phrases"]
        return [
            Bracket(start, end, each)
            for start, end, at in parse.brackets
            for each in chains[at].split(_CHAIN)
        ]

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        relations, phrases, tags = Counter[str](), Counter[str](), Counter[str]()
        for doc in {example.reference for example in get_examples()}:
            if _has_trees(doc):
                relations.update(token.dep_ for token in doc if token.dep_ not in {"", "ROOT"})
                tags.update(token.tag_ for token in doc if token.tag_)
                for brackets in read_brackets(doc, split_sentences(doc)):
                    phrases.update(_chains(brackets).values())
        self.cfg.update(
            relations=sorted(relations) or ["dep"], phrases=sorted(phrases) or ["X"], tags=sorted(tags)
        )
        shim_of(self.model.get_ref("head")).create(
            input_width=encoder_width(self.model.get_ref("encoder"), self.sample_sentence()),
            **{kind: max(len(self.cfg[kind]), 1) for kind in ("relations", "phrases", "tags")},
        )

    def gold_items(self, examples: Sequence[Example]) -> list[SyntaxItem]:
        """Treebanks are learnt on their own tokens, so no word has to be aligned or left out."""
        relations, phrases, tags = (
            {label: index for index, label in enumerate(self.cfg[kind])}
            for kind in ("relations", "phrases", "tags")
        )
        items = []
        for doc in filter(_has_trees, (example.reference for example in examples)):
            sentences = split_sentences(doc)
            gold = zip(sentences, read_heads(doc, sentences), read_brackets(doc, sentences), strict=True)
            for sentence, heads, brackets in gold:
                tokens = [doc[index] for index in sentence.tokens.tolist()]
                items.append(
                    SyntaxItem(
                        sentence,
                        heads=[
                            head + 1 if token.dep else IGNORED
                            for token, head in zip(tokens, heads, strict=True)
                        ],
                        relations=[relations.get(token.dep_, IGNORED) for token in tokens],
                        tags=[tags.get(token.tag_, IGNORED) for token in tokens],
                        brackets=[
                            (*span, phrases.get(chain, IGNORED)) for span, chain in _chains(brackets).items()
                        ],
                    )
                )
        return items

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score the trees as treebanks are scored: on the gold tokens and sentences."""
        references = [example.reference for example in examples if _has_trees(example.reference)]
        docs = [bare_copy(doc, self.vocab) for doc in references]
        pairs = zip(self.pipe(docs), references, strict=True)
        return super().score([Example(doc, reference) for doc, reference in pairs], **kwargs)


def _has_trees(doc: Doc) -> bool:
    return len(doc) > 0 and (CONSTITUENTS in doc.spans or doc.has_annotation("DEP"))


def _chains(brackets: Iterable[Bracket]) -> dict[tuple[int, int], str]:
    chains: dict[tuple[int, int], list[str]] = {}
    for start, end, label in brackets:
        chains.setdefault((start, end), []).append(label)
    return {span: _CHAIN.join(labels) for span, labels in chains.items()}


def make_syntax(
    nlp: Language, name: str, model: Model, keep_dependencies: bool, scorer: Callable | None
) -> SyntaxParser:
    """With `keep_dependencies`, a Doc that another parser has parsed gets only constituents."""
    return SyntaxParser(nlp.vocab, model, name, keep_dependencies=keep_dependencies, scorer=scorer)
