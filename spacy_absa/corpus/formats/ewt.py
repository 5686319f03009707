"""The English Web Treebank: a CoNLL-U file for each document, and lists that assign them to splits."""

from pathlib import Path, PurePosixPath

import conllu
from conllu.exceptions import ParseException

from ..files import CorpusError, list_files, read_lines, read_text, reading
from ..items import SyntaxItem
from ..splits import Split
from .detokenize import join_words

GENRES = ("answers", "reviews", "weblog")


def read_ewt(folder: Path, lists: Path) -> dict[str, Split[SyntaxItem]]:
    """Train has every genre. Dev and test have only reviews, the text that the parser is for."""
    splits: dict[str, Split[SyntaxItem]] = {name: Split() for name in ("train", "dev", "test")}
    split_names = {}
    for name in splits:
        for _, line in read_lines(lists / f"{name}.txt"):
            listed = PurePosixPath(line)
            # Only the dev list has the extension.
            split_names[listed.parts[0], listed.name.removesuffix(".conllu")] = name
    for genre in GENRES:
        for path in list_files(folder / genre, "*.conllu"):
            if (genre, path.stem) not in split_names:
                raise CorpusError(f"{path} is in none of the lists in {lists}")
            name, items = split_names[genre, path.stem], read_conllu(path)
            if name == "train" or genre == "reviews":
                splits[name].items += items
            else:
                splits[name].dropped["not a review"] += len(items)
    return splits


def read_conllu(path: Path) -> list[SyntaxItem]:
    items = []
    for number, block in enumerate(filter(str.strip, read_text(path).split("\n\n")), start=1):
        with reading(path, f"sentence {number}"):
            try:
                items += [_item(sentence) for sentence in conllu.parse(block)]
            except ParseException as error:
                raise ValueError(str(error)) from error
    return items


def _item(sentence: conllu.TokenList) -> SyntaxItem:
    tokens = [token for token in sentence if isinstance(token["id"], int)]
    if [token["id"] for token in tokens] != list(range(1, len(tokens) + 1)):
        raise ValueError("the words are not numbered from 1 without gaps")
    heads = [token["head"] for token in tokens]
    _check_tree(heads)
    words = [token["form"] for token in tokens]
    spaces = [_space_after(token) for token in tokens]
    for token in sentence:
        # A contraction has a row of its own, such as 2-3, which holds the spacing of its words.
        if isinstance(token["id"], tuple) and token["id"][1] == "-":
            first, _, last = token["id"]
            spaces[first - 1 : last] = [False] * (last - first) + [_space_after(token)]
    spaces[-1] = False
    return SyntaxItem(
        text=join_words(words, spaces),
        words=words,
        spaces=spaces,
        tags=[token["xpos"] or "" for token in tokens],
        heads=[head - 1 if head else i for i, head in enumerate(heads)],
        deps=[token["deprel"] if token["head"] else "ROOT" for token in tokens],
    )


def _space_after(token: conllu.Token) -> bool:
    return (token["misc"] or {}).get("SpaceAfter") != "No"


def _check_tree(heads: list[int]) -> None:
    reached = frontier = {0}
    while frontier:
        frontier = {word for word, head in enumerate(heads, start=1) if head in frontier}
        reached = reached | frontier
    if heads.count(0) != 1 or len(reached) <= len(heads):
        raise ValueError("the heads do not form a tree with one root")
