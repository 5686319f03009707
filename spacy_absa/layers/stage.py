"""What the trainable components have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from functools import wraps
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, get_torch_default_device

from ..devices import running_on
from ..structure.sentences import Sentence, split_sentences

FORMAT = 2
_WITHOUT_PRECEDENTS = 1  # until a stage has some, earlier releases read it rightly

Method = TypeVar("Method", bound=Callable)


def on_own_device(method: Method) -> Method:
    """For a stage's method that runs its model, so that any thread may call it."""

    @wraps(method)
    def run(stage: "Stage", *args: Any, **kwargs: Any) -> Any:
        with running_on(stage.model.ops, stage.device):
            return method(stage, *args, **kwargs)

    return cast(Method, run)


class Stage(TrainablePipe):
    """A component whose model maps items to predictions or, in training, gold items to their loss."""

    def __init__(self, vocab: Vocab, model: Model, name: str, *, scorer: Callable | None) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"format": _WITHOUT_PRECEDENTS}
        self.device = get_torch_default_device()

    @on_own_device
    def __call__(self, doc: Doc) -> Doc:
        return super().__call__(doc)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # Between batches the thread is the caller's.
        for docs in minibatch(stream, batch_size):
            yield from self._annotate(docs)

    @on_own_device
    def _annotate(self, docs: list[Doc]) -> list[Doc]:
        return list(super().pipe(docs, batch_size=len(docs)))

    def gold_items(self, examples: Sequence[Example]) -> list:
        """What these examples can teach this stage. Missing annotation is not a negative example."""
        raise NotImplementedError

    @on_own_device
    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. `drop` is unused: each architecture has its own dropout setting."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        if items := self.gold_items(examples):
            loss, backprop = self.model.begin_update(items)
            backprop(1.0)
            losses[self.name] += loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        super().from_disk(path, exclude=exclude)
        return self._check_format()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        super().from_bytes(bytes_data, exclude=exclude)
        return self._check_format()

    def _check_format(self) -> Self:
        if self.cfg["format"] > FORMAT:
            raise ValueError(
                f"{self.name} was saved in format {self.cfg['format']}, and this release reads up to "
                f"{FORMAT}. Upgrade absa-bisyn."
            )
        return self

    def sample_sentence(self) -> Sentence:
        """Something to run an encoder on, to learn its width."""
        return split_sentences(Doc(self.vocab, words=["sample"]))[0]


def regroup(flat: Iterable, groups: Iterable[Sized]) -> list[list]:
    """Cut a flat sequence into lists as long as the given groups."""
    items = iter(flat)
    return [[next(items) for _ in range(len(group))] for group in groups]
