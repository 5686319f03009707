"""Further training of a pipeline's terms and polarity."""

import random
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from thinc.api import Adam, fix_random_seed, warmup_linear
from tqdm import tqdm

from ..annotations import ASPECTS, CONFLICT, CONSTITUENTS
from ..corpus.splits import text_key
from ..polarity.calibration import calibrate
from ..polarity.component import PolarityClassifier
from ..polarity.relabelling import relabel
from ..structure.parses import read_brackets, write_constituents
from ..structure.sentences import split_sentences

SCORES = ("aspect_acc", "aspect_macro_f", "term_f", "joint_f")

_TRAINED = ("absa_encoder", "absa_syntax", "absa_terms", "absa_polarity")
_BATCH_WORDS = 300
_WARMUP_SHARE = 0.1

Scores = dict[str, float | None]


class Comparison(NamedTuple):
    before: Scores
    after: Scores


def hold_out(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Docs to train on and Docs to score. Texts that differ only in case and punctuation stay together."""
    if not 0 < share < 1:
        raise ValueError(f"The held-out share is {share}, and must be between 0 and 1, such as 0.2.")
    keys = sorted({text_key(doc.text) for doc in docs if doc.spans[ASPECTS]})
    if len(keys) < 2:
        raise ValueError("It takes at least two different texts with labelled terms, to hold one out.")
    chosen = set(random.Random(seed).sample(keys, min(max(round(share * len(keys)), 1), len(keys) - 1)))
    held = [text_key(doc.text) in chosen for doc in docs]
    pairs = list(zip(docs, held, strict=True))
    return [doc for doc, out in pairs if not out], [doc for doc, out in pairs if out]


def finetune(
    nlp: Language,
    train: Sequence[Doc],
    held_out: Sequence[Doc],
    *,
    epochs: int = 8,
    learn_rate: float = 5e-4,
    seed: int = 0,
    progress: bool = False,
) -> Comparison:
    """Train `nlp` in place. Its labels become those of the Docs' aspects."""
    polarity = nlp.get_pipe("absa_polarity") if "absa_polarity" in nlp.pipe_names else None
    if not isinstance(polarity, PolarityClassifier):
        raise ValueError(f"The pipeline needs absa_polarity, and has {nlp.pipe_names}.")
    labels = {span.label_ for doc in (*train, *held_out) for span in doc.spans[ASPECTS]} - {CONFLICT}
    if len(labels) < 2:
        raise ValueError(f"It takes at least two labels to tell apart, and the data has {sorted(labels)}.")
    if epochs < 1 or not learn_rate > 0:
        raise ValueError(f"epochs and learn_rate must be above 0, and are {epochs} and {learn_rate}.")
    fix_random_seed(seed)
    examples = _parsed_examples(nlp, train)
    before = _score(nlp, held_out)
    if labels != set(polarity.labels):
        relabel(polarity, sorted(labels), examples)
    _train(nlp, examples, epochs, learn_rate, progress)
    calibrate(polarity, _parsed_examples(nlp, held_out))
    nlp.meta.pop("performance", None)
    return Comparison(before, _score(nlp, held_out))


def _score(nlp: Language, docs: Iterable[Doc]) -> Scores:
    scores = nlp.evaluate([Example(nlp.make_doc(doc.text), doc) for doc in docs])
    return {key: scores.get(key) for key in SCORES}


def _parsed_examples(nlp: Language, docs: Sequence[Doc]) -> list[Example]:
    """The pipeline's own trees become gold too, so that its parser keeps up with the changing encoder."""
    bare = (Doc(nlp.vocab, [t.text for t in doc], [bool(t.whitespace_) for t in doc]) for doc in docs)
    later = nlp.pipe_names[nlp.pipe_names.index("absa_polarity") :]
    examples = []
    for parsed, doc in zip(nlp.pipe(bare, disable=["absa_terms", *later]), docs, strict=True):
        reference = doc.copy()
        if parsed.has_annotation("DEP"):
            columns: Any = parsed.to_array(["HEAD", "DEP"])
            reference.from_array(["HEAD", "DEP"], columns)
        if CONSTITUENTS in parsed.spans:
            brackets = read_brackets(parsed, split_sentences(parsed))
            write_constituents(reference, split_sentences(reference), brackets)
        examples.append(Example(parsed, reference))
    return examples


def _train(nlp: Language, examples: list[Example], epochs: int, learn_rate: float, progress: bool) -> None:
    orders = (random.sample(examples, len(examples)) for _ in range(epochs))
    batches = [batch for order in orders for batch in minibatch_by_words(order, _BATCH_WORDS)]
    rates: Any = warmup_linear(learn_rate, max(1, round(_WARMUP_SHARE * len(batches))), len(batches))
    optimizer = Adam(rates, L2=0.01)
    frozen = [name for name in nlp.pipe_names if name not in _TRAINED]
    for batch in tqdm(batches, desc="Training", unit="batch", disable=not progress):
        nlp.update(batch, sgd=optimizer, exclude=frozen)
        optimizer.step_schedules()
