"""Trees for a pipeline whose own encoder learnt only sentiment, from another pipeline's parser."""

from spacy.language import Language

_NAME = "absa_syntax"
_ENCODER = "absa_encoder"


def borrow_trees(nlp: Language, lender: Language) -> None:
    """Add the lender's parser with its encoder inside it, so that it is saved and sourced whole."""
    lender.replace_listeners(_ENCODER, _NAME, ["model.encoder"])
    place: dict = {"after": _ENCODER} if _ENCODER in nlp.component_names else {"first": True}
    nlp.add_pipe(_NAME, source=lender, **place)
