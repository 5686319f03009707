"""What being installed, or imported, does to a program that has its own business."""

import pytest
from support.processes import run_script

# spaCy imports torch by itself, and other packages may register hooks of their own.
SCRIPT = """
import json, os, sys
import spacy, spacy.cli, torch
from spacy.tokens import Span

hooks = []
os.register_at_fork = lambda **_: hooks.append(sys._getframe(1).f_globals["__name__"])
torch.set_num_threads(3)

nlp = spacy.blank("en")
nlp.add_pipe("textcat_multilabel").add_label("mine")
nlp.initialize()
nlp.to_disk("theirs")
spacy.load("theirs")("A text.")
spacy.util.registry.cli.get_all()  # as every `spacy` command does
found = {"imported": [name for name in sys.modules if name.split(".")[0] in {"spacy_absa", "absa_bisyn"}]}
found["factory"] = nlp.has_factory("absa_polarity")
Span.set_extension("category", default=None)
Span.remove_extension("category")

import spacy_absa

found["extensions"] = [Span.has_extension(name) for name in ("category", "polarity", "opinions")]

import absa_bisyn, spacy_absa.analysis, spacy_absa.cli, spacy_absa.devices, spacy_absa.polarity.component

found["hooks"] = [name for name in hooks if "absa" in name]
print(json.dumps(found | {"threads": torch.get_num_threads()}))
"""


@pytest.mark.slow
def test_another_pipeline_runs_without_us_and_importing_sets_only_our_extensions(tmp_path):
    assert run_script(SCRIPT, tmp_path) == {
        "imported": [],
        "factory": True,
        "extensions": [True] * 3,
        "hooks": [],
        "threads": 3,
    }
