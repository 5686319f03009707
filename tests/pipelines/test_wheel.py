"""The wheel holds all that the pipeline needs. Its dependencies are those installed here."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.processes import TESTS, run_script
from support.results import polarities
from support.toys import PAPER

pytestmark = pytest.mark.slow

PACKAGES = ["spacy_absa", "spacy_absa_plugin", "absa_bisyn"]

# It never imports the library: the entry points must register everything.
LOAD = """
import json, sys
from importlib.metadata import distribution
import spacy

doc = spacy.load("absa_bisyn")(sys.argv[1])
ours = distribution("absa-bisyn")
for entry_point in ours.entry_points:
    entry_point.load()
modules = [module for name, module in sys.modules.items() if name.startswith(("spacy_absa", "absa_bisyn"))]
paths = [str(ours.locate_file("")), *(module.__file__ for module in modules)]
print(json.dumps([paths, [[span.text, span.label_] for span in doc.spans["aspects"]]]))
"""


def python(*arguments, **options):
    result = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_wheel_loads_and_analyzes_outside_the_checkout(nlp, tmp_path):
    # Built from a copy, so that the checkout gets no build folder and an old one plays no part.
    source, site = tmp_path / "source", tmp_path / "site"
    for name in PACKAGES:
        shutil.copytree(TESTS.parent / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(TESTS.parent / name, source)
    python("build", "--wheel", "--no-isolation", "--outdir", tmp_path, source)
    [wheel] = tmp_path.glob("*.whl")

    files = (path for name in PACKAGES for path in (source / name).rglob("*") if path.is_file())
    with zipfile.ZipFile(wheel) as archive:
        assert {path.relative_to(source).as_posix() for path in files} <= set(archive.namelist())

    python("pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel)
    paths, found = run_script(LOAD, tmp_path, PAPER, PYTHONPATH=site)
    assert [path for path in paths if not Path(path).is_relative_to(site)] == []
    assert list(map(tuple, found)) == polarities(nlp(PAPER))

    (tmp_path / "reviews.txt").write_text(PAPER)
    command = ["spacy", "absa", "analyze", "reviews.txt", "-o", "results.jsonl", "--report", "report.html"]
    python(*command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})
    record = json.loads((tmp_path / "results.jsonl").read_text())
    assert [[each["text"], each["polarity"]] for each in record["aspects"]] == found
    assert "dreadful" in (tmp_path / "report.html").read_text(encoding="utf-8")
