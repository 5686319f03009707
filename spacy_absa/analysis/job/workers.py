"""Running chunks of texts through the pipeline, here or in several processes, and in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ...errors import AbsaError
from ...tables.values import whole_characters
from ..recipe import Recipe
from ..results.findings import Limits, each_finding
from .journal import Chunk, text_mark


@dataclass(frozen=True)
class Task:
    """What a worker does with each chunk of texts."""

    recipe: Recipe
    limits: Limits
    keep_docs: bool

    def run(self, nlp: Language, texts: list[str]) -> Chunk:
        found, no_memory = [], None
        try:
            for each in each_finding(nlp, texts, self.limits):
                found.append(each)
        except MemoryError as error:
            no_memory = str(error) or type(error).__name__
        done = texts[: len(found)]
        docs = (doc or _unsplit(nlp, text) for text, (_, doc) in zip(done, found, strict=True))
        return Chunk(
            [findings for findings, _ in found],
            [text_mark(text, self.limits.max_length) for text in done],
            DocBin(docs=docs).to_bytes() if self.keep_docs else None,
            no_memory,
        )


def _unsplit(nlp: Language, text: str) -> Doc:
    """A row that was not analysed keeps its text, as one token."""
    return Doc(nlp.vocab, words=[whole_characters(text)], spaces=[False]) if text else Doc(nlp.vocab)


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_chunks(task: Task, chunks: Iterable[list[str]], workers: int) -> Generator[Chunk, None, None]:
    if workers == 1:
        nlp = task.recipe.load()
        yield from (task.run(nlp, texts) for texts in chunks)
        return
    # A forked child would share torch's thread pool and the GPU's context, and can hang on either.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    threads = max(1, count_cores() // workers)
    pending: deque[Future[Chunk]] = deque()
    with ProcessPoolExecutor(workers, context, _start_worker, (lifeline, threads)) as pool:
        try:
            for texts in chunks:
                pending.append(pool.submit(_work, task, texts))
                if len(pending) > 2 * workers:  # Executor.map would read the whole input first
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise AbsaError("A worker died, most likely for lack of memory. Try fewer --workers.") from None
        except BaseException:
            held.close()  # do not wait for chunks that nobody will save
            raise


def _start_worker(lifeline: Connection, threads: int) -> None:
    import torch

    torch.set_num_threads(min(threads, torch.get_num_threads()))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    """The pipe also closes when the parent is killed, so no worker stays behind with a model in memory."""
    multiprocessing.connection.wait([lifeline])
    os._exit(1)


_load_once = cache(Recipe.load)


def _work(task: Task, texts: list[str]) -> Chunk:
    return task.run(_load_once(task.recipe), texts)
