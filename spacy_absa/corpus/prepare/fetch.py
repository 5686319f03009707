"""Getting the assets that project.yml lists, from their pinned addresses or from a local mirror.

`spacy project assets` takes no mirror, cannot pin a git asset to a commit, and succeeds on a wrong checksum.
"""

import shutil
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from weasel.cli.assets import fetch_asset
from weasel.util import get_checksum, load_project_config

from ..files import CorpusError, corpus_files
from .checksums import expected_checksums


def fetch(project: Path, assets: Path, *, mirror: Path | None = None, translations: bool = False) -> None:
    """Fill `assets`. A mirror's files are not checked here, since `convert` may be told to take others."""
    folder = assets.resolve()
    config = load_project_config(project, overrides={"vars.assets": str(folder)})
    for asset in _translations(folder, config["vars"]["url"]["mabsa"]) if translations else config["assets"]:
        dest = Path(asset["dest"])
        if mirror is not None:
            _copy(mirror / dest.relative_to(folder), dest)
        elif not _is_current(dest, asset["checksum"]):
            _download(project, asset, dest)


def _translations(folder: Path, url: str) -> Iterator[dict[str, Any]]:
    """The rest of M-ABSA, whose files are too many to list in project.yml."""
    for name, checksum in expected_checksums("translations").items():
        address = f"{url}/{Path(name).name.replace('_', '/')}"
        yield {"dest": folder / name, "url": address, "checksum": checksum}


def _is_current(dest: Path, checksum: str) -> bool:
    return dest.exists() and get_checksum(dest) == checksum


def _download(project: Path, asset: Mapping[str, Any], dest: Path) -> None:
    if "git" in asset:
        _check_out(asset["git"], dest)
        failure = f"{asset['git']['repo']} did not give a folder"
    else:
        dest.unlink(missing_ok=True)  # Weasel never overwrites
        fetch_asset(project, asset["url"], dest)
        failure = f"{asset['url']} did not give a file"
    if not _is_current(dest, asset["checksum"]):
        raise CorpusError(f"{failure} with MD5 {asset['checksum']}")


def _check_out(source: Mapping[str, str], dest: Path) -> None:
    repo, commit = source["repo"], source["commit"]
    steps = (["init"], ["fetch", "--depth=1", repo, commit], ["checkout", commit, "--", source["path"]])
    with TemporaryDirectory() as clone:
        for step in steps:
            # Git for Windows would otherwise change the line ends, and so the checksums.
            command = ["git", "-C", clone, "-c", "core.autocrlf=false", *step]
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                raise CorpusError(f"git could not get commit {commit} of {repo}:\n{result.stderr.strip()}")
        _copy(Path(clone, source["path"]), dest)


def _copy(source: Path, dest: Path) -> None:
    """Copy a file or a flat folder, without its permissions: a mirror is often read-only."""
    if not source.exists():
        raise CorpusError(f"{source} is missing. A mirror is laid out as assets/README.md says.")
    if dest.exists() and dest.samefile(source):
        return
    if source.is_file():
        dest.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, dest)
        return
    if dest.exists():
        # A file left from another source would be read as part of the corpus.
        shutil.rmtree(dest)
    for path in corpus_files(source, "*"):
        _copy(path, dest / path.name)
