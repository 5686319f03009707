"""What `spacy absa analyze` costs beyond the pipeline. docs/analyze.md has the figures.

python benchmarks/analyze.py speed    # against nlp.pipe, in CPU time and wall time
python benchmarks/analyze.py memory   # peak memory at two sizes of input; needs Linux or macOS
"""

import argparse
import csv
import json
import os
import random
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

MAX_RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes
CLOCKS = {"CPU": time.process_time, "wall": time.perf_counter}


def read_reviews(path: Path) -> list[str]:
    if not path.is_file():
        sys.exit(f"{path} is missing. Run `spacy project run convert`, or name a JSONL file with --reviews.")
    with path.open(encoding="utf-8") as file:
        reviews = [json.loads(line)["text"] for line in file]
    random.Random(0).shuffle(reviews)
    return reviews


def cut(reviews: Iterable[str], length: int) -> Iterator[str]:
    for words in map(str.split, reviews):
        yield from (" ".join(words[start : start + length]) for start in range(0, len(words), length))


def write_export(path: Path, texts: Iterable[str]) -> Path:
    """A table with made-up dates and shops, so that the report has all its parts."""
    rng = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "date", "shop", "review"])
        for number, text in enumerate(texts):
            day = date(2024, 1, 1) + timedelta(rng.randrange(730))
            writer.writerow([f"{number:07}", day, f"shop {rng.randrange(12)}", text])
    return path


def measure_speed(texts: list[str], model: str, rounds: int, folder: Path) -> None:
    """Each way loads the model itself. They take turns, so that a busy machine slows them alike."""

    from spacy_absa.analysis.job.running import Job, run_job
    from spacy_absa.analysis.recipe import Recipe
    from spacy_absa.analysis.report import ReportOptions
    from spacy_absa.loading import load_pipeline

    def analyze(output: str, report: Path | None = None) -> Callable[[list[str]], object]:
        options = ReportOptions(date_column="date", group_column="shop") if report else ReportOptions()
        job = Job(
            folder / "in.csv", folder / output, report, Recipe(model), reporting=options, overwrite=True
        )
        return lambda _: run_job(job)

    ways: dict[str, Callable[[list[str]], object]] = {
        "nlp.pipe": lambda texts: deque(load_pipeline(model).pipe(texts), maxlen=0),
        "analyze to JSONL": analyze("out.jsonl"),
        "analyze to XLSX, with a report": analyze("out.xlsx", folder / "out.html"),
    }
    write_export(folder / "in.csv", texts[:8])
    for run in ways.values():
        run(texts[:8])  # imports are paid once, however long the job
    write_export(folder / "in.csv", texts)
    seconds: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    order = deque(ways)
    for _ in range(rounds):
        for name in order:
            starts = {clock: read() for clock, read in CLOCKS.items()}
            ways[name](texts)
            for clock, read in CLOCKS.items():
                seconds[name, clock].append(read() - starts[clock])
        order.rotate()
    print(f"{len(texts):,} reviews of {sum(len(text.split()) for text in texts) / len(texts):.0f} words")
    for (name, clock), own in seconds.items():
        ratios = [peer / each for peer, each in zip(seconds["nlp.pipe", clock], own, strict=True)]
        print(
            f"{name}, {clock} time: {len(texts) / median(own):.1f} rows a second, "
            f"{median(ratios):.0%} of nlp.pipe ({min(ratios):.0%} to {max(ratios):.0%})"
        )


def measure_memory(texts: list[str], model: str, sizes: list[int], folder: Path) -> None:
    """A child's peak starts at its parent's, so this process must not have imported spaCy."""
    peaks = []
    for rows in sizes:
        source = write_export(folder / "in.csv", islice(cycle(texts), rows))
        output, report = folder / f"{rows}.jsonl", folder / f"{rows}.html"
        command = [sys.executable, "-m", "spacy", "absa", "analyze", source, "-o", output, "--model", model]
        command += ["--report", report, "--date-column", "date", "--group-column", "shop"]
        _, status, usage = os.wait4(os.posix_spawn(sys.executable, list(map(str, command)), os.environ), 0)
        if status:
            sys.exit(f"The job of {rows:,} rows ended with status {os.waitstatus_to_exitcode(status)}.")
        peaks.append(usage.ru_maxrss * MAX_RSS_UNIT)
        print(
            f"{rows:,} rows: peak {peaks[-1] / 1e6:,.0f} MB ({peaks[-1] / peaks[0] - 1:+.1%}), "
            f"report {report.stat().st_size / 1e6:.1f} MB, {usage.ru_utime + usage.ru_stime:.0f} CPU seconds",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default="absa_bisyn")
    parser.add_argument("--reviews", type=Path, default=Path("corpus/reviews_amazon/train.jsonl"))
    measures = parser.add_subparsers(dest="measure", required=True)
    speed, memory = measures.add_parser("speed"), measures.add_parser("memory")
    speed.add_argument("--rows", type=int, default=1024)
    speed.add_argument("--rounds", type=int, default=3)
    memory.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    memory.add_argument("--words", type=int, help="cut the reviews into rows this long, for a quicker run")
    options = parser.parse_args()
    reviews = read_reviews(options.reviews)
    with TemporaryDirectory() as folder:
        if options.measure == "speed":
            texts = list(islice(cycle(reviews), options.rows))
            measure_speed(texts, options.model, options.rounds, Path(folder))
        else:
            texts = list(cut(reviews, options.words)) if options.words else reviews
            measure_memory(texts, options.model, options.rows, Path(folder))


if __name__ == "__main__":
    main()
