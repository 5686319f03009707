"""From the assets to the files that training reads."""

from pathlib import Path

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import DocBin

from ...structure.tokenizer import use_review_tokenizer
from ..docs import make_doc
from ..items import Item
from ..splits import Corpus, Split
from .catalog import Entry, read_corpora
from .checksums import verify_assets


def convert(
    assets: Path, output: Path, *, limit: int | None = None, verify: bool = True, feedback: Path | None = None
) -> dict[str, Corpus]:
    """Write `output/NAME/SPLIT.spacy` for every corpus, and return the splits with their counts.

    Our own corpus is read from the folder `feedback`, or else from `assets/feedback` if that exists.
    """
    if verify:
        verify_assets(assets)
    entries = read_corpora(assets, feedback)
    pipelines = {language: spacy.blank(language) for language in {each.language for each in entries.values()}}
    use_review_tokenizer(pipelines["xx"])
    for name, entry in entries.items():
        if limit is not None:
            for split in entry.splits.values():
                _thin(split, limit)
        _write(entry, output / name, pipelines[entry.language])
    return {name: entry.splits for name, entry in entries.items()}


def _thin(split: Split[Item], limit: int) -> None:
    """Keep evenly spaced items, since the first ones tend to come from one document."""
    count = len(split.items)
    if count > limit:
        split.items = [split.items[i * count // limit] for i in range(limit)]
        split.dropped["over the limit"] += count - limit


def _write(entry: Entry, folder: Path, nlp: Language) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, split in entry.splits.items():
        if entry.labelled:
            DocBin(docs=(make_doc(nlp, item) for item in split.items)).to_disk(folder / f"{name}.spacy")
        else:
            srsly.write_jsonl(folder / f"{name}.jsonl", ({"text": item.text} for item in split.items))
    if entry.seeds is not None:
        srsly.write_json(folder / "seeds.json", entry.seeds)
