"""The corpora: which files each is read from, and how it is divided."""

from dataclasses import dataclass
from pathlib import Path

from ..files import list_files
from ..formats import oposum, semeval16
from ..formats.arts import read_arts
from ..formats.brackets import read_brackets
from ..formats.ewt import read_ewt
from ..formats.reviews import read_amazon, read_subjqa
from ..formats.semeval14 import read_semeval14
from ..formats.triplets import read_triplets
from ..formats.twitter import read_twitter
from ..items import AspectItem
from ..splits import SPLITS, Corpus, Split, fixed_share, join, text_key
from .alignment import add_opinions
from .domains import read_domain_corpora, read_foreign_feedback, read_mabsa_held_out
from .leaks import drop_containing, drop_repeats, remove_leaks
from .translations import follow_english, read_translations

AMAZON_DOMAINS = ("beauty", "electronics", "fashion", "home")
OPOSUM_DOMAINS = ("bags_and_cases", "bluetooth", "boots", "keyboards", "tv", "vacuums")
LANGUAGES = {
    "en": "english",
    "es": "spanish",
    "fr": "french",
    "nl": "dutch",
    "ru": "russian",
    "tr": "turkish",
}

AspectCorpus = dict[str, Split[AspectItem]]


@dataclass
class Entry:
    """A corpus, and what converting it needs to know."""

    splits: Corpus
    language: str = "en"
    labelled: bool = True
    seeds: oposum.Seeds | None = None


def read_corpora(assets: Path, feedback: Path | None = None) -> dict[str, Entry]:
    """Every corpus by name, free of leaks. They are read together because each can leak into any other."""
    aste = {
        domain: {split: read_triplets(assets / f"aste/14{short}_{split}.txt") for split in SPLITS}
        for domain, short in (("restaurants", "res"), ("laptops", "lap"))
    }
    restaurants = _semeval14(assets, "restaurants", aste["restaurants"])
    restaurants16 = _restaurants16(assets, restaurants)
    entries = {
        "restaurants": Entry(restaurants),
        "laptops": Entry(_semeval14(assets, "laptops", aste["laptops"])),
        "mams": Entry(_mams(assets)),
        "twitter": Entry(_twitter(assets)),
        "restaurants16": Entry(restaurants16),
    }
    for domain in AMAZON_DOMAINS:
        splits = {split: read_triplets(assets / f"dmaste/{domain}_{split}.txt") for split in SPLITS}
        entries[f"amazon_{domain}"] = Entry(splits)
    for domain in ("restaurants", "laptops"):
        entries[f"arts_{domain}"] = Entry({"test": read_arts(assets / f"arts/{domain}_test.json")})
    entries |= {name: Entry(splits) for name, splits in read_domain_corpora(assets, feedback).items()}
    entries |= _treebanks(assets / "treebanks")
    entries |= _reviews(assets / "reviews")
    for domain in OPOSUM_DOMAINS:
        entries[f"oposum_{domain}"] = _oposum(assets, domain)
    for language in LANGUAGES:
        dev_keys = restaurants16["dev"].keys() if language == "en" else None
        entries[f"semeval16_{language}"] = _semeval16_categories(assets, language, dev_keys)
        if language != "en":
            entries[f"restaurants16_{language}"] = Entry(_semeval16_targets(assets, language), language="xx")
    translations = read_translations(assets)
    foreign = {**translations, **read_foreign_feedback(feedback or assets / "feedback")}
    entries |= {name: Entry(splits, language="xx") for name, splits in foreign.items()}

    unscored = [*aste.values(), *read_mabsa_held_out(assets)]
    held_out = remove_leaks((entry.splits for entry in entries.values()), unscored=unscored)
    follow_english(translations)
    for entry in entries.values():
        if not entry.labelled:
            drop_containing(entry.splits["train"], held_out)
    _defer_to_semeval14(restaurants16["train"], restaurants["train"])
    return entries


def _semeval14(assets: Path, domain: str, aste: AspectCorpus) -> AspectCorpus:
    train, test = (read_semeval14(assets / f"semeval14/{domain}_{split}.xml") for split in ("train", "test"))
    aste_train = join([aste["train"], aste["dev"]])
    add_opinions(train, aste_train)
    add_opinions(test, aste["test"])
    # ASTE has only sentences with an opinion, so its dev set alone would reward finding terms everywhere.
    dev = train.take_texts(aste["dev"].keys() | fixed_share(train.keys() - aste_train.keys(), 10))
    return {"train": train, "dev": dev, "test": test}


