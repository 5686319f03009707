"""Run the `all` workflow on a sliver of the data, in a copy of the project.

The copy keeps the sliver's weights out of `absa_bisyn/`, and its records out of `project.lock`.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parent.parent
COPIED = (
    *("project.yml", "pyproject.toml", "README.md", "LICENSE", "configs", "benchmarks", "assets/feedback"),
    *("spacy_absa", "spacy_absa_plugin", "absa_bisyn"),
)
SLIVER = {
    "sliver": 1,
    "teacher": "training/small/model-best",
    "convert_options": "--limit 24",
    "train_options": "--training.max_steps 4 --training.eval_frequency 3"
    " --paths.encoder sentence-transformers/all-MiniLM-L6-v2",
}


def copy_project(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in COPIED:
        if (PROJECT / name).is_dir():
            ignore = shutil.ignore_patterns("__pycache__", "small", "accurate")  # the copy packs those anew
            shutil.copytree(PROJECT / name, folder / name, ignore=ignore, dirs_exist_ok=True)
        else:
            shutil.copy(PROJECT / name, folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the copy")
    parser.add_argument("assets", type=Path, help="the fetched corpora")
    parser.add_argument("--verify", choices=["verify", "no-verify"], default="verify")
    parser.add_argument("--gpu-id", type=int, default=-1)
    args = parser.parse_args()
    copy_project(args.folder)
    variables = SLIVER | {"mirror": str(args.assets.resolve()), "verify": args.verify, "gpu_id": args.gpu_id}
    # As JSON and apart from its name: otherwise spaCy strips or misreads a value's dashes.
    options = [part for name, value in variables.items() for part in (f"--vars.{name}", json.dumps(value))]
    command = [sys.executable, "-m", "spacy", "project", "run", "all", ".", *options]
    sys.exit(subprocess.run(command, cwd=args.folder, check=False).returncode)


if __name__ == "__main__":
    main()
