"""Teaching a pipeline the labels that it misses, while it keeps its answers to everything else."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from spacy.language import Language
from thinc.api import fix_random_seed

from ..layers.precedents import precedents_of, set_precedents
from ..layers.stage import FORMAT
from ..polarity.relabelling import relabel
from .category_lessons import add_categories, teach_categories
from .classes import Classes, categorizer_of, polarity_of
from .descent import Schedule, descend, encode_once
from .examples import as_example
from .polarity_lessons import teach_polarity
from .rehearsal import read_sentences, taught_examples
from .texts import is_from_results
from .verdicts import OF_CATEGORIES, OF_FINDING, OF_POLARITY, Attempt, Measure, Verdict, attempt, errors

_ENCODER, _SYNTAX, _TERMS = "absa_encoder", "absa_syntax", "absa_terms"
_FURTHER_ROUNDS = 2


class Trainer:
    """Gives a pipeline its new classes, and trains it from that state as often as it is asked to.

    The term finder learns by gradient descent, as does a classifier with new labels, or with the encoder.
    What the polarity and the categories miss after that becomes their precedents.
    """

    def __init__(
        self, nlp: Language, classes: Classes, attempts: Sequence[Attempt], schedule: Schedule
    ) -> None:
        self.nlp = nlp
        self.schedule = schedule
        self._polarity, self._categorizer = polarity_of(nlp), categorizer_of(nlp)
        own = self._polarity.labels if self._polarity else ()
        self._keeps_answers = set(own) <= set(classes.polarities)
        self._descending: set[str] = set()  # the components that do so whatever they miss
        if schedule.trains_encoder(attempts):
            self._descending = {_ENCODER, _SYNTAX, _TERMS, "absa_polarity"} & set(nlp.pipe_names)
            shared: Any = nlp.get_pipe(_ENCODER) if _ENCODER in nlp.pipe_names else None
            if shared is None or _SYNTAX not in shared.listening_components:
                self._descending.discard(_SYNTAX)  # its own encoder does not move, so it need not keep up
        if self._polarity and classes.polarities != own:
            self._descending.add(self._polarity.name)
        descends = self._descending or _texts_missing(attempts, OF_FINDING)
        self._rehearsed = taught_examples(nlp) if descends and self._keeps_answers else []
        if self._polarity and classes.polarities != own:
            relabel(self._polarity, classes.polarities, [as_example(each) for each in attempts])
        self._known_categories = len(self._categorizer.labels) if self._categorizer else 0
        if self._categorizer and classes.new_categories:
            add_categories(self._categorizer, classes.new_categories)
        for head in (each.model.get_ref("head") for each in (self._polarity, self._categorizer) if each):
            set_precedents(head, precedents_of(head))  # none must be stored too, for restoring to remove any
        self._start: dict[str, bytes] = {}  # of the components that training has changed

    @property
    def trains_classifier(self) -> bool:
        """Whether the polarity's own weights change, and with them the meaning of its scores."""
        return self._polarity is not None and self._polarity.name in self._descending

    def train(self, attempts: Sequence[Attempt]) -> list[Verdict]:
        """Returns the labels that the pipeline missed before, and still misses."""
        self._restore()
        fix_random_seed(self.schedule.seed)
        questions = {each.question for own in attempts for each in errors(own)}
        attempts = self._descend(attempts)
        if self._polarity and _texts_missing(attempts, OF_POLARITY):
            self._prepare_for_precedents(self._polarity, attempts)
            teach_polarity(self._polarity, attempts)
        if self._categorizer and _texts_missing(attempts, OF_CATEGORIES):
            others = list(self.nlp.pipe(read_sentences(self.nlp)))
            self._prepare_for_precedents(self._categorizer, attempts)
            teach_categories(self._categorizer, attempts, others, self._known_categories)
        again = attempt(self.nlp, [own.gold for own in attempts if errors(own)])
        return [each for own in again for each in errors(own) if each.question in questions]

    def _descend(self, attempts: Sequence[Attempt]) -> Sequence[Attempt]:
        """Returns the attempts of the trained pipeline."""
        # A label that the pipeline cannot learn may be noise, but a correction was made to be seen again.
        rounds = 1 + _FURTHER_ROUNDS * any(is_from_results(own.gold) for own in attempts)
        for number in range(rounds):
            stressed = _texts_missing(attempts, OF_FINDING)
            names = ({_TERMS} if stressed else set()) | (set() if number else self._descending)
            if not names:
                break
            self._remember(names)
            schedule = self.schedule.shortened() if number else self.schedule
            examples = [as_example(own, keeps_answers=self._keeps_answers) for own in attempts]
            descend(self.nlp, names, examples, stressed, self._rehearsed, schedule)
            attempts = attempt(self.nlp, [own.gold for own in attempts])
        return attempts

    def _prepare_for_precedents(self, pipe: Any, attempts: Iterable[Attempt]) -> None:
        self._remember([pipe.name])
        pipe.cfg["format"] = FORMAT
        encode_once(self.nlp, [own.found for own in attempts])

    def _remember(self, names: Collection[str]) -> None:
        pipes: list[tuple[str, Any]] = self.nlp.pipeline
        for name, pipe in pipes:
            if name in names and name not in self._start:
                self._start[name] = pipe.to_bytes(exclude=["vocab"])

    def _restore(self) -> None:
        while self._start:
            name, stored = self._start.popitem()
            self.nlp.get_pipe(name).from_bytes(stored, exclude=["vocab"])  # type: ignore[attr-defined]


def _texts_missing(attempts: Iterable[Attempt], measures: Collection[Measure]) -> set[str]:
    return {each.text for own in attempts for each in errors(own) if each.measure in measures}
