"""The registered architecture of `absa_categories`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model

from ..errors import AbsaError
from ..layers.bridge import shim_of, torch_layer
from ..layers.head import summary_rows
from ..layers.precedents import as_keys, follow, precedents_of, set_precedents
from ..structure.sentences import Sentence, group_by_length
from . import encoders as _registers_the_encoders  # noqa: F401
from .network import HDAE, SegmentBatch
from .primed import PrimedHDAE
from .prior import read_prior
from .segments import Segment
from .settings import Settings

OF_SEGMENTS = "segments"  # the one kind of precedent

_GROUP_WORDS = 4096


class CategoryItem(NamedTuple):
    vectors: np.ndarray  # (words, width)
    seeds: Sequence[int]  # the indices of those that occur


@registry.architectures("spacy-absa.HDAE.v1")
def build_hdae(
    encoder: Model,
    curvature: float = 1.0,
    radius: float = 0.5,
    general_radius: float = 0.2,
    general_bias: float = 5.25,
    packaged_general_bias: float = 3.0,
    contrast: float = 0.7,
    attention: bool = True,
    focus: float = 2.0,
    senses: int = 3,
    sense_noise: float = 0.1,
    beta: float = 0.02,
    tau: float = 0.01,
    logit_scale: float = 480.0,
    count_weight: float = 3.0,
    reconstruction: float = 1.0,
    negatives: int = 10,
    distillation: float = 0.1,
    refit_teacher: bool = True,
    self_training: float = 1.0,
    seed_dependence: float = 0.1,
    sense_independence: float = 0.1,
    scope: float = 0.1,
    margins: Sequence[float] = (8.0, 0.05, 6.0),
) -> Model:
    """Maps CategoryItems to log-probabilities or, in training, to their loss. docs/hdae.md has the settings.

    As in the paper, the word vectors are not trained. So `encode` is a step of its own, whose result can be
    kept from one epoch to the next.
    """
    settings = Settings(
        curvature=curvature,
        radius=radius,
        general_radius=general_radius,
        general_bias=general_bias,
        packaged_general_bias=packaged_general_bias,
        contrast=contrast,
        attention=attention,
        focus=focus,
        senses=senses,
        sense_noise=sense_noise,
        beta=beta,
        tau=tau,
        logit_scale=logit_scale,
        count_weight=count_weight,
        reconstruction=reconstruction,
        negatives=negatives,
        distillation=distillation,
        refit_teacher=refit_teacher,
        self_training=self_training,
        seed_dependence=seed_dependence,
        sense_independence=sense_independence,
        scope=scope,
        margins=margins,
    )
    return _build(encoder, partial(HDAE, settings=settings))


@registry.architectures("spacy-absa.HDAE.v2")
def build_primed_hdae(
    encoder: Model,
    prior: str = "minilm",
    curvature: float = 1.0,
    radius: float = 0.5,
    general_radius: float = 0.2,
    general_bias: float = 4.25,
    packaged_general_bias: float = 3.0,
    contrast: float = 0.7,
    attention: bool = True,
    focus: float = 0.0,
    senses: int = 3,
    sense_noise: float = 0.1,
    beta: float = 0.02,
    tau: float = 0.01,
    logit_scale: float = 480.0,
    count_weight: float = 3.0,
    reconstruction: float = 1.0,
    negatives: int = 10,
    distillation: float = 0.1,
    refit_teacher: bool = True,
    self_training: float = 1.0,
    seed_dependence: float = 0.1,
    sense_independence: float = 0.1,
    scope: float = 0.1,
    margins: Sequence[float] = (8.0, 0.05, 6.0),
) -> Model:
    """HDAE with what labelled domains taught: `prior` is a file or a packaged one, for the encoder's vectors.

    It is read with the first seeds, and from then on is saved with the weights.
    """
    settings = Settings(
        curvature=curvature,
        radius=radius,
        general_radius=general_radius,
        general_bias=general_bias,
        packaged_general_bias=packaged_general_bias,
        contrast=contrast,
        attention=attention,
        focus=focus,
        senses=senses,
        sense_noise=sense_noise,
        beta=beta,
        tau=tau,
        logit_scale=logit_scale,
        count_weight=count_weight,
        reconstruction=reconstruction,
        negatives=negatives,
        distillation=distillation,
        refit_teacher=refit_teacher,
        self_training=self_training,
        seed_dependence=seed_dependence,
        sense_independence=sense_independence,
        scope=scope,
        margins=margins,
    )
    return _build(encoder, partial(PrimedHDAE, settings=settings), prior=prior)


def _build(encoder: Model, network: Callable[..., HDAE], **attrs: Any) -> Model:
    head = torch_layer("hdae", network)
    refs: dict[str, Model | None] = {"encoder": encoder, "head": head}
    return Model("absa_hdae", _forward, layers=[encoder, head], refs=refs, attrs=attrs)


def network_of(model: Model) -> HDAE:
    return shim_of(model.get_ref("head")).network


def has_prior(model: Model) -> bool:
    return "prior" in model.attrs


def project(model: Model, vectors: Sequence[np.ndarray]) -> list[np.ndarray]:
    """What `encode` gave, in the space of the seeds' senses."""
    if not vectors or not has_prior(model):
        return list(vectors)
    shim = shim_of(model.get_ref("head"))
    with torch.no_grad():
        words = shim.network.project(torch.from_numpy(np.concatenate(vectors)).to(shim.device).float())
    return np.split(words.cpu().numpy(), np.cumsum([len(each) for each in vectors])[:-1])


