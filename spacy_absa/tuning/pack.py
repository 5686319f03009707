"""Turning a trained pipeline into one that can be shipped."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus

from ..categories.prior import prior_name, prior_settings
from ..errors import AbsaError
from ..layers.bridge import NetworkShim
from ..loading import DEFAULT_MODEL, load_pipeline
from ..polarity.calibration import calibrate
from ..saving import check_pipeline_target, name_after, save_pipeline

_DEFAULT_FOLDER = "small"  # in the package
_DESCRIPTION = "Aspects, their polarity and their categories in {}reviews"
_MEANING = {"@architectures": "spacy-absa.EncoderListener.v1", "view": "meaning"}


def pack(
    trained: Path,
    output: Path,
    dev: Sequence[Path] = (),
    *,
    categories: bool = True,
    trees: bool = True,
    name: str | None = None,
    description: str | None = None,
) -> None:
    """Store the weights as int8, add the general-purpose categories, and replace the pipeline at `output`.

    The polarity scores are calibrated on the DocBins in `dev`. Without `categories`, none are added.
    Without `trees`, the parser is left out, and the result works only once another is put in its place.
    """
    check_pipeline_target(output, overwrite=True)
    name = name_after(name or _shipped_name(output.resolve().name))
    nlp = load_pipeline(trained)
    if "absa_encoder" not in nlp.pipe_names:
        raise AbsaError(f"{trained} has no absa_encoder. Train it from a config like configs/small.cfg.")
    _quantize(nlp)
    if dev:
        _calibrate(nlp, dev)
    if categories and "absa_categories" not in nlp.pipe_names:
        nlp.add_pipe("absa_categories", config=_categories(nlp)).initialize(list, nlp=nlp)  # type: ignore[attr-defined]
    if not trees and "absa_syntax" in nlp.component_names:
        nlp.remove_pipe("absa_syntax")
    description = description or _DESCRIPTION.format("English " if nlp.lang == "en" else "")
    nlp.meta.update(version=version("absa-bisyn"), description=description)
    nlp.meta.pop("performance", None)  # those were the dev scores of the unpacked weights
    save_pipeline(nlp, output, name=name)


def _categories(nlp: Language) -> dict:
    prior = prior_name(nlp)
    if prior is None:
        return {"model": {"@architectures": "spacy-absa.HDAE.v1", "encoder": _MEANING}}
    return {"model": {"@architectures": "spacy-absa.HDAE.v2", **prior_settings(prior), "encoder": _MEANING}}


def _shipped_name(folder: str) -> str:
    return DEFAULT_MODEL if folder == _DEFAULT_FOLDER else f"{DEFAULT_MODEL}_{folder}"


def _quantize(nlp: Language) -> None:
    """Round the weights now, so that the seeds are read by the encoder that users get."""
    for _, component in nlp.components:
        for layer in component.model.walk() if hasattr(component, "model") else ():
            for shim in layer.shims:
                if isinstance(shim, NetworkShim):
                    shim.compact = True
                    shim.from_bytes(shim.to_bytes())


def _calibrate(nlp: Language, dev: Sequence[Path]) -> None:
    examples = [example for path in dev for example in Corpus(path)(nlp)]
    parsed = nlp.pipe((example.predicted for example in examples), disable=["absa_terms", "absa_polarity"])
    for example, doc in zip(examples, parsed, strict=True):
        example.predicted = doc
    calibrate(nlp.get_pipe("absa_polarity"), examples)  # type: ignore[arg-type]
