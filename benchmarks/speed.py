"""The pipeline's speed, load time and memory, beside a BERT-base pair classifier's in the same run.

The pipeline reads the raw sentences with every stage on. BERT is only given the gold aspects, and runs only
its encoder: fp32, in sorted batches of 32. SetFit's ABSA model, where it is installed, reads the raw
sentences too. With --gpu-id, all of them run on that GPU. Needs Linux or macOS.
"""

import argparse
import platform
import re
import resource
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import srsly
import torch
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import minibatch
from thinc.api import get_torch_default_device

from spacy_absa.annotations import ASPECTS
from spacy_absa.errors import AbsaError
from spacy_absa.layers.bridge import shim_of
from spacy_absa.loading import load_pipeline

PEER = "google-bert/bert-base-uncased"
PEER_BATCH = 32
SETFIT = [f"tomaarsen/setfit-absa-bge-small-en-v1.5-restaurants-{part}" for part in ("aspect", "polarity")]
ENDLESS = "we drove and we waited and "


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()  # a call returns before the GPU has finished
    return time.perf_counter() - start


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.is_file() else None
    return found[1] if found else platform.processor()


def precision(nlp: Language) -> str:
    layers = (layer for _, stage in nlp.pipeline if hasattr(stage, "model") for layer in stage.model.walk())
    encoders = (shim_of(layer.layers[0]).network for layer in layers if layer.name == "absa_transformer")
    return "int8 encoder" if any(each.predicts_in_int8 for each in encoders) else "fp32"


def read_all(nlp: Language, texts: Sequence[str]) -> None:
    deque(nlp.pipe(texts), maxlen=0)


def stage_seconds(nlp: Language, texts: Sequence[str]) -> dict[str, float]:
    """The encoder runs when the first stage asks for its vectors, so that stage's time includes it."""
    spent = dict.fromkeys(["tokenizer", *nlp.pipe_names], 0.0)
    for batch in minibatch(texts, nlp.batch_size):
        start = time.perf_counter()
        docs = [nlp.make_doc(text) for text in batch]
        spent["tokenizer"] += time.perf_counter() - start
        for name, component in nlp.pipeline:
            start = time.perf_counter()
            docs = list(component.pipe(docs, batch_size=nlp.batch_size))  # type: ignore[attr-defined]
            spent[name] += time.perf_counter() - start
    return spent


def count_growth(nlp: Language, texts: Sequence[str]) -> str:
    few = texts[::10]
    before, after = seconds(lambda: read_all(nlp, few)), seconds(lambda: read_all(nlp, texts))
    return f"{len(few):,} in {before:.1f} s, {len(texts):,} in {after:.1f} s"


def length_growth(nlp: Language, short: str, long: str) -> str:
    before, after = (seconds(lambda text=text: nlp(text)) for text in (short, long))  # type: ignore[misc]
    return f"{len(short):,} characters in {before:.1f} s, {len(long):,} in {after:.1f} s"


def pair_encoder(pairs: Sequence[tuple[str, str]]) -> Callable[[], None]:
    from transformers import AutoModel, AutoTokenizer  # only now, so that the pipeline's memory is its own

    device = get_torch_default_device()
    tokenizer, model = AutoTokenizer.from_pretrained(PEER), AutoModel.from_pretrained(PEER).to(device).eval()
    ordered = sorted(pairs, key=lambda pair: len(tokenizer(*pair).input_ids))
    batches = [tokenizer(each, padding=True, return_tensors="pt") for each in minibatch(ordered, PEER_BATCH)]

    def run() -> None:
        with torch.inference_mode():
            for batch in batches:
                model(**batch.to(device))

    return run


def setfit_reader(names: Sequence[str], texts: list[str]) -> Callable[[], object]:
    from setfit import AbsaModel

    model = AbsaModel.from_pretrained(*names, device=str(get_torch_default_device()))
    return lambda: model.predict(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("corpus/restaurants/test.spacy"))
    parser.add_argument("--model", default="absa_bisyn")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--setfit", nargs=2, metavar=("ASPECT", "POLARITY"), default=SETFIT, help="its two names or folders"
    )
    parser.add_argument("--output", type=Path, help="a JSON file for the rates")
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be 1 or more.")
    if not args.corpus.is_file():
        parser.error(f"{args.corpus} is missing. Run `spacy project run convert` first.")

    start = time.perf_counter()
    try:
        nlp = load_pipeline(args.model, args.gpu_id)
    except AbsaError as error:
        parser.error(str(error))
    load_time = time.perf_counter() - start
    gold = list(DocBin().from_disk(args.corpus).get_docs(nlp.vocab))
    texts = [doc.text for doc in gold]
    first_time = seconds(lambda: read_all(nlp, texts))
    memory = peak_megabytes()  # before BERT is loaded
    latency = median(seconds(lambda text=text: nlp(text)) for text in texts[:100])  # type: ignore[misc]
    stages = stage_seconds(nlp, texts)
    many = count_growth(nlp, texts)
    prose = length_growth(nlp, " ".join(texts[::10]), " ".join(texts))
    endless = length_growth(nlp, ENDLESS * 120, ENDLESS * 1200)

    pairs = [(doc.text, aspect.text) for doc in gold for aspect in doc.spans[ASPECTS]]
    readers: dict[str, Callable[[], object]] = {args.model: lambda: read_all(nlp, texts)}
    readers["BERT-base pairs"] = pair_encoder(pairs)
    if find_spec("setfit"):
        readers["SetFit"] = setfit_reader(args.setfit, texts)
    # They take turns, so that a busy machine slows them alike.
    rounds = [{name: seconds(read) for name, read in readers.items()} for _ in range(args.rounds)]
    rates = {name: len(texts) / median(each[name] for each in rounds) for name in readers}

    machine = f"{processor()}, {torch.get_num_threads()} threads, {precision(nlp)}"
    if args.gpu_id >= 0:
        machine = f"{torch.cuda.get_device_name(args.gpu_id)} with {machine}"
    print(machine)
    print(f"{len(texts)} sentences with {len(pairs)} aspects; median of {args.rounds} rounds")
    for name, rate in rates.items():
        print(f"{name}: {rate:.1f} sentences/s")
    print(f"ratio to BERT-base pairs: {rates[args.model] / rates['BERT-base pairs']:.1f}")
    print(f"first use: {len(texts) / first_time:.1f} sentences/s")
    print(f"load: {load_time:.1f} s; one sentence: {1000 * latency:.0f} ms; peak memory: {memory:.0f} MB")
    print("stages:", ", ".join(f"{name} {each / sum(stages.values()):.0%}" for name, each in stages.items()))
    print(f"many texts: {many}")
    print(f"one long text: {prose}")
    print(f"one endless sentence: {endless}")
    if args.output:
        args.output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(args.output, {"model": args.model, "machine": machine, "rates": rates})


if __name__ == "__main__":
    main()
