"""The labelled corpora on which categories are scored."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.util import load_config

from spacy_absa.categories.seeds import Seeds, read_seeds
from spacy_absa.corpus.prepare.catalog import LANGUAGES, OPOSUM_DOMAINS

CONFIGS = Path(__file__).parents[2] / "configs"


@dataclass(frozen=True)
class Task:
    name: str
    folder: Path
    lang: str
    general: str
    config: Path

    @property
    def seeds(self) -> Seeds:
        return read_seeds(self.folder / "seeds.json")

    @property
    def overrides(self) -> dict[str, Any]:
        return {"paths.corpus": str(self.folder), "nlp.lang": self.lang}

    @property
    def encoder(self) -> str:
        return load_config(self.config)["paths"]["encoder"]

    @property
    def unlabelled_split(self) -> str:
        """OpoSum's own training reviews are not among the assets."""
        return "train" if (self.folder / "train.spacy").exists() else "dev"

    def examples(self, nlp: Language, split: str) -> list[Example]:
        """As `spacy evaluate` reads them."""
        return list(Corpus(self.folder / f"{split}.spacy")(nlp))


def oposum(corpus: Path) -> list[Task]:
    config = CONFIGS / "hdae.cfg"
    return [Task(name, _folder(corpus, f"oposum_{name}"), "en", "None", config) for name in OPOSUM_DOMAINS]


def semeval(corpus: Path) -> list[Task]:
    config = CONFIGS / "hdae_multilingual.cfg"
    return [
        Task(lang, _folder(corpus, f"semeval16_{lang}"), lang, "RESTAURANT#GENERAL", config)
        for lang in LANGUAGES
    ]


def _folder(corpus: Path, name: str) -> Path:
    if not (corpus / name).is_dir():
        sys.exit(f"There is no corpus at {corpus / name}. Run `spacy project run convert` first.")
    return corpus / name
