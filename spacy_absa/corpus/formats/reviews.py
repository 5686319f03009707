"""Unlabelled reviews: Amazon's, one to a line, and SubjQA's, in CSV."""

import csv
import io
from pathlib import Path

from ..files import CorpusError, read_lines, read_text, reading
from ..items import Item
from ..splits import Split
from .detokenize import guess_spaces, join_words


def read_amazon(path: Path) -> Split[Item]:
    split: Split[Item] = Split()
    for number, line in read_lines(path):
        _, separator, tokenized = line.partition("####")
        if not separator:
            raise CorpusError(f"{path}, line {number}: expected stars #### text")
        words = tokenized.split()
        split.items.append(Item(text=join_words(words, guess_spaces(words))))
    split.drop("no text", lambda item: not item.text)
    return split


def read_subjqa(path: Path) -> Split[Item]:
    split: Split[Item] = Split()
    rows = csv.DictReader(io.StringIO(read_text(path)), strict=True)
    try:
        for row in rows:
            with reading(path, f"line {rows.line_num}"):
                if None in row or None in row.values():
                    raise ValueError("the row does not have the header's columns")
                split.items.append(Item(text=row["review"].removesuffix("ANSWERNOTFOUND").strip()))
    except csv.Error as error:
        raise CorpusError(f"{path}, after line {rows.line_num}: {error}") from error
    split.drop("no text", lambda item: not item.text)
    return split
