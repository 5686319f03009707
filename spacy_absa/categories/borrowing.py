"""Categories for a pipeline whose own encoder has no meaning vectors, from another pipeline's encoder."""

from typing import Any

from spacy.language import Language

from ..encoder.sharing import remembering

_NAME = "absa_categories"


def borrow_categories(nlp: Language, lender: Language) -> None:
    """Add the lender's categories with its encoder inside them, so that they are saved and sourced whole."""
    config = lender.config.interpolate()["components"]
    settings = {key: value for key, value in config[_NAME].items() if key != "factory"}
    settings["model"]["encoder"] = {
        "@architectures": "spacy-absa.MeaningVectors.v1",
        "encoder": config["absa_encoder"]["model"],
    }
    own: Any = nlp.add_pipe(_NAME, config=settings)
    lent: Any = lender.get_pipe(_NAME)
    encoder: Any = lender.get_pipe("absa_encoder")
    own.model.get_ref("encoder").layers[0] = encoder.model
    own.model.get_ref("head").from_bytes(lent.model.get_ref("head").to_bytes())
    own.cfg = dict(lent.cfg)


def share_borrowed_encoder(nlp: Language) -> None:
    """Let a parser that was borrowed from the same lender read the categories' copy of its encoder."""
    categories: Any = nlp.get_pipe(_NAME)
    parser: Any = nlp.get_pipe("absa_syntax")
    meaning = categories.model.get_ref("encoder")
    meaning.layers[0] = remembering(meaning.layers[0])
    parser.model.replace_node(parser.model.get_ref("encoder"), meaning.layers[0])
