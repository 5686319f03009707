"""The time of `spacy absa finetune` on a few tweets, and its effect on tweets and on restaurant reviews."""

import argparse
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.tokens import DocBin
from spacy.vocab import Vocab
from wasabi import table

from spacy_absa.corpus.readers import create_raw_mix
from spacy_absa.loading import load_pipeline

TESTS = ("twitter", "restaurants")


def accuracies(model: str | Path, corpus: Path) -> list[str]:
    nlp = load_pipeline(str(model))
    nlp.select_pipes(disable=[name for name in nlp.pipe_names if name in ("absa_terms", "absa_categories")])
    readers = (create_raw_mix(corpus, {name: 0}, split="test") for name in TESTS)
    return [f"{100 * nlp.evaluate(read(nlp))['aspect_acc']:.1f}" for read in readers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("corpus"))
    parser.add_argument("--model", default="absa_bisyn")
    parser.add_argument("--texts", type=int, default=200, help="how many, the held-out ones included")
    args = parser.parse_args()
    source = args.corpus / "twitter" / "train.spacy"
    if not source.is_file():
        parser.error(f"{source} is missing. Run `spacy project run convert` first.")
    tweets = list(DocBin().from_disk(source).get_docs(Vocab()))
    if not 2 <= args.texts <= len(tweets):
        parser.error(f"--texts must be from 2 to {len(tweets)}.")

    with TemporaryDirectory() as folder:
        labels, tuned = Path(folder) / "labels.spacy", Path(folder) / "tuned"
        DocBin(docs=random.Random(0).sample(tweets, args.texts)).to_disk(labels)
        command = [sys.executable, "-m", "spacy", "absa", "finetune", str(labels), "-o", str(tuned)]
        start = time.perf_counter()
        subprocess.run([*command, "--model", args.model], check=True)
        print(f"{args.texts} tweets took {time.perf_counter() - start:.0f} s.", flush=True)
        rows = zip(TESTS, accuracies(args.model, args.corpus), accuracies(tuned, args.corpus), strict=True)
    print(table(list(rows), header=("test accuracy on given aspects", "before", "after")))


if __name__ == "__main__":
    main()
