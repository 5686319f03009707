"""Training the prior: the packaged one, and those that leave whole domains out."""

import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy.language import Language

from spacy_absa.categories.component import Categorizer
from spacy_absa.categories.prior import PRIORS, SUFFIX, Prior, prior_name, prior_settings, write_prior
from spacy_absa.loading import load_pipeline

from .domains import FEEDBACK, Domain, Domains, key_of
from .episodes import Course, Episodes, train_prior
from .trials import Options

# The public domains that each fold leaves out, and the feedback domains that are like them.
FOLDS = (
    {"hotels", "laptops", "courses", "campsites", "phones"},
    {
        "restaurants",
        "clothing",
        "groceries",
        "food_delivery",
        "clothing_shops",
        "running_shoes",
        "supermarkets",
    },
)
_NAME = "absa_categories"


def prior(options: Options) -> None:
    """Train the packaged prior on all the training domains, and put it in the pipeline at `--model`."""
    folder = Path(options.model)
    if not (folder / _NAME).is_dir():
        sys.exit("--model must be the folder of a packed pipeline, such as absa_bisyn/small.")
    nlp = load_pipeline(folder)
    name = prior_name(nlp)
    if name is None:
        sys.exit(f"No prior is packaged for the encoder of {folder}.")
    trained = _train(nlp, open_domains(nlp, options), (), options)
    if options.sliver:
        print("A sliver's prior is not saved.")
        return
    write_prior(trained, PRIORS / f"{name}{SUFFIX}")
    install(nlp, folder, name)


def install(nlp: Language, folder: Path, prior: str) -> None:
    """Only the categories and the config are written, so the other components stay as they are."""
    replace_categories(nlp, **prior_settings(prior)).to_disk(folder / _NAME, exclude=["vocab"])
    nlp.config.to_disk(folder / "config.cfg")
    print(f"Saved the categories in {folder}")


def open_domains(nlp: Language, options: Options) -> Domains:
    return Domains(
        nlp, options.assets, options.training / "hdae" / "domains", most=20 if options.sliver else None
    )


def left_out(nlp: Language, domains: Domains, options: Options) -> Iterator[tuple[Path, list[Domain]]]:
    """For each fold, its prior and the domains that it never saw.

    A prior on disk is used again if the same weights, feedback corpus and course made it.
    """
    scored = domains.public(options.split)
    written = [path.read_bytes() for path in sorted(FEEDBACK.glob("*.txt"))]
    for names in FOLDS:
        recipe = repr((sorted(names), _course(options))).encode()
        path = domains.folder / f"prior.{key_of(recipe, *written)}{SUFFIX}"
        if not path.exists():
            write_prior(_train(nlp, domains, names, options), path)
        yield path, [each for each in scored if each.name in names]


def replace_categories(nlp: Language, prior: Path | str | None, **settings: Any) -> Categorizer:
    """Give the pipeline HDAE.v2 with this prior, or HDAE.v1 with none."""
    encoder = nlp.config["components"][_NAME]["model"]["encoder"]
    own = {"@architectures": "spacy-absa.HDAE.v2", "prior": str(prior)} if prior else {}
    nlp.remove_pipe(_NAME)
    categorizer: Any = nlp.add_pipe(_NAME, config={"model": {"encoder": encoder, **own, **settings}})
    categorizer.set_seeds("general")
    return categorizer


def _train(nlp: Language, domains: Domains, without: Collection[str], options: Options) -> Prior:
    with TemporaryDirectory() as folder:  # the episodes take v2's settings, which need some prior
        width = domains.public("train")[0].texts[0].clauses[0].vectors.shape[1]
        write_prior(Prior(width=width, rank=1), Path(folder) / "untrained")
        replace_categories(nlp, Path(folder) / "untrained")
    public, written = (
        [each for each in own if each.name not in without]
        for own in (domains.public("train"), domains.feedback("train"))
    )
    return train_prior(Episodes(nlp, public, written), _course(options))


def _course(options: Options) -> Course:
    return Course(steps=options.steps) if options.sliver else Course()
