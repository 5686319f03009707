"""How people feel about one topic, which is given in the user's own words."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language

from ...categories.matching import SeedMatcher
from ...categories.seeds import GENERAL
from ...errors import AbsaError
from ...loading import DEFAULT_MODEL
from ...structure.scripts import ANY_LANGUAGE, find_word_edges
from ...structure.words import word_set
from ..job.frames import Reviews, analyze
from ..results.findings import MAX_LENGTH

if TYPE_CHECKING:
    import pandas as pd

MOST_WORDS = 20
_MOST_CHARACTERS = 200

_ABOUT = re.compile(r"(?:how|what)\b.*?\b(?:about|think of|make of) (.+)", re.IGNORECASE)
_HOW_IS = re.compile(r"(?:how|what)(?: (.+?))??(?: is| are| was| were|['’]s) (.+?)(?: like)?", re.IGNORECASE)
_VERDICTS = word_set("good bad great well")
_NO_TOPICS = word_set("it this that they them these those there")
_LAST_PARTICLE = r"(?:in|out|on|off|up|down)(?:$|[,;]| or | and )"  # "check in and out" is one name
_ALTERNATIVES = re.compile(rf"[,;，、；]| / | (?:or|and) (?!{_LAST_PARTICLE})", re.IGNORECASE)
_DETERMINER = re.compile(r"^(?:(?:and|or|the|an?|our|my) )+", re.IGNORECASE)
_WORD = re.compile(r"\w+")
_MARKS = " ?!.？！。\"'“”‘’"


def ask(
    reviews: Reviews,
    topic: str,
    text_column: str | None = None,
    *,
    model: Language | str | Path = DEFAULT_MODEL,
    min_score: float = 0.0,
    max_length: int = MAX_LENGTH,
    keep_index: bool = False,
    all_languages: bool = False,
) -> "pd.DataFrame":
    """The mentions of a topic, most relevant first, in the columns of `analyze`, whose arguments it takes.

    The table is empty if nobody raises the topic. A pipeline that is passed keeps its own categories.
    """
    from .pipelines import categorizer_of, pipeline_of  # these need torch

    seeds = topic_seeds(topic)
    nlp = pipeline_of(model)
    with categorizer_of(nlp).trying(seeds):
        table = analyze(
            reviews,
            text_column,
            model=nlp,
            min_score=min_score,
            max_length=max_length,
            keep_index=keep_index,
            all_languages=all_languages,
        )
    mentions = table[table["kind"].isin(["category"])]
    found = zip(mentions["mention"], mentions["relevance"], strict=True)
    if not is_raised(seeds, found, table["row"].nunique()):
        mentions = mentions.iloc[:0]
    mentions = mentions.sort_values("relevance", ascending=False, kind="stable")
    return mentions if keep_index else mentions.reset_index(drop=True)


def is_raised(seeds: dict[str, list[str]], mentions: Iterable[tuple[str, float]], reviews: int) -> bool:
    """Whether one of the mentions, each a text and its relevance, names the topic or is clearly about it.

    Among many clauses a few are somewhat like any topic, so the bar rises with the number of reviews.
    """
    clear = 1 - 2 / (2 + math.sqrt(reviews))
    names = SeedMatcher(
        [each for own in seeds.values() for seed in own for each in _readings(seed)], ANY_LANGUAGE
    )
    return any(relevance >= clear or any(map(names, _readings(text))) for text, relevance in mentions)


def _readings(text: str) -> list[list[str]]:
    """Its words in any script, with "Wi-Fi" as two and as one."""
    spaced = " ".join(text[start:end] for start, end in pairwise([0, *sorted(find_word_edges(text)), None]))
    return [_WORD.findall(spaced), _WORD.findall(spaced.replace("-", ""))]


def topic_seeds(topic: str) -> dict[str, list[str]]:
    """One category. "What about the wifi or the signal?" has the seeds "wifi" and "signal"."""
    if not isinstance(topic, str):
        raise TypeError(f'The topic must be text, such as "legroom", not {type(topic).__name__}.')
    words = topic.split()
    text = " ".join(words)
    if len(words) > MOST_WORDS or len(text) > _MOST_CHARACTERS:
        raise AbsaError(
            f"The topic is too long: {len(words):,} words of {len(text):,} characters, where the limits are "
            f'{MOST_WORDS} and {_MOST_CHARACTERS}. Name it in a word or a few, such as "battery life".'
        )
    subject = _subject_of(text.strip(_MARKS))
    parts = [_DETERMINER.sub("", each.strip(_MARKS)) for each in _ALTERNATIVES.split(subject)]
    seeds = [each for each in dict.fromkeys(parts) if each not in _NO_TOPICS and any(map(str.isalnum, each))]
    if not seeds:
        raise AbsaError('The topic is empty. Name it in a word or a few, such as "battery life".')
    name = ", ".join(seeds)
    if name.lower() == GENERAL:
        raise AbsaError(f'{name!r} stands for text about no topic. Ask about one, such as "price".')
    return {name: seeds}


def _subject_of(question: str) -> str:
    """What a question asks about. "How clean are the rooms" is about "clean rooms"."""
    if about := _ABOUT.fullmatch(question):
        return about[1]
    if not (match := _HOW_IS.fullmatch(question)):
        return question
    quality, thing = match.groups()
    if not quality or quality.lower() in _VERDICTS:
        return thing
    return quality if thing in _NO_TOPICS else f"{quality} {_DETERMINER.sub('', thing)}"