def encode(model: Model, segments: Sequence[Segment]) -> list[np.ndarray]:
    """Each segment's word vectors, from one pass over its sentence."""
    if not segments:
        return []
    sentences = list(dict.fromkeys(segment.sentence for segment in segments))
    vectors = model.ops.to_numpy(model.get_ref("encoder").predict(sentences))
    first_words = dict(zip(sentences, summary_rows(sentences) + 1, strict=True))
    return [vectors[first_words[sentence] :][start:end] for sentence, start, end in segments]


def encode_seeds(model: Model, seeds: Sequence[Sentence]) -> np.ndarray:
    """(seeds, width): each word or phrase as a sentence of its own."""
    return model.ops.to_numpy(model.get_ref("encoder").predict(seeds))[summary_rows(seeds)]


def plant(
    model: Model, vectors: np.ndarray, weights: Sequence[Sequence[float]], general: int, packaged: bool
) -> None:
    """Build the network afresh from the seeds' vectors and each category's weights.

    `packaged` says whether the seeds of the category at `general` are the package's own.
    """
    shim = shim_of(model.get_ref("head"))
    counts = [len(each) for each in weights]
    sizes = {"width": vectors.shape[1], "seed_counts": counts, "general": general, "packaged": packaged}
    if has_prior(model):
        prior = shim.network.prior.state_dict() if shim.is_built else read_prior(model.attrs["prior"])
        width, rank = prior["down"].shape
        if width != vectors.shape[1]:
            raise AbsaError(
                f"HDAE's prior is for vectors of width {width}, and the encoder's have {vectors.shape[1]}. "
                "Use spacy-absa.HDAE.v1, which suits any encoder."
            )
        shim.create(**sizes, rank=rank)
        shim.network.prior.load_state_dict(prior)
    else:
        shim.create(**sizes)
    shim.compact = False
    set_precedents(model.get_ref("head"), {})
    flat = [weight / max(each) for each in weights for weight in each]
    shim.network.plant(*(torch.tensor(each, device=shim.device) for each in (vectors, flat)))


def collate(items: Sequence[CategoryItem], seed_count: int) -> SegmentBatch[np.ndarray]:
    lengths = np.array([len(item.vectors) for item in items])
    words = np.zeros((len(items), lengths.max(), items[0].vectors.shape[1]), dtype=np.float32)
    counts = np.zeros((len(items), seed_count), dtype=np.float32)
    for row, item in enumerate(items):
        words[row, : lengths[row]] = item.vectors
        counts[row, list(item.seeds)] = 1
    return SegmentBatch(words, lengths, counts)


def _forward(model: Model, items: Sequence[CategoryItem], is_train: bool) -> tuple[Any, Callable]:
    head = model.get_ref("head")
    seed_counts = shim_of(head).network.seed_counts
    if is_train:
        return head((collate(items, sum(seed_counts)),), is_train)
    scores = np.zeros((len(items), len(seed_counts)), dtype=np.float32)
    # A short segment costs as much as this many words, for its vector of each category.
    lengths = [max(len(item.vectors), len(seed_counts)) for item in items]
    for group in group_by_length(lengths, _GROUP_WORDS):
        batch = collate([items[index] for index in group], sum(seed_counts))
        scores[group] = head.predict((batch,)).cpu().numpy()
    if items and (precedents := precedents_of(head)):
        scores = follow(precedents[OF_SEGMENTS], scores, item_keys(items))
    return scores, lambda _: []


def item_keys(items: Sequence[CategoryItem]) -> np.ndarray:
    """(items, width): what is compared with the precedents."""
    return as_keys(np.array([item.vectors.mean(0) for item in items], np.float32))
