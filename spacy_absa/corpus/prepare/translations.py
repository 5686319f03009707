"""M-ABSA in its ten languages. A line is in training in all of them, or in none."""

from collections.abc import Mapping
from pathlib import Path

from ..formats.mabsa import read_mabsa
from ..items import AspectItem
from ..splits import SPLITS, Split, join

MABSA_LANGUAGES = ("en", "de", "es", "fr", "ja", "nl", "pt", "ru", "tr", "zh")
# Courses are a corpus of their own, so that they can measure an unseen domain.
_CORPORA = {"mabsa": ("food", "hotel", "laptop"), "mabsa_courses": ("coursera",)}

Translations = Mapping[str, Mapping[str, Split[AspectItem]]]  # by the corpus's name, and then by split


def has_translations(assets: Path) -> bool:
    """A folder may have only the English lines that other corpora must not train on."""
    return any(assets.glob("mabsa/*_train.txt"))


def read_translations(assets: Path) -> Translations:
    if not has_translations(assets):
        return {}
    return {
        f"{name}_{language}": {
            split: join(
                read_mabsa(assets / f"mabsa/{domain}_{language}_{split}.txt", language, f"{domain}_{split}")
                for domain in domains
            )
            for split in SPLITS
        }
        for name, domains in _CORPORA.items()
        for language in MABSA_LANGUAGES
    }


def follow_english(corpora: Translations) -> None:
    """Drop the translations of the English lines that were dropped as leaks."""
    for name, corpus in corpora.items():
        english = corpora[f"{name.rpartition('_')[0]}_en"]
        for split in ("train", "dev"):
            kept = {item.line for item in english[split].items}
            corpus[split].drop("translates a dev or test text", lambda item: item.line not in kept)  # noqa: B023
