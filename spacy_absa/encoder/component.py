"""`absa_encoder`, and the layer through which the stages after it read its vectors."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer
from thinc.types import Floats2d

from ..layers.head import Encoder, summary_rows
from ..layers.stage import Stage, on_own_device
from ..structure.sentences import Sentence
from .model import view_columns
from .sharing import RecentVectors, TrainingBatch


class Listener(Model):
    """Stands in a stage's model for the shared encoder. spaCy links the two whenever the pipeline changes."""

    def __init__(self, upstream: str, view: str) -> None:
        super().__init__("absa_listener", _listen)
        self.upstream = upstream
        self.view = view
        self.encoder: SharedEncoder | None = None


@registry.architectures("spacy-absa.EncoderListener.v1")
def build_listener(upstream: str = "*", view: Literal["context", "meaning"] = "context") -> Encoder:
    """The vectors of the `absa_encoder` named `upstream`, or of any one that comes earlier."""
    return Listener(upstream, view)


def _listen(model: Listener, sentences: Sequence[Sentence], is_train: bool) -> tuple[Floats2d, Callable]:
    if model.encoder is None:
        raise ValueError(
            "This component reads the vectors of absa_encoder, which is not before it in the pipeline. Add "
            'it first, for instance with nlp.add_pipe("absa_encoder", source=spacy.load("absa_bisyn")).'
        )
    return model.encoder.read(sentences, model.view)


class SharedEncoder(Stage):
    """Encodes each sentence once, when the first stage asks for it."""

    def __init__(self, vocab: Vocab, model: Encoder, name: str) -> None:
        super().__init__(vocab, model, name, scorer=None)
        self.listener_map: dict[str, list[Listener]] = {}
        self._recent = RecentVectors()
        self._training = TrainingBatch((), ())

    def read(self, sentences: Sequence[Sentence], view: str) -> tuple[Floats2d, Callable]:
        """The sentences' vectors, and a callback for their gradient, which a frozen encoder ignores."""
        columns = view_columns(self.model, view)
        gradients: list[Floats2d] = []
        if self._training.holds(sentences[0].doc):
            vectors, gradients = self._training.get(self.model, sentences)
        else:
            vectors = self._recent.get(self.model, sentences)

        def backprop(d_vectors: Any) -> list:
            for gradient, start in zip(gradients, summary_rows(sentences).tolist(), strict=False):
                gradient[:, columns] += d_vectors[start : start + len(gradient)]
            return []

        return self.model.ops.xp.concatenate([each[:, columns] for each in vectors]), backprop

    def predict(self, docs: Iterable[Doc]) -> None:
        self._recent.clear()

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        """The Docs get nothing: the vectors would make them hundreds of times larger."""

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize(X=[self.sample_sentence()])
        self._recent.clear()

    @on_own_device
    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        self._training.backpropagate()
        if sgd:
            self.finish_update(sgd)
        examples = list(examples)
        self._training = TrainingBatch(
            [each.predicted for each in examples], [each.reference for each in examples]
        )
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    @on_own_device
    def finish_update(self, sgd: Optimizer) -> None:
        self._training.backpropagate()
        self._recent.clear()
        self.model.finish_update(sgd)

    @property
    def listeners(self) -> list[Listener]:
        return [listener for listeners in self.listener_map.values() for listener in listeners]

    @property
    def listening_components(self) -> list[str]:
        return list(self.listener_map)

    def add_listener(self, listener: Listener, component_name: str) -> None:
        listener.encoder = self
        self.listener_map.setdefault(component_name, []).append(listener)

    def remove_listener(self, listener: Listener, component_name: str) -> bool:
        if listener not in self.listener_map.get(component_name, []):
            return False
        self.listener_map[component_name].remove(listener)
        if not self.listener_map[component_name]:
            del self.listener_map[component_name]
        return True

    def find_listeners(self, component: Any) -> None:
        model = getattr(component, "model", None)
        for node in model.walk() if isinstance(model, Model) else ():
            if isinstance(node, Listener) and node.upstream in ("*", self.name):
                self.add_listener(node, component.name)


def make_encoder(nlp: Language, name: str, model: Model) -> SharedEncoder:
    return SharedEncoder(nlp.vocab, model, name)
