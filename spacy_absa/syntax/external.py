"""What the components on other libraries' parsers share: batching, model files and clean input."""

import shutil
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

import numpy as np
import torch
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import get_torch_default_device
from thinc.types import Ints2d

from ..devices import limit_threads_after_fork
from ..layers.stage import regroup
from ..structure.sentences import Sentence, group_by_length, split_sentences
from ..structure.tree import Bracket

if TYPE_CHECKING:
    import nltk

Parse = TypeVar("Parse")

PLACEHOLDER = "*"  # read in place of a word that a parser cannot read
_MAX_CHARACTERS = 40  # a batch is padded to its longest word
_BLANKS = " \u2581\ufffd"  # printable, but tokenizers take them for spaces or drop them


def require_extra(name: str) -> None:
    if find_spec(name) is None:
        raise ImportError(
            f'absa_{name} needs the {name} library. Install it with:\n  pip install "absa-bisyn[{name}]"'
        )


class Checkpoint:
    """A model that is read when first needed.

    `spacy.load` calls a factory before it names the folder with the saved copy, and by then the path in the
    config may be gone.
    """

    def __init__(
        self, source: str, locate: Callable[[str], Path], read: Callable[[Path, torch.device], Any]
    ) -> None:
        self._source = source
        self._locate = locate
        self._read = read
        self._device = get_torch_default_device()
        self._path: Path | None = None
        self._parser: Any = None

    @property
    def path(self) -> Path:
        if self._path is None:
            given = Path(self._source).expanduser()
            self._path = (given if given.exists() else self._locate(self._source)).resolve()
        return self._path

    def load(self) -> Any:
        if self._parser is None:
            # Both libraries draw random weights before they read the real ones, and decode by autograd.
            with torch.random.fork_rng(devices=[]), torch.inference_mode(False):
                self._parser = self._read(self.path, self._device)
        return self._parser

    def to_disk(self, target: Path) -> None:
        source = self.path
        if source == target.resolve():
            return
        if target.is_dir():
            shutil.rmtree(target)
        target.unlink(missing_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copyfile)(source, target)

    def from_disk(self, path: Path) -> None:
        self._path, self._parser = path.resolve(), None
        self.load()

    def __getstate__(self) -> dict[str, Any]:
        # A spawned worker reads the file itself: the libraries' objects need not survive a pickle.
        return {**vars(self), "_parser": None}


class ExternalParser(Pipe):
    """A component whose trees come from models that another library trained."""

    def __init__(self, name: str, checkpoints: dict[str, Checkpoint], *, batch_words: int) -> None:
        self.name = name
        self.checkpoints = checkpoints
        self.batch_words = batch_words

    def annotate(self, docs: Sequence[Doc], sentences: Sequence[Sequence[Sentence]]) -> None:
        """Parse each Doc's sentences and write the trees on it."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc], [split_sentences(doc)])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # A missing model is no Doc's fault, so a handler that skips bad Docs must not hide it.
        self._load()
        for docs in minibatch(stream, batch_size):
            try:
                self.annotate(docs, [split_sentences(doc) for doc in docs])
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self._load()

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy the models, so that the saved pipeline does not depend on where they came from."""
        Path(path).mkdir(parents=True, exist_ok=True)
        for key, checkpoint in self.checkpoints.items():
            checkpoint.to_disk(Path(path, key))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        for key, checkpoint in self.checkpoints.items():
            checkpoint.from_disk(Path(path, key))
        return self

    def _load(self) -> None:
        for checkpoint in self.checkpoints.values():
            checkpoint.load()

    def _parse(
        self,
        key: str,
        parse_batch: Callable[[Any, list[Sentence]], Iterable[Parse]],
        sentences: Sequence[Sequence[Sentence]],
    ) -> list[list[Parse]]:
        """Run one model on the sentences of all Docs, in batches of like length."""
        limit_threads_after_fork()
        parser = self.checkpoints[key].load()
        flat = [sentence for each in sentences for sentence in each]
        parses: dict[int, Parse] = {}
        # Decoding takes gradients of the chart, which fails if the caller is in inference mode.
        with torch.inference_mode(False), torch.no_grad():
            for group in group_by_length([len(sentence) for sentence in flat], self.batch_words):
                parses.update(zip(group, parse_batch(parser, [flat[index] for index in group]), strict=True))
        return regroup((parses[index] for index in range(len(flat))), sentences)


def readable(word: str) -> str:
    """The word without spaces and invisible characters, on which both libraries lose count of the words."""
    kept = "".join(char for char in word if char.isprintable() and char not in _BLANKS)[:_MAX_CHARACTERS]
    only_marks = all(unicodedata.category(char).startswith("M") for char in kept)
    return PLACEHOLDER if only_marks else kept


def tree_brackets(tree: "nltk.Tree") -> list[Bracket]:
    """The phrases of a treebank tree, parents first, without its top node and its part-of-speech tags."""
    brackets: list[Bracket] = []

    def visit(node: "nltk.Tree", start: int) -> int:
        if isinstance(node[0], str):
            return start + 1
        position, end = len(brackets), start
        for child in node:
            end = visit(child, end)
        brackets.insert(position, Bracket(start, end, node.label()))
        return end

    visit(tree, 0)
    return brackets[1:]


def mark_sentences(doc: Doc, sentences: Sequence[Sentence]) -> None:
    """Set the boundaries that the constituents follow, unless a dependency parse has set them."""
    if not len(doc) or doc.has_annotation("DEP"):
        return
    starts = np.full(len(doc), -1)
    starts[[0, *(sentence.start for sentence in sentences[1:])]] = 1
    doc.from_array([SENT_START], cast(Ints2d, starts.astype(np.uint64)[:, None]))
