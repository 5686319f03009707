"""Checking that the assets are the pinned ones, whether they were downloaded or come from a mirror."""

import hashlib
from importlib.resources import files
from pathlib import Path

from ..files import MISSING_HELP, CorpusError, corpus_files
from .translations import has_translations


def expected_checksums(listing: str = "assets") -> dict[str, str]:
    """The MD5 of each file, or of each pattern that stands for a folder's files."""
    lines = files(__package__).joinpath(f"{listing}.md5").read_text(encoding="utf-8").splitlines()
    return {pattern: digest for digest, pattern in map(str.split, lines)}


def checksum(assets: Path, pattern: str) -> str | None:
    """The MD5 of the matching files, joined in order of name. None if there are none."""
    paths = corpus_files(assets, pattern)
    digest = hashlib.md5(usedforsecurity=False)
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest() if paths else None


def verify_assets(assets: Path) -> None:
    expected = expected_checksums()
    if has_translations(assets):
        expected |= expected_checksums("translations")
    found = {pattern: checksum(assets, pattern) for pattern in expected}
    if not any(found.values()):
        raise CorpusError(f"{assets} holds none of the corpora. {MISSING_HELP}")
    problems = [
        f"{assets / pattern} " + (f"has MD5 {digest}, not {expected[pattern]}" if digest else "is missing")
        for pattern, digest in found.items()
        if digest != expected[pattern]
    ]
    if problems:
        raise CorpusError("\n".join([*problems, f"{MISSING_HELP} To convert other data, pass --no-verify."]))
