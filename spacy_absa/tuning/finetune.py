"""From a file of labels or corrected results to a saved pipeline that has learnt them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..analysis.recipe import Recipe
from ..corpus.splits import text_key
from ..errors import AbsaError
from ..polarity.calibration import calibrate
from ..saving import check_pipeline_target, name_after, save_pipeline
from .classes import Classes, categorizer_of, choose_classes, match_names, polarity_of
from .descent import Schedule
from .edits import choose_reviews, spread_corrections
from .evaluate import LabelFile, Tell, attempt_file
from .examples import as_example
from .rates import Change, compare
from .spelling import POLARITY, count_names
from .texts import is_from_results, labelled_spans
from .training import Trainer
from .verdicts import Attempt, Measure, Verdict, attempt, errors, judge_all

SCORES = ("aspect_acc", "aspect_macro_f", "term_f", "joint_f")

Scores = dict[str, float | None]


class Comparison(NamedTuple):
    before: Scores
    after: Scores


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """What `spacy absa finetune` is asked to do."""

    labels: LabelFile
    output: Path
    recipe: Recipe = field(default_factory=Recipe)
    schedule: Schedule = field(default_factory=Schedule)
    held_out: float = 0.2
    replace_labels: bool = False
    name: str | None = None
    overwrite: bool = False


class Outcome(NamedTuple):
    held_out: int  # texts
    changes: dict[Measure, Change]  # on those, of a trial that did not see them
    missed_before: int  # of all the labels
    still_missed: list[Verdict]


def tune(job: Tuning, tell: Tell) -> Outcome:
    """Score a trial on held-out texts, and then learn from them all, so that no correction is left out."""
    if not 0 <= job.held_out < 1:
        raise AbsaError(f"The held-out share is {job.held_out}, and must be from 0 to below 1, such as 0.2.")
    check_pipeline_target(job.output, overwrite=job.overwrite, inputs=[job.labels.path])
    name = name_after(job.name or job.output, "" if job.name else "tuned")
    nlp = job.recipe.load()
    strings = list(nlp.vocab.strings)
    attempts = attempt_file(nlp, job.labels, tell, progress=job.schedule.progress)
    classes = choose_classes(nlp, [own.gold for own in attempts], replace=job.replace_labels)
    for message in _class_changes(nlp, classes, attempts):
        tell(message)
    attempts = _settle(attempts, job.schedule.seed)
    if any(is_from_results(own.gold) for own in attempts):
        corrected = sum(bool(errors(own)) for own in attempts)
        tell(f"Learning from {len(attempts):,} reviews, {corrected:,} of them with corrections.")
        tell("A line that you left counts as right. If you did not read them all, that favours `before`.")
    missed = sum(len(errors(own)) for own in attempts)
    train, held = _split(attempts, job.held_out if missed else 0, job.schedule.seed)
    trainer = Trainer(nlp, classes, attempts, job.schedule)
    changes, polarity = {}, polarity_of(nlp)
    if held:
        trainer.train(train)
        _calibrate(trainer, held)
        changes = compare(judge_all(held), judge_all(attempt(nlp, [own.gold for own in held])))
    temperature = polarity and polarity.cfg["temperature"]
    still_missed = trainer.train(attempts)
    if polarity:
        polarity.cfg["temperature"] = temperature
    nlp.meta.pop("performance", None)
    save_pipeline(nlp, job.output, strings=strings, name=name)
    return Outcome(len(held), changes, missed, still_missed)


def finetune(
    nlp: Language,
    train: Sequence[Doc],
    held_out: Sequence[Doc],
    *,
    epochs: int = 8,
    learn_rate: float = 5e-4,
    seed: int = 0,
    progress: bool = False,
    train_encoder: bool | None = None,
    replace_labels: bool = False,
) -> Comparison:
    """Train `nlp` in place on `train`, and score it on `held_out`."""
    schedule = Schedule(
        epochs=epochs, learn_rate=learn_rate, seed=seed, progress=progress, train_encoder=train_encoder
    )
    train, held_out = ([doc.copy() for doc in docs] for docs in (train, held_out))
    match_names(nlp, [*train, *held_out], exact=True)
    classes = choose_classes(nlp, [*train, *held_out], replace=replace_labels)
    before, held = _score(nlp, held_out), attempt(nlp, held_out)
    attempts = _settle(attempt(nlp, train), seed)
    trainer = Trainer(nlp, classes, attempts, schedule)
    trainer.train(attempts)
    _calibrate(trainer, held)
    nlp.meta.pop("performance", None)
    return Comparison(before, _score(nlp, held_out))


def hold_out(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Docs to train on and Docs to score. Texts that differ only in case and punctuation stay together."""
    if not 0 < share < 1:
        raise AbsaError(f"The held-out share is {share}, and must be between 0 and 1, such as 0.2.")
    keys = _labelled_keys(docs)
    if len(keys) < 2:
        raise AbsaError("It takes at least two different texts with labelled terms, to hold one out.")
    chosen = set(random.Random(seed).sample(keys, min(max(round(share * len(keys)), 1), len(keys) - 1)))
    held = [text_key(doc.text) in chosen for doc in docs]
    pairs = list(zip(docs, held, strict=True))
    return [doc for doc, out in pairs if not out], [doc for doc, out in pairs if out]


def _labelled_keys(docs: Iterable[Doc]) -> list[str]:
    return sorted({text_key(doc.text) for doc in docs if list(labelled_spans(doc))})


def _split(attempts: Sequence[Attempt], share: float, seed: int) -> tuple[list[Attempt], list[Attempt]]:
    by_doc = {own.gold: own for own in attempts}
    if not share or len(_labelled_keys(by_doc)) < 2:
        return list(attempts), []
    train, held = hold_out(list(by_doc), share, seed)
    return [by_doc[doc] for doc in train], [by_doc[doc] for doc in held]


def _settle(attempts: Sequence[Attempt], seed: int) -> list[Attempt]:
    for own in attempts:
        spread_corrections(own)
    return choose_reviews(attempts, seed)


def _calibrate(trainer: Trainer, held: Sequence[Attempt]) -> None:
    if (polarity := polarity_of(trainer.nlp)) and trainer.trains_classifier:
        calibrate(polarity, map(as_example, held))


def _class_changes(nlp: Language, classes: Classes, attempts: Sequence[Attempt]) -> Iterator[str]:
    polarity, categorizer = polarity_of(nlp), categorizer_of(nlp)
    own, given = polarity.labels if polarity else (), count_names((each.gold for each in attempts), POLARITY)
    if lost := [name for name in own if name not in classes.polarities]:
        yield f"The labels become {', '.join(classes.polarities)}. These are removed: {', '.join(lost)}."
    elif new := [name for name in classes.polarities if name not in own]:
        yield f"New labels: {', '.join(new)}."
    if given and (kept := [name for name in classes.polarities if name not in given]):
        yield f"Not in the file, and kept: {', '.join(kept)}. --replace-labels would remove that."
    if categorizer and classes.new_categories:
        yield f"New categories: {', '.join(classes.new_categories)}. Kept: {', '.join(categorizer.labels)}."
        if len(classes.new_categories) > 1 and any(is_from_results(each.gold) for each in attempts):
            yield "If `analyze` wrote this file with --seeds or --model, give the same here."


def _score(nlp: Language, docs: Iterable[Doc]) -> Scores:
    scores = nlp.evaluate([Example(nlp.make_doc(doc.text), doc) for doc in docs])
    return {key: scores.get(key) for key in SCORES}
