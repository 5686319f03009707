"""Dev scores that do not flatter the seed count.

The published seeds were derived from the dev labels. So settings are chosen with seeds that are derived in
the same way from other texts than the ones that are scored.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import simplemma
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_absa.categories.seeds import Seeds

from .tasks import Task

_FOLDS = 3
_SEEDS = 30


def held_out(nlp: Language, task: Task) -> Iterator[tuple[Seeds, list[Example]]]:
    """Parts of the dev set, each with seeds from the training set or, without one, from the other parts."""
    dev = task.examples(nlp, "dev")
    if task.unlabelled_split == "train":
        yield derive_seeds([each.reference for each in task.examples(nlp, "train")], task), dev
        return
    for fold in range(_FOLDS):
        start, end = (len(dev) * edge // _FOLDS for edge in (fold, fold + 1))
        yield derive_seeds([each.reference for each in dev[:start] + dev[end:]], task), dev[start:end]


def derive_seeds(docs: Sequence[Doc], task: Task) -> Seeds:
    """Each category's lemmas with the highest t_c log(t_c / t), where t is a share of the tf-idf mass."""
    bags = [
        [
            simplemma.lemmatize(each.lower_, task.lang).lower()
            for each in doc
            if each.is_alpha and not each.is_stop
        ]
        for doc in docs
    ]
    frequencies = Counter(word for bag in bags for word in set(bag))

    def shares(chosen: Sequence[list[str]]) -> dict[str, float]:
        counts = Counter(word for bag in chosen for word in bag)
        masses = {word: n * (1 + math.log(len(bags) / frequencies[word])) for word, n in counts.items()}
        total = sum(masses.values())
        return {word: mass / total for word, mass in masses.items()}

    overall, seeds = shares(bags), {}
    for name in docs[0].cats:
        own = shares([bag for bag, doc in zip(bags, docs, strict=True) if doc.cats[name]])
        scores = {word: share * math.log(share / overall[word]) for word, share in own.items()}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        best = {word: scores[word] for word in ranked[:_SEEDS] if scores[word] > 0}
        seeds[name] = best or {name.lower(): 1.0}
    return seeds
