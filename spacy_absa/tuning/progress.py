"""Noting in a checkpoint how far its training had come, which spaCy does not."""

from collections.abc import Callable

from spacy.language import Language
from spacy.util import registry


@registry.callbacks("spacy-absa.NoteStep.v1")
def create_note_step() -> Callable[[Language, dict[str, int]], None]:
    """For `[training.before_update]`. A checkpoint's meta.json gets the `step` that the log shows for it."""

    def note(nlp: Language, progress: dict[str, int]) -> None:
        nlp.meta["step"] = progress["step"]

    return note
