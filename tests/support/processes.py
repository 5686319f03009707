"""Running a script in a new Python process."""

import json
import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]


def run_script(script, folder, *arguments, cwd=None, **environment):
    """What the script printed last, read as JSON. The timeout only turns a hang into a failure."""
    path = folder / "script.py"
    path.write_text(script, encoding="utf-8")
    variables = {**os.environ, "PYTHONPATH": TESTS, "PYTHONDONTWRITEBYTECODE": 1, **environment}
    result = subprocess.run(
        [sys.executable, path, *arguments],
        cwd=cwd or folder,
        env={name: str(value) for name, value in variables.items() if value is not None},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])
