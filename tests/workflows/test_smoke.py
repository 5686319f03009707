"""`spacy project run smoke`, on the corpora written for the tests or on those that ABSA_MIRROR names."""

import json
import os
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]


def test_smoke_runs_all_and_a_second_run_skips_it(made_assets, tmp_path):
    runpy.run_path(str(PROJECT / "benchmarks/smoke.py"))["copy_project"](tmp_path)
    mirror = os.environ.get("ABSA_MIRROR")
    options = [f"--vars.mirror={mirror or made_assets}", f"--vars.verify={'' if mirror else 'no-'}verify"]

    def smoke():
        command = [sys.executable, "-m", "spacy", "project", "run", "smoke", ".", *options]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
        return result.stdout

    smoke()
    copy = tmp_path / "training/smoke"
    for name in ("small", "accurate"):
        assert json.loads((copy / f"metrics/{name}.json").read_text())["ewt"]["dep_uas"] > 0
    assert json.loads((copy / "metrics/rest.json").read_text())["aspect_acc"] > 0
    assert (copy / "metrics/categories.md").read_text(encoding="utf-8").count("| trained |") == 2
    (wheel,) = (copy / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        for weights in (f"absa_bisyn/{name}/absa_polarity/model" for name in ("small", "accurate")):
            assert archive.read(weights) == (copy / weights).read_bytes() != (PROJECT / weights).read_bytes()

    again = smoke()
    workflow = yaml.safe_load((PROJECT / "project.yml").read_text())["workflows"]["all"]
    assert [name for name in workflow if f"Skipping '{name}'" not in again] == ["fetch"]
