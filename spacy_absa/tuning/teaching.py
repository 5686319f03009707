"""One pipeline's probabilities for unlabelled sentences, from which another can learn."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from .. import annotations as keys
from ..annotations import ASPECTS, Convention, TeacherScores, gold_convention, set_group
from ..corpus.splicing import as_passages
from ..corpus.splits import text_key
from ..layers.blocks import IGNORED
from ..layers.stage import regroup
from ..polarity.component import Reading
from ..polarity.network import Logits
from ..structure.sentences import MAX_WORDS, Sentence, bare_copy, split_sentences
from ..terms.model import TermItem
from ..terms.network import OUTSIDE, TAGS

_STAGES = ("absa_syntax", "absa_terms", "absa_polarity")
_SHARES = ("mams_share", "tree_share")
_BATCH = 256
# A doubtful term is a good example of polarity. The student learns the doubt from the term probabilities.
_THRESHOLD = 0.3


def new_sentences(docs: Iterable[Doc], held_out: Collection[str]) -> Iterator[Doc]:
    """Each sentence once, with only its words and its corpus's convention. `held_out` has `text_key`s."""
    seen = set(held_out)
    for doc in docs:
        for sentence in split_sentences(doc):
            words = sentence.spaced_words
            if (key := text_key("".join(words))) not in seen:
                seen.add(key)
                spaces = [*(word.startswith(" ") for word in words[1:]), False]
                bare = Doc(doc.vocab, sentence.words, spaces, sent_starts=[True, *[False] * (len(words) - 1)])
                set_group(bare, ASPECTS, [], predicted=True, convention=gold_convention(doc))
                yield bare


def new_passages(docs: Iterable[Doc], held_out: Collection[str], longest: int = MAX_WORDS) -> Iterator[Doc]:
    """As `new_sentences`, but a sentence stays with the neighbours that it is read with.

    A passage is left out if one of its sentences has more than `longest` words.
    """
    seen = set()
    for doc in docs:
        for passage in as_passages(bare_copy(doc)):
            sentences = split_sentences(passage)
            if any(len(sentence) > longest for sentence in sentences):
                continue
            own = tuple(text_key("".join(sentence.words)) for sentence in sentences)
            if any(own) and own not in seen and not any(key in held_out for key in own):
                seen.add(own)
                set_group(passage, ASPECTS, [], predicted=True, convention=gold_convention(doc))
                yield passage


def check_teaching(teacher: Language, settings: Mapping[str, Any]) -> None:
    """Refuse what `teach` would, so that nobody waits for the texts to be read first."""
    if missing := [name for name in _STAGES if name not in teacher.pipe_names]:
        raise ValueError(f"The teacher needs {', '.join(missing)}, and has {teacher.pipe_names}.")
    if settings.keys() - {"seed", "longest"} != set(_SHARES):
        raise ValueError(
            f"[teaching] has {list(settings)}. It needs {' and '.join(_SHARES)}, "
            "and may have a seed and longest."
        )
    if not (isinstance(longest := settings.get("longest", MAX_WORDS), int) and longest > 0):
        raise ValueError(f"longest is {longest!r}, and must be a number of words.")
    for name in _SHARES:
        if not (isinstance(settings[name], Real) and 0 <= settings[name] <= 1):
            raise ValueError(f"{name} is {settings[name]!r}, and must be from 0 to 1.")


def teach(
    teacher: Language, sentences: Sequence[Doc], *, mams_share: float, tree_share: float, seed: int = 0
) -> Iterator[Doc]:
    """Label the Docs of `new_sentences` or `new_passages`, which come back in another order.

    MAMS's own sentences and `mams_share` of the others are labelled in its convention. Only `tree_share` of
    the Docs keep their trees, because learning those takes much of a training step.
    """
    check_teaching(teacher, {"mams_share": mams_share, "tree_share": tree_share, "seed": seed})
    rng = random.Random(seed)
    groups: dict[Convention, list[Doc]] = {"semeval": [], "mams": []}
    for doc in sentences:
        is_mams = gold_convention(doc) == "mams" or rng.random() < mams_share
        groups["mams" if is_mams else "semeval"].append(doc)
    terms: Any = teacher.get_pipe("absa_terms")
    polarity: Any = teacher.get_pipe("absa_polarity")
    settings = terms.threshold, polarity.convention
    try:
        for convention, docs in groups.items():
            terms.threshold, polarity.convention = _THRESHOLD, convention
            for batch in minibatch(sorted(docs, key=len), _BATCH):  # the encoder reads like lengths together
                for doc in _label(teacher, batch):
                    yield doc if rng.random() < tree_share else _without_trees(doc)
    finally:
        terms.threshold, polarity.convention = settings


def _label(teacher: Language, sentences: Sequence[Doc]) -> Iterator[Doc]:
    terms: Any = teacher.get_pipe("absa_terms")
    polarity: Any = teacher.get_pipe("absa_polarity")
    later = teacher.pipe_names[teacher.pipe_names.index("absa_polarity") :]
    docs = list(teacher.pipe((doc.copy() for doc in sentences), disable=later, batch_size=len(sentences)))
    split = [split_sentences(doc) for doc in docs]
    term_scores = regroup(terms.model.predict([TermItem(each) for own in split for each in own]), split)
    predictions = polarity.predict(docs)
    polarity.set_annotations(docs, predictions)
    for doc, own, tags, (reading, logits) in zip(docs, split, term_scores, predictions, strict=True):
        aspects = list(doc.spans[ASPECTS])
        opinions = _opinions_by_token(doc, reading, logits)
        if not polarity.model.attrs["finds_opinions"]:
            opinions.fill(IGNORED)  # unknown, where zeros would teach that no word is an opinion
        scores = TeacherScores(
            terms=_tags_by_token(doc, own, tags),
            polarity={aspect.id_: aspect._.polarity_scores for aspect in aspects},
            opinions={each.id_: row for each, row in zip(aspects, opinions, strict=True)},
        )
        keys.set_teacher_scores(doc, scores)
        set_group(doc, ASPECTS, aspects, convention=polarity.convention, coverage="all")
        del doc.spans[keys.SCORES]
        if (clauses := doc.spans.pop(keys.CLAUSES, None)) is not None:
            set_group(doc, keys.IMPLICIT, clauses)  # from these the student's own clauses get their labels
        yield doc


def _tags_by_token(doc: Doc, sentences: Sequence[Sentence], tags: Sequence[np.ndarray]) -> np.ndarray:
    table = np.zeros((len(doc), len(TAGS)), dtype=np.float16)
    table[:, OUTSIDE] = 1
    for sentence, own in zip(sentences, tags, strict=True):
        table[sentence.tokens] = own
    return table


def _opinions_by_token(doc: Doc, reading: Reading, logits: Mapping[int, Logits]) -> np.ndarray:
    table = np.zeros((len(reading.places), len(doc)), dtype=np.float16)
    for row, (index, words) in zip(table, reading.places, strict=True):
        item = reading.items[index]
        row[item.sentence.tokens] = _sigmoid(logits[index].opinions[item.aspects.index(words)])
    return table


def _without_trees(doc: Doc) -> Doc:
    bare = bare_copy(doc)
    for name, group in doc.spans.items():
        if name != keys.CONSTITUENTS:
            bare.spans[name] = group.copy(doc=bare)
    return bare


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)  # cannot overflow
