"""The corpora of many domains: MEMD, OATS and our own feedback. An assets folder may lack any of them."""

from pathlib import Path

from ..files import list_files
from ..formats.feedback import read_feedback
from ..formats.mabsa import read_mabsa_texts
from ..formats.memd import read_memd
from ..formats.oats import read_oats
from ..splits import SPLITS, Corpus, fixed_share, join

MEMD_DOMAINS = ("clothing", "hotel", "laptop", "restaurant")
OATS_DOMAINS = ("courses", "food", "hotels")
MABSA_DOMAINS = ("coursera", "food", "hotel", "laptop")
# Whole domains are held out, so that the scores are those of a user's new domain.
FEEDBACK_SPLITS = {
    **dict.fromkeys(("couriers", "gyms", "photo_editors"), "dev"),
    **dict.fromkeys(("insurers", "mattresses", "messaging_apps", "universities"), "test"),
}


def read_domain_corpora(assets: Path, feedback: Path | None) -> dict[str, Corpus]:
    corpora: dict[str, Corpus] = {}
    for domain in MEMD_DOMAINS if (assets / "memd").is_dir() else ():
        corpora[f"memd_{domain}"] = {
            each: read_memd(assets / f"memd/{domain}_{each}.json") for each in SPLITS
        }
    for domain in OATS_DOMAINS if (assets / "oats").is_dir() else ():
        corpora[f"oats_{domain}"] = _oats(assets / f"oats/{domain}.xml")
    if feedback is not None or (assets / "feedback").is_dir():
        corpora["feedback"] = _feedback(feedback or assets / "feedback", "en")
    return corpora


def read_foreign_feedback(feedback: Path) -> dict[str, Corpus]:
    """A corpus for each folder in `languages`, with those of the splits that it has a domain of."""
    folders = sorted(path for path in feedback.glob("languages/*") if path.is_dir())
    return {
        f"feedback_{folder.name}": {
            name: split for name, split in _feedback(folder, folder.name).items() if split.items
        }
        for folder in folders
    }


def read_mabsa_held_out(assets: Path) -> list[Corpus]:
    """M-ABSA's dev and test lines, which are not to be trained on where OATS and MEMD have them."""
    return [
        {split: read_mabsa_texts(assets / f"mabsa/{domain}_en_{split}.txt") for split in ("dev", "test")}
        for domain in (MABSA_DOMAINS if (assets / "mabsa").is_dir() else ())
    ]


def split_reviews(ids: set[str]) -> dict[str, set[str]]:
    """The ids of OATS's reviews in each split."""
    test = fixed_share(ids, 10)
    dev = fixed_share(ids - test, 9)  # a tenth of the whole
    return {"train": ids - test - dev, "dev": dev, "test": test}


def _feedback(folder: Path, language: str) -> Corpus:
    paths = list_files(folder, "*.txt")
    return {
        split: join(
            read_feedback(path, language)
            for path in paths
            if FEEDBACK_SPLITS.get(path.stem, "train") == split
        )
        for split in SPLITS
    }


def _oats(path: Path) -> Corpus:
    reviews = read_oats(path)
    names = split_reviews(set(reviews))
    return {split: join(reviews[name] for name in reviews if name in own) for split, own in names.items()}
