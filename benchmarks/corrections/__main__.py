"""Analyse some sentences of a new domain, correct the spreadsheet, fine-tune on it, and score the rest."""

import argparse
import csv
import time
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_absa.analysis.recipe import Recipe
from spacy_absa.cli import app
from spacy_absa.tuning.rates import Change, compare
from spacy_absa.tuning.verdicts import OF_FINDING, Measure, Verdict, attempt, judge_all

from .corrector import correct
from .domains import Domain, domain_names, read_domain, restaurant_categories, restaurant_polarity

_SHOWN = (Measure.CLAUSE_CATEGORY, Measure.TERM_POLARITY, Measure.CLAUSE_POLARITY, *OF_FINDING)


def absa(*arguments: object) -> None:
    if status := app([*map(str, arguments), "--quiet"], standalone_mode=False):
        raise SystemExit(status)


def tune(domain: Domain, model: str, folder: Path) -> Language:
    reviews, results, seeds = folder / "reviews.jsonl", folder / "results.csv", folder / "seeds.json"
    srsly.write_jsonl(reviews, ({"text": doc.text} for doc in domain.corrected))
    srsly.write_json(seeds, domain.seeds)
    options = ["--model", model, *(["--seeds", seeds] if domain.seeds else [])]
    absa("analyze", reviews, "-o", results, *options)
    with results.open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    with results.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]))
        writer.writeheader()
        for row, own in groupby(lines, lambda line: int(line["row"])):
            writer.writerows(correct(list(own), domain.corrected[row - 1]))
    start = time.process_time()
    absa("finetune", results, "-o", folder / "tuned", "--held-out", 0, *options)
    print(f"Fine-tuning took {time.process_time() - start:.0f} s of processor time.")
    return Recipe.of(folder / "tuned").load()


def verdicts(nlp: Language, docs: Sequence[Doc]) -> list[Verdict]:
    return judge_all(attempt(nlp, docs))


def row(name: str, measure: Measure, change: Change) -> str:
    before, after = change.before.share, change.after.share
    removed = f"{(after - before) / (1 - before):.0%}" if before < 1 else ""
    return (
        f"| {name} | {measure} | {change.before.total} | {100 * before:.1f} | {100 * after:.1f} | {removed} |"
    )


def rows(name: str, changes: dict[Measure, Change], measures: Iterable[Measure]) -> list[str]:
    return [row(name, each, changes[each]) for each in measures if each in changes]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corrections", description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("corpus"))
    parser.add_argument("--model", default="absa_bisyn")
    parser.add_argument("--sentences", type=int, default=200, help="how many are corrected")
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="dev, to choose settings")
    parser.add_argument("--domains", nargs="+", metavar="NAME", help="some of them, if not all")
    args = parser.parse_args()
    known = domain_names(args.split)
    if not set(args.domains or ()) <= set(known):
        parser.error(f"The domains are {', '.join(known)}.")
    if not (args.corpus / "restaurants").is_dir():
        parser.error(f"There is no corpus at {args.corpus}. Run `spacy project run convert` first.")
    restaurants = {
        Measure.TERM_POLARITY: restaurant_polarity(args.corpus, args.split),
        Measure.CLAUSE_CATEGORY: restaurant_categories(args.corpus, args.split),
    }
    untuned: dict[Measure, list[Verdict]] = {}
    table = ["| domain | measure | of | before | after | errors removed |", "| --- | --- |" + " ---: |" * 4]
    for name in args.domains or known:
        domain = read_domain(args.corpus, name, args.split, args.sentences)
        base = Recipe.of(args.model, domain.seeds).load()
        with TemporaryDirectory() as folder:
            tuned = tune(domain, args.model, Path(folder))
        changes = compare(verdicts(base, domain.scored), verdicts(tuned, domain.scored))
        table += rows(name, changes, _SHOWN)
        # Polarity is trained only where it was corrected, and seeds replace the restaurants' categories.
        at_stake = {Measure.TERM_POLARITY} & changes.keys() if domain.seeds else {Measure.CLAUSE_CATEGORY}
        for measure in at_stake:
            if measure not in untuned:
                untuned[measure] = verdicts(base, restaurants[measure])
            cost = compare(untuned[measure], verdicts(tuned, restaurants[measure]))
            table += rows(f"Restaurant, after {name}", cost, _SHOWN)
    print("\n".join(table))


if __name__ == "__main__":
    main()
