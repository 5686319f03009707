"""Train variants of BiSyn-GAT+ with several seeds, and write a table of their test scores.

A variant is SYNTAX/RELATIONS or SYNTAX/RELATIONS/PARSER, as in conditional_sum/aspect_context/absa_supar.
Other options override the config, as they do for `spacy train`. A run that is already scored is skipped.
"""

import argparse
import gc
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, get_args

import spacy
import srsly
from spacy.cli._util import parse_config_overrides
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Corpus, Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import registry
from thinc.api import Config

from spacy_absa.corpus.readers import Reader
from spacy_absa.devices import use_gpu
from spacy_absa.polarity.adjacency import Relations, Syntax

OWN_PARSER = "absa_syntax"
CHOICES = {
    "syntax": get_args(Syntax),
    "relations": get_args(Relations),
    "parser": (OWN_PARSER, "absa_benepar", "absa_supar"),
}
COLUMNS = {
    "aspect_acc": "accuracy",
    "aspect_macro_f": "macro-F1",
    "aspect_crowded_acc": "accuracy, three or more aspects",
}

_remembered: dict[str, DocBin] = {}


class Variant(NamedTuple):
    syntax: str
    relations: str
    parser: str = OWN_PARSER


def parse_variant(text: str) -> Variant:
    parts = text.split("/")
    if len(parts) not in (2, 3):
        raise argparse.ArgumentTypeError(f"{text!r} must look like conditional_sum/aspect_context")
    for part, (name, valid) in zip(parts, CHOICES.items(), strict=False):
        if part not in valid:
            raise argparse.ArgumentTypeError(f"{name} is {part!r}, and must be one of: {', '.join(valid)}")
    return Variant(*parts)


def configure(path: Path, overrides: dict[str, Any], variant: Variant, seed: int) -> Config:
    own = {"vars.syntax": variant.syntax, "vars.relations": variant.relations, "system.seed": seed}
    config = spacy.util.load_config(path, overrides=overrides | own)
    if variant.parser != OWN_PARSER:
        pipeline = config["nlp"]["pipeline"]
        pipeline.insert(pipeline.index(OWN_PARSER) + 1, variant.parser)
    return config


@registry.readers("absa-benchmarks.Remembered.v1")
def remember(corpus: Reader, key: str) -> Reader:
    """Parsing the corpus for each run anew would take a good part of the time."""

    def reader(nlp: Language) -> list[Example]:
        if nlp.disabled:  # as the parsers are while the pipeline is initialized
            return corpus(nlp)
        if key not in _remembered:
            _remembered[key] = DocBin(docs=(doc for each in corpus(nlp) for doc in (each.x, each.y)))
        docs = list(_remembered[key].get_docs(nlp.vocab))
        return list(map(Example, docs[::2], docs[1::2]))

    return reader


def train_and_score(config: Config, test: Path, gpu_id: int) -> dict[str, float | None]:
    config = config.interpolate()
    corpus = config["corpora"]["train"]
    key = "parsed-" + hashlib.sha256(json.dumps([corpus, config["nlp"]["pipeline"]]).encode()).hexdigest()
    config["corpora"]["train"] = {"@readers": "absa-benchmarks.Remembered.v1", "corpus": corpus, "key": key}
    with TemporaryDirectory() as folder:
        train(init_nlp(config, use_gpu=gpu_id), Path(folder), use_gpu=gpu_id)
        nlp = spacy.load(Path(folder) / "model-best", exclude=["absa_terms"])  # only given aspects count
        scores = nlp.evaluate(list(Corpus(test)(nlp)))
    return {key: scores[key] for key in COLUMNS}


def fingerprint(config: Config, test: Path) -> str:
    """Changes with the settings, the data and the parser's weights, so that no stale run is reused."""
    digest = hashlib.sha256(json.dumps(config, sort_keys=True).encode())
    base = Path(config["paths"]["base"])
    for path in [*sorted(test.parent.glob("*.spacy")), *sorted(base.rglob("model"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def mean_and_spread(values: Sequence[float | None]) -> str:
    points = [100 * value for value in values if value is not None]
    if not points:
        return "–"
    return f"{fmean(points):.1f}" + (f" ± {stdev(points):.1f}" if len(points) > 1 else "")


def format_table(results: dict[Variant, list[dict[str, float | None]]]) -> str:
    header = [*Variant._fields, "seeds", *COLUMNS.values()]
    rows = [
        [*variant, str(len(runs)), *(mean_and_spread([run[key] for run in runs]) for key in COLUMNS)]
        for variant, runs in results.items()
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("config", type=Path)
    parser.add_argument("test", type=Path, help="the test set's DocBin")
    parser.add_argument("table", type=Path, help="the Markdown file to write; the runs' scores go beside it")
    parser.add_argument("--variants", type=parse_variant, nargs="+", required=True)
    parser.add_argument("--seeds", type=int, default=3, help="how many")
    parser.add_argument("--gpu-id", type=int, default=-1)
    args, rest = parser.parse_known_args()
    overrides = parse_config_overrides(rest)
    if not args.test.is_file():
        parser.error(f"{args.test} is missing. Run `spacy project run convert` first.")
    try:
        use_gpu(args.gpu_id)
    except ValueError as error:
        parser.error(str(error))

    folder = args.table.with_name(f"{args.table.stem}_runs")
    folder.mkdir(parents=True, exist_ok=True)
    results: dict[Variant, list[dict[str, float | None]]] = {variant: [] for variant in args.variants}
    for seed in range(args.seeds):
        for variant, runs in results.items():
            config = configure(args.config, overrides, variant, seed)
            path = folder / f"{'-'.join(variant)}-{seed}-{fingerprint(config, args.test)}.json"
            if not path.is_file():
                print(f"{'/'.join(variant)}, seed {seed}")
                srsly.write_json(path, train_and_score(config, args.test, args.gpu_id))
                gc.collect()  # pipelines hold cycles, and each is hundreds of megabytes
            runs.append(json.loads(path.read_text(encoding="utf-8")))
    table = format_table(results)
    args.table.write_text(table, encoding="utf-8")
    print(table)


if __name__ == "__main__":
    main()
