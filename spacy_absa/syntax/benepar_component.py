"""`absa_benepar`: constituents from the Berkeley Neural Parser.

benepar's own spaCy component does not batch, overwrites the tags and leaves Docs that cannot be saved.
"""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc, Token

from ..structure.parses import write_constituents
from ..structure.sentences import Sentence
from ..structure.tree import Bracket
from .external import (
    Checkpoint,
    ExternalParser,
    mark_sentences,
    readable,
    require_extra,
    tree_brackets,
)


def make_benepar(nlp: Language, name: str, model: str, batch_words: int) -> "BeneparParser":
    """`model` is a published model's name, an exported folder or a training checkpoint."""
    require_extra("benepar")
    return BeneparParser(name, {"constituency": Checkpoint(model, _locate, _read)}, batch_words=batch_words)


class BeneparParser(ExternalParser):
    """Writes benepar's constituents, and leaves the dependencies to another parser."""

    def annotate(self, docs: Sequence[Doc], sentences: Sequence[Sequence[Sentence]]) -> None:
        trees = self._parse("constituency", _parse_batch, sentences)
        for doc, its_sentences, its_trees in zip(docs, sentences, trees, strict=True):
            mark_sentences(doc, its_sentences)
            write_constituents(doc, its_sentences, its_trees)


@contextmanager
def legacy_tokenizers() -> Iterator[None]:
    """Lend tokenizers a method that transformers 5 dropped, and that benepar calls as it builds a parser."""
    from transformers import PreTrainedTokenizerFast

    name = "build_inputs_with_special_tokens"
    if hasattr(PreTrainedTokenizerFast, name):
        yield
        return
    setattr(PreTrainedTokenizerFast, name, _with_special_tokens)
    try:
        yield
    finally:
        delattr(PreTrainedTokenizerFast, name)


def _with_special_tokens(tokenizer: Any, ids: list[int]) -> list[int]:
    sample = tokenizer("a", return_special_tokens_mask=True)
    ordinary = [index for index, special in enumerate(sample["special_tokens_mask"]) if not special]
    return [*sample["input_ids"][: ordinary[0]], *ids, *sample["input_ids"][ordinary[-1] + 1 :]]


def _locate(name: str) -> Path:
    from benepar.integrations.downloader import locate_model

    try:
        return Path(locate_model(name))
    except LookupError:
        published = name if name.startswith("benepar_") and name.isidentifier() else "benepar_en3"
        raise FileNotFoundError(
            f"{name!r} is neither a path nor an installed benepar model. Install a published one with:\n"
            f"  python -c \"import benepar; benepar.download('{published}')\""
        ) from None


def _read(path: Path, device: torch.device) -> Any:
    # Not benepar.Parser, which takes a GPU whenever there is one, whatever spaCy was told.
    from benepar.parse_chart import ChartParser

    class Parser(ChartParser):
        def load_state_dict(self, weights: Mapping[str, Any]) -> Any:
            # The published BERT and XLM-R models hold this constant, which transformers no longer stores.
            stored = self.state_dict()
            kept = [key for key in weights if key in stored or not key.endswith(".position_ids")]
            return super().load_state_dict({key: weights[key] for key in kept})

    # Importing benepar defines these by lambdas, which spaCy cannot pickle for a spawned worker.
    for name in ("labels", "parse_string", "parent"):
        Token.set_extension(name, getter=partial(_span_extension, name), force=True)
    with legacy_tokenizers():
        return Parser.from_trained(str(path)).to(device).eval()


def _span_extension(name: str, token: Token) -> Any:
    return token.doc[token.i : token.i + 1]._.get(name)


def _parse_batch(parser: Any, sentences: list[Sentence]) -> list[list[Bracket]]:
    from benepar import InputSentence

    inputs = []
    for sentence in sentences:
        words = [readable(word) for word in sentence.words]
        if parser.pretrained_model is not None:
            words = _fit(words, _spaces(sentence), parser.retokenizer.tokenizer)
        inputs.append(InputSentence(words=words, space_after=_spaces(sentence), escaped_words=words))
    with warnings.catch_warnings():
        # torch-struct's distributions predate torch's argument checks.
        warnings.filterwarnings("ignore", message=".*does not define `arg_constraints`")
        return [tree_brackets(tree) for tree in parser.parse(inputs)]


def _spaces(sentence: Sentence) -> list[bool]:
    """Whether whitespace follows each word. benepar fails on whitespace after the last."""
    pairs = pairwise(sentence.tokens.tolist())
    return [*(after > index + 1 or bool(sentence.doc[index].whitespace_) for index, after in pairs), False]


def _fit(words: list[str], spaces: list[bool], tokenizer: Any) -> list[str]:
    """Shorten the longest words until the sentence fits the encoder: benepar refuses one that does not."""
    room = tokenizer.model_max_length - 1  # benepar adds a piece of its own
    limit = max(map(len, words))
    while limit:
        text = "".join(word + " " * space for word, space in zip(words, spaces, strict=True))
        if len(tokenizer(text, verbose=False)["input_ids"]) <= room:
            break
        limit //= 2
        words = [readable(word[:limit]) for word in words]
    return words
