import os
from pathlib import Path

import pytest
from analysis import toy


@pytest.fixture(scope="session")
def toy_nlp():
    return toy.build()


@pytest.fixture(scope="session")
def model(tmp_path_factory, toy_nlp):
    path = tmp_path_factory.mktemp("models") / "toy"
    toy_nlp.to_disk(path)
    return path


@pytest.fixture(scope="session")
def toy_path(tmp_path_factory):
    """A PYTHONPATH on which other processes find the toy's factory, as they would an installed plugin's."""
    site = tmp_path_factory.mktemp("site")
    info = site / "toy-0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 0\n")
    (info / "entry_points.txt").write_text("[spacy_factories]\ntoy_absa = analysis.toy:make_toy\n")
    return os.pathsep.join([str(site), str(Path(__file__).parents[1])])


@pytest.fixture(scope="session")
def analyze(absa, model):
    def run(source, output, *flags, **options):
        return absa("analyze", source, "-o", output, "--model", model, *flags, **options)

    return run
