"""The registered readers, which draw examples from several converted corpora."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry

from ..annotations import ASPECTS
from ..structure.sentences import bare_copy, split_sentences
from .splicing import as_passages, as_sentences, join_pairs
from .splits import text_key

Reader = Callable[[Language], list[Example]]
Augmenter = Callable[[Language, Example], Iterator[Example]]

_LONGEST_FRAGMENT = 3  # words


@registry.readers("spacy-absa.TrainingMix.v1")
def create_training_mix(
    root: Path,
    passes: dict[str, float],
    joined: dict[str, float] | None = None,
    fragments: dict[str, int] | None = None,
    aspects_only: bool = False,
    seed: int = 0,
    augmenter: Augmenter | None = None,
    taught: Path | None = None,
    passages: list[str] | None = None,
    with_dev: bool = False,
    taught_limit: int = 0,
) -> Reader:
    """Sentences from `root/NAME/train.spacy`, each corpus as many times as `passes` says.

    `joined` gives the share of a corpus's sentences that are joined in twos, afresh in each pass.
    `fragments` gives a number of short unlabelled phrases to take from `root/NAME/train.jsonl`: with them,
    the encoder's retention loss covers inputs as short as seed words.
    `aspects_only` leaves out the sentences that have no aspect.
    `augmenter` sees each sentence afresh in each pass, before any joining.
    `taught` is a DocBin that `spacy absa teach` wrote, whose sentences are added once, as they are.
    `taught_limit` takes at most so many of its passages, or all if it is 0.
    `passages` names the corpora whose sentences stay with their neighbours, and are not augmented or joined.
    `with_dev` adds each corpus's dev set, for a run that chooses nothing on it.
    """
    for setting, names in (("joined", joined), ("passages", passages)):
        if unknown := set(names or ()) - set(passes):
            raise ValueError(f"{setting} names {', '.join(sorted(unknown))}, which passes does not list.")
    splits = ("train", "dev") if with_dev else ("train",)

    def mix(nlp: Language) -> Iterator[Example]:
        rng = random.Random(seed)
        for name, count in passes.items():
            is_whole = name in (passages or ())
            paths = (Path(root) / name / f"{split}.spacy" for split in splits)
            cut = as_passages if is_whole else as_sentences
            docs = [doc for path in paths for doc in read_sentences(nlp, path, aspects_only, cut)]
            examples = {doc: on_gold_tokens(doc) for doc in docs}
            while count > 0:
                drawn = rng.sample(docs, round(min(count, 1) * len(docs)))
                if augmenter and not is_whole:
                    drawn = [each.reference for doc in drawn for each in augmenter(nlp, examples[doc])]
                for doc in join_pairs(drawn, 0 if is_whole else (joined or {}).get(name, 0), rng):
                    yield examples[doc] if doc in examples else on_gold_tokens(doc)
                count -= 1
        for name, number in (fragments or {}).items():
            yield from _read_fragments(nlp, Path(root) / name / "train.jsonl", number, rng)
        if taught is not None:
            if not Path(taught).is_file():
                raise FileNotFoundError(f"There is no file at {taught}. Run `spacy absa teach` first.")
            yield from map(on_gold_tokens, _evenly(read_docs(nlp, Path(taught)), taught_limit))

    return read_once(mix)


def read_once(read: Callable[[Language], Iterable[Example]]) -> Reader:
    """spaCy asks for the examples once for each component, and again to train."""
    known = cache(lambda nlp: list(read(nlp)))
    return lambda nlp: list(known(nlp))


@registry.readers("spacy-absa.Together.v1")
def create_together(*readers: Reader) -> Reader:
    """The examples of several readers."""
    return lambda nlp: [example for read in readers for example in read(nlp)]


@registry.readers("spacy-absa.Parsed.v1")
def create_parsed(corpus: Reader, before: str = "absa_terms") -> Reader:
    """The examples of `corpus`, parsed once by the components that come before the one named `before`.

    That suits parsers which are not being trained. As `annotating_components`, they would run in each epoch.
    """

    def reader(nlp: Language) -> list[Example]:
        if before not in nlp.component_names:
            raise ValueError(f"before is {before!r}, and must be one of: {', '.join(nlp.component_names)}.")
        examples = list(corpus(nlp))
        later = nlp.component_names[nlp.component_names.index(before) :]
        docs = nlp.pipe((example.predicted.copy() for example in examples), disable=later)
        return [Example(doc, example.reference) for doc, example in zip(docs, examples, strict=True)]

    return reader


@registry.readers("spacy-absa.RawMix.v1")
def create_raw_mix(root: Path, limits: dict[str, int], split: str = "dev", find_terms: bool = True) -> Reader:
    """Untokenised texts from `root/NAME/SPLIT.spacy`: at most `limits[NAME]` of each, or all if that is 0.

    Without `find_terms`, only the gold aspects are labelled, which halves the cost of scoring.
    """

    def reader(nlp: Language) -> list[Example]:
        examples = []
        for name, limit in limits.items():
            docs = _evenly(read_docs(nlp, Path(root) / name / f"{split}.spacy"), limit)
            examples += [Example(nlp.make_doc(doc.text), doc) for doc in docs]
        for example in () if find_terms else examples:
            example.predicted.spans[ASPECTS] = []
        return examples

    return reader


@registry.readers("spacy-absa.Reviews.v1")
def create_reviews(root: Path, limits: dict[str, int]) -> Reader:
    """Unlabelled texts from `root/NAME/train.jsonl`: at most `limits[NAME]` of each, or all if that is 0."""

    def reader(nlp: Language) -> list[Example]:
        files = {name: _existing(Path(root) / name / "train.jsonl") for name in limits}
        records = (
            each for name in files for each in _evenly(list(srsly.read_jsonl(files[name])), limits[name])
        )
        return [Example(doc, doc) for doc in (nlp.make_doc(record["text"]) for record in records)]

    return reader


def held_out_keys(nlp: Language, root: Path) -> set[str]:
    """The `text_key` of every dev and test text under `root`, and of each of its sentences."""
    paths = [*root.glob("*/dev.spacy"), *root.glob("*/test.spacy")]
    docs = (doc for path in paths for doc in read_docs(nlp, path))
    return {
        text_key(text)
        for doc in docs
        for text in (doc.text, *("".join(s.words) for s in split_sentences(doc)))
    }


def _evenly(items: list, limit: int) -> list:
    return [items[index * len(items) // limit] for index in range(limit)] if 0 < limit < len(items) else items


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise FileNotFoundError(f"There is no corpus at {path}. Run `spacy project run convert` first.")
    return path


def read_docs(nlp: Language, path: Path) -> list[Doc]:
    return list(DocBin().from_disk(_existing(path)).get_docs(nlp.vocab))


def read_sentences(
    nlp: Language, path: Path, aspects_only: bool, cut: Callable[[Doc], Iterable[Doc]] = as_sentences
) -> Iterator[Doc]:
    for doc in read_docs(nlp, path):
        for part in cut(doc) if ASPECTS in doc.spans else [doc]:
            if not aspects_only or part.spans.get(ASPECTS):
                yield part


def on_gold_tokens(reference: Doc) -> Example:
    """With equal tokens and sentences on both sides, one encoder pass serves every stage."""
    return Example(bare_copy(reference), reference)


def _read_fragments(nlp: Language, path: Path, count: int, rng: random.Random) -> Iterator[Example]:
    texts = [words for record in srsly.read_jsonl(_existing(path)) if (words := record["text"].split())]
    seen = set()
    for words in rng.choices(texts, k=count) if texts else ():
        start = rng.randrange(len(words))
        fragment = " ".join(words[start : start + rng.randint(1, _LONGEST_FRAGMENT)])
        if fragment not in seen:
            seen.add(fragment)
            yield on_gold_tokens(nlp.make_doc(fragment))