def _restaurants16(assets: Path, semeval14: AspectCorpus) -> AspectCorpus:
    # A dev sentence that SemEval-14 shares would have to leave that corpus's training set.
    return _semeval16_targets(assets, "en", never_dev=join(semeval14.values()).keys())


def _semeval16_targets(assets: Path, language: str, never_dev: set[str] | None = None) -> AspectCorpus:
    """Without `never_dev`, its dev sentences are those of the same language's categories."""
    train = semeval16.read_targets(assets / f"semeval16/restaurants_{language}_train.xml")
    test = semeval16.read_targets(assets / f"semeval16/restaurants_{language}_test.xml")
    dev = train.take_texts(fixed_share(train.keys(), 10, avoid=never_dev))
    return {"train": train, "dev": dev, "test": test}


def _defer_to_semeval14(train: Split[AspectItem], semeval14: Split[AspectItem]) -> None:
    """SemEval-14 marks more terms in the sentences that both have, so a repeat adds only implicit aspects."""
    known = semeval14.keys()
    train.drop("in SemEval-14", lambda item: not item.implicit and text_key(item.text) in known)
    for item in train.items:
        if text_key(item.text) in known:
            item.coverage = "some"


def _mams(assets: Path) -> Corpus:
    return {
        split: read_semeval14(assets / f"mams/atsa_{name}.xml", convention="mams", coverage="some")
        for split, name in zip(SPLITS, ("train", "val", "test"), strict=True)
    }


def _twitter(assets: Path) -> Corpus:
    train = read_twitter(assets / "twitter/train.raw")
    dev = train.take_texts(fixed_share(train.keys(), 10))
    return {"train": train, "dev": dev, "test": read_twitter(assets / "twitter/test.raw")}


def _treebanks(folder: Path) -> dict[str, Entry]:
    def mctb(*genres: str) -> Split:
        return join(read_brackets(folder / f"mctb/{genre}.cleaned.txt") for genre in genres)

    masc = list_files(folder / "masc", "*.mrg*")  # one file ends in .mrg.txt
    reviews = mctb("review")
    test = reviews.take_texts(fixed_share(reviews.keys(), 5))
    dev = reviews.take_texts(fixed_share(reviews.keys(), 8))  # a tenth of the whole
    return {
        "ewt": Entry(read_ewt(folder / "ewt", folder / "ewt_splits")),
        "masc": Entry({"train": join(map(read_brackets, masc))}),
        "mctb": Entry({"train": mctb("dialogue", "forum", "literature")}),
        "mctb_law": Entry({"train": mctb("law")}),
        "mctb_reviews": Entry({"train": reviews, "dev": dev, "test": test}),
    }


def _reviews(folder: Path) -> dict[str, Entry]:
    amazon = join(read_amazon(folder / f"amazon_{name}.txt") for name in ("electronics", "fashion", "home"))
    restaurants = join(read_subjqa(folder / f"subjqa_restaurants_{split}.csv") for split in SPLITS)
    drop_repeats(amazon)
    drop_repeats(restaurants)
    return {
        "reviews_amazon": Entry({"train": amazon}, labelled=False),
        "reviews_restaurants": Entry({"train": restaurants}, labelled=False),
    }


def _oposum(assets: Path, domain: str) -> Entry:
    dev, test = (assets / f"oposum/{domain}-{name}.asp" for name in ("dev", "tst"))
    seeds = oposum.read_seeds(assets / f"oposum/seeds/{domain}.30-weights.txt", oposum.read_labels(dev))
    return Entry({"dev": oposum.read_segments(dev), "test": oposum.read_segments(test)}, seeds=seeds)


def _semeval16_categories(assets: Path, language: str, dev_keys: set[str] | None) -> Entry:
    train = semeval16.read_categories(assets / f"semeval16/restaurants_{language}_train.xml")
    test = semeval16.read_categories(assets / f"semeval16/restaurants_{language}_test.xml")
    dev = train.take_texts(dev_keys or fixed_share(train.keys(), 10))
    for split in (dev, test):
        split.drop("no category", lambda item: not any(item.cats.values()))
    seeds_path = assets / f"oposum/seeds/restaurant.{LANGUAGES[language]}.30-weights.txt"
    seeds = oposum.read_seeds(seeds_path, semeval16.CATEGORIES)
    return Entry({"train": train, "dev": dev, "test": test}, language=language, seeds=seeds)
