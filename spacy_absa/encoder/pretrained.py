"""Reading a pretrained encoder from the Hugging Face hub, its cache or a folder."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer

from .pieces import read_template


class Pretrained(NamedTuple):
    """A Hugging Face encoder, with what rebuilds it without the hub."""

    transformer: Any
    config: dict[str, Any]
    tokenizer: str  # as JSON
    template: dict[str, Any]
    pooler: Any  # the layer over [CLS], or None; it is taken out of the transformer


def read_pretrained(name: str) -> Pretrained:
    """A cached copy is read without asking the hub, which takes minutes to fail where there is no network."""
    with _quietly():
        with suppress(OSError, ValueError), _without_progress_bars():
            return _read(name, local_files_only=True)
        try:
            return _read(name, local_files_only=False)
        except (OSError, ValueError) as error:
            raise OSError(
                f"The encoder {name!r} could not be read from a folder, the hub's cache or the hub. If it is "
                f"on the hub, run `hf download {name} --local-dir FOLDER` on a machine with network, and "
                "name that folder in its place in the pipeline's config.cfg. For load_accurate and "
                "`--model accurate`, set ABSA_ENCODER=FOLDER. The large pipeline reads ABSA_LARGE_ENCODER, "
                "and the multilingual ones ABSA_MULTILINGUAL_ENCODER for XLM-R and "
                f"ABSA_MULTILINGUAL_SMALL_ENCODER for MiniLM. The cause: {error}"
            ) from error


def fingerprint(pretrained: Pretrained) -> str:
    """A digest of the vocabulary and the weights, whatever names this release of transformers gives those."""
    vocabulary = json.dumps(Tokenizer.from_str(pretrained.tokenizer).get_vocab(), sort_keys=True).encode()
    tensors = (each.detach().cpu().contiguous().numpy() for each in pretrained.transformer.parameters())
    digests = sorted(hashlib.sha256(each).digest() for each in (vocabulary, *tensors))
    return hashlib.sha256(b"".join(digests)).hexdigest()


def _read(name: str, *, local_files_only: bool) -> Pretrained:
    from transformers import AutoModel, AutoTokenizer  # takes seconds, which a blank pipeline should not pay

    transformer = AutoModel.from_pretrained(name, dtype=torch.float32, local_files_only=local_files_only)
    pooler, transformer.pooler = getattr(transformer, "pooler", None), None
    tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=local_files_only)
    # transformers builds such a tokenizer when the files are missing.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError(f"{name} has no tokenizer files.")
    tokenizer.backend_tokenizer.no_padding()
    # Dropout inside attention rules out the fused kernel, and costs more time than it gains accuracy.
    config = {**transformer.config.to_diff_dict(), "attention_probs_dropout_prob": 0.0}
    return Pretrained(
        transformer, config, tokenizer.backend_tokenizer.to_str(), read_template(tokenizer), pooler
    )


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    """A download deserves one, but reading from disk takes a moment."""
    from transformers import logging

    previous = logging.set_tqdm_hook(lambda make, args, options: make(*args, **options | {"disable": True}))
    try:
        yield
    finally:
        logging.set_tqdm_hook(previous)


@contextmanager
def _quietly() -> Iterator[None]:
    """transformers warns of the pooler and the language-model head, and we use neither."""
    from transformers import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
