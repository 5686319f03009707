"""`absa_supar`: constituents and dependencies from SuPar.

SuPar's `load` and `predict` are passed over. They take a GPU whenever there is one, fail under torch's
`weights_only` default, add a handler to the root logger and draw on torch's random state.
"""

import pickle
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import AbsaError
from ..structure.parses import Dependencies, write_constituents, write_dependencies
from ..structure.sentences import Sentence
from ..structure.tree import Bracket
from .external import (
    PLACEHOLDER,
    Checkpoint,
    ExternalParser,
    mark_sentences,
    readable,
    require_extra,
    tree_brackets,
)

_PUBLISHED = {"constituency": "crf-con-en", "dependency": "biaffine-dep-en"}
_TREEBANK_ESCAPES = str.maketrans(
    {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
)


def make_supar(
    nlp: Language, name: str, constituency: str | None, dependency: str | None, batch_words: int
) -> "SuparParser":
    """Each model is a published name or a checkpoint's path. None leaves that tree to another parser."""
    require_extra("supar")
    checkpoints = {
        kind: Checkpoint(source, _locate, partial(_read, kind=kind))
        for kind, source in {"constituency": constituency, "dependency": dependency}.items()
        if source is not None
    }
    if not checkpoints:
        raise AbsaError(f"absa_supar needs at least one of its two models, as in {_PUBLISHED}.")
    return SuparParser(name, checkpoints, batch_words=batch_words)


class SuparParser(ExternalParser):
    """Writes SuPar's constituents, its dependencies, or both."""

    def annotate(self, docs: Sequence[Doc], sentences: Sequence[Sequence[Sentence]]) -> None:
        if "dependency" in self.checkpoints:
            parses = self._parse("dependency", _parse_dependencies, sentences)
            for doc, its_sentences, its_parses in zip(docs, sentences, parses, strict=True):
                write_dependencies(doc, its_sentences, its_parses)
        if "constituency" in self.checkpoints:
            trees = self._parse("constituency", _parse_constituents, sentences)
            for doc, its_sentences, its_trees in zip(docs, sentences, trees, strict=True):
                mark_sentences(doc, its_sentences)
                write_constituents(doc, its_sentences, its_trees)


def _locate(name: str) -> Path:
    """Find a published model in SuPar's cache. SuPar itself would take a mistyped path for a URL."""
    import supar
    from supar.utils.fn import download

    # Those on transformers hold pickled tokenizers, of classes that SuPar 1.1.4 or transformers 5 lacks.
    usable = [
        each for each, file in supar.NAME.items() if file.endswith((".dep.lstm.char", ".con.lstm.char"))
    ]
    names = ", ".join(usable)
    if name not in supar.NAME:
        raise FileNotFoundError(f"{name!r} is neither a path nor one of SuPar's published models: {names}.")
    if name not in usable:
        raise AbsaError(f"absa_supar cannot read {name!r}. Of SuPar's published models, it reads: {names}.")
    url = supar.MODEL["github"][name]
    if not Path("~/.cache/supar", Path(url).name).expanduser().exists():
        raise FileNotFoundError(
            f"The SuPar model {name!r} is not installed. Install it with:\n"
            f"  python -c \"import supar; supar.utils.fn.download(supar.MODEL['github']['{name}'])\""
        )
    return Path(download(url))  # only unpacks an archive that is in the cache


def _read(path: Path, device: torch.device, *, kind: str) -> Any:
    import supar
    from supar.utils.field import Field

    # A checkpoint holds SuPar's own objects, so reading it runs whatever code it names.
    try:
        state = torch.load(path, map_location="cpu", weights_only=False)
    except (ImportError, AttributeError, pickle.UnpicklingError) as error:
        raise AbsaError(
            f"{path} is not a checkpoint that the installed SuPar and transformers can read ({error}). "
            f"Use one that they trained, or {_PUBLISHED[kind]!r}."
        ) from error
    if state["name"].partition("-")[2] != kind:
        raise AbsaError(
            f"{path} holds a {state['name']} model, but absa_supar's `{kind}` setting "
            f"needs a {kind} parser, such as {_PUBLISHED[kind]!r}."
        )
    args = state["args"]
    if args.encoder == "lstm" and "tag" in args.feat:
        raise AbsaError(
            f"{path} reads part-of-speech tags, which absa_supar does not supply. "
            f"Use a model that reads words alone, such as {_PUBLISHED[kind]!r}."
        )
    # `tree` rules out cycles and second roots.
    args.update({"device": "cpu", "prob": False, "mbr": True, "tree": True, "proj": args.get("proj", False)})
    parser_class = supar.PARSER[state["name"]]
    model = parser_class.MODEL(**args).load_pretrained(state["pretrained"])
    model.load_state_dict(state["state_dict"], strict=False)  # the pretrained vectors are stored apart
    transform = state["transform"]
    transform.eval()
    for field in transform.flattened_fields:
        if isinstance(field, Field):
            # A field would send its batch to a GPU whenever there is one.
            field.compose = partial(_pad, value=field.pad_index, device=device)
    return parser_class(args, model.to(device), transform)


def _pad(sequences: list[torch.Tensor], *, value: int, device: torch.device) -> torch.Tensor:
    from supar.utils.fn import pad

    return pad(sequences, value).to(device)


def _parse_dependencies(parser: Any, sentences: list[Sentence]) -> list[Dependencies]:
    # Treebanks converted from the Penn Treebank keep its escapes; Universal Dependencies has none.
    escape = "-lrb-" in parser.transform.flattened_fields[0].vocab
    inputs = parser.transform.load([_words(parser, sentence, escape=escape) for sentence in sentences])
    found = _predict(parser, inputs)
    return [
        Dependencies([head - 1 for head in heads], labels)
        for heads, labels in zip(found["arcs"], found["rels"], strict=True)
    ]


def _parse_constituents(parser: Any, sentences: list[Sentence]) -> list[list[Bracket]]:
    from nltk import Tree
    from supar.utils.transform import TreeSentence

    # SuPar would write these flat trees as text and read them back, which fails on a word such as ":)".
    flat_trees = [
        Tree("TOP", [Tree("", [Tree("_", [word])]) for word in _words(parser, sentence, escape=True)])
        for sentence in sentences
    ]
    found = _predict(parser, [TreeSentence(parser.transform, tree) for tree in flat_trees])
    return [tree_brackets(tree) for tree in found["trees"]]


def _words(parser: Any, sentence: Sentence, *, escape: bool) -> list[str]:
    # SuPar counts a sentence's words as those that are not its padding symbol.
    padding = parser.transform.flattened_fields[0].pad.lower()
    words = [PLACEHOLDER if word.lower() == padding else word for word in map(readable, sentence.words)]
    return [word.translate(_TREEBANK_ESCAPES) for word in words] if escape else words


def _predict(parser: Any, inputs: list[Any]) -> dict[str, Any]:
    from supar.utils.transform import Batch

    with warnings.catch_warnings():
        # SuPar uses parts of torch that are deprecated, which a user can do nothing about.
        warnings.filterwarnings("ignore", message="Using a non-tuple sequence|`apply_permutation`")
        parser.transform(inputs)
        return parser._predict([Batch(inputs)])
