"""Constituency trees in Penn Treebank brackets, as MASC and MCTB have them."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nltk import Tree

from ..files import CorpusError, read_text, reading
from ..items import SyntaxItem
from ..splits import Split
from .detokenize import guess_spaces, join_words

_ROOTS = ("", "TOP", "ROOT")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"``": '"', "''": '"', "`": "'", "\\/": "/", "\\*": "*"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_UNIT_ENDS = ("/", "/-", "-/")  # transcribers' marks in MASC's conversations


def read_brackets(path: Path) -> Split[SyntaxItem]:
    split: Split[SyntaxItem] = Split()
    for line, source in _tree_sources(path):
        with reading(path, f"tree at line {line}"):
            # NLTK would take a word's last backslash as escaping the bracket after it.
            item = _item(Tree.fromstring(source.replace(")", " )")), split.mended)
        if item.words:
            split.items.append(item)
        else:
            split.dropped["markup, no words"] += 1
    return split


def _tree_sources(path: Path) -> Iterator[tuple[int, str]]:
    """Each tree with its first line's number. A tree goes on until its brackets balance."""
    lines: list[str] = []
    depth = first = 0
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        if not lines:
            first = number
        lines.append(line)
        depth += line.count("(") - line.count(")")
        if depth <= 0:
            yield first, "\n".join(lines)
            lines, depth = [], 0
    if lines:
        raise CorpusError(f"{path}, tree at line {first}: a bracket is never closed")


def _item(tree: Tree, mended: Counter[str]) -> SyntaxItem:
    words: list[str] = []
    tags: list[str] = []

    def visit(node: Tree) -> list[tuple[int, int, str]]:
        label = node.label()
        if label in ("-NONE-", "CODE"):
            return []
        if any(isinstance(child, str) for child in node):
            if len(node) > 1:
                raise ValueError(f"a word under {label!r} has no tag of its own")
            if label == "SU" or (label == "." and node[0] in _UNIT_ENDS):
                mended["transcription marks removed"] += 1
            else:
                words.append(_ESCAPE.sub(lambda match: _ESCAPES[match[0]], node[0]))
                tags.append(label)
            return []
        start = len(words)
        below = [constituent for child in node for constituent in visit(child)]
        if label in _ROOTS or len(words) == start:
            return below
        return [(start, len(words), re.split(r"(?<=.)[-=|]", label)[0]), *below]

    constituents = visit(tree)
    spaces = guess_spaces(words, tags)
    text = join_words(words, spaces)
    return SyntaxItem(text=text, words=words, spaces=spaces, tags=tags, constituents=constituents)
