"""Turning a trained pipeline into one that can be shipped."""

import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.strings import StringStore

from .layers.bridge import NetworkShim

_CATEGORIES = {"model": {"encoder": {"@architectures": "spacy-absa.EncoderListener.v1", "view": "meaning"}}}


def pack(trained: Path, output: Path) -> None:
    """Store the weights as int8, add the general-purpose categories, and replace the pipeline at `output`."""
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").is_file():
        raise ValueError(f"{output} holds other files than a pipeline. Name a new or empty folder.")
    nlp = spacy.load(trained)
    if "absa_encoder" not in nlp.pipe_names:
        raise ValueError(f"{trained} has no absa_encoder. Train it from a config like configs/small.cfg.")
    _quantize(nlp)
    if "absa_categories" not in nlp.pipe_names:
        categories = nlp.add_pipe("absa_categories", config=_CATEGORIES)
        categories.initialize(list, nlp=nlp)  # type: ignore[attr-defined]
    nlp.meta.update(
        name="absa_bisyn",
        version=version("absa-bisyn"),
        description="Aspects, their polarity and their categories in English reviews",
    )
    nlp.meta.pop("performance", None)  # those were the dev scores of the unpacked weights
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as staging:
        packed = Path(staging) / "packed"
        nlp.to_disk(packed)
        # The vocabulary has every word of the training texts, which the pipeline does not need.
        labels = [label for own in nlp.pipe_labels.values() for label in own]
        StringStore(labels).to_disk(packed / "vocab" / "strings.json")
        if output.exists():
            output.rename(Path(staging) / "replaced")
        shutil.move(packed, output)


def _quantize(nlp: Language) -> None:
    """Round the weights now, so that the seeds are read by the encoder that users get."""
    for _, component in nlp.components:
        for layer in component.model.walk() if hasattr(component, "model") else ():
            for shim in layer.shims:
                if isinstance(shim, NetworkShim):
                    shim.compact = True
                    shim.from_bytes(shim.to_bytes())
