"""The time and memory of `spacy absa adapt`. It needs Linux or macOS."""

import os
import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly

from .tables import publish
from .trials import Options

_REVIEWS = 10_000
_MAX_RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes


def cost(options: Options) -> None:
    """Adapt the electronics seeds to 10,000 Amazon reviews, in a process of its own."""
    reviews = list(srsly.read_jsonl(options.corpus / "reviews_amazon" / "train.jsonl"))
    reviews = random.Random(0).sample(reviews, min(len(reviews), 20 if options.sliver else _REVIEWS))
    with TemporaryDirectory() as folder:
        texts = Path(folder) / "reviews.jsonl"
        srsly.write_jsonl(texts, reviews)
        command = [sys.executable, "-m", "spacy", "absa", "adapt", "--seeds", "electronics", "--quiet"]
        command += ["--texts", str(texts), "-o", str(Path(folder) / "adapted"), "--model", options.model]
        start = time.perf_counter()
        child = os.posix_spawn(sys.executable, [*command, "--gpu-id", str(options.gpu_id)], os.environ)
        _, status, usage = os.wait4(child, 0)  # RUSAGE_CHILDREN would count earlier children too
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"adapt ended with status {os.waitstatus_to_exitcode(status)}.")
    words = sum(len(review["text"].split()) for review in reviews)  # type: ignore[index, call-overload]
    publish(
        options.metrics / "categories-cost.md",
        f"{len(reviews):,} reviews, {words:,} words: {seconds:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} "
        f"CPU seconds, a peak of {usage.ru_maxrss * _MAX_RSS_UNIT / 1e9:.2f} GB. "
        f"Load average at the end: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores.\n",
    )
