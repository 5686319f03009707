import hashlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import srsly
from fixtures.make_assets import add_translations
from spacy.cli import app
from typer.testing import CliRunner
from weasel.util import load_project_config

import spacy_absa.cli  # noqa: F401  (adds the absa commands)
from spacy_absa.corpus.files import CorpusError, list_files
from spacy_absa.corpus.prepare import checksums
from spacy_absa.corpus.prepare.fetch import fetch

PROJECT_FILE = Path(__file__).parents[3] / "project.yml"


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Path(shutil.copy(PROJECT_FILE, tmp_path / "project")).parent


@pytest.fixture
def fetch_one(tmp_path):
    """Fetch a project's only asset, and return where it is."""

    def fetch_one(**asset):
        config = {"vars": {"assets": "assets"}, "assets": [{"dest": "${vars.assets}/a/b", **asset}]}
        srsly.write_yaml(tmp_path / "project.yml", config)
        fetch(tmp_path, tmp_path / "assets")
        return tmp_path / "assets/a/b"

    return fetch_one


def test_project_pins_what_convert_checks(project):
    listed = load_project_config(project)["assets"]
    expected = {pattern.partition("/*")[0]: each for pattern, each in checksums.expected_checksums().items()}
    assert {each["dest"].removeprefix("assets/"): each["checksum"] for each in listed} == expected
    assert all(re.search("[0-9a-f]{40}", each.get("url") or each["git"]["commit"]) for each in listed)


def test_verify_names_every_changed_or_missing_asset(monkeypatch, write, tmp_path):
    expected = {"one.txt": md5("one"), "two.txt": md5("two"), "trees/*.mrg": md5("ab")}
    monkeypatch.setattr(checksums, "expected_checksums", lambda: expected)
    with pytest.raises(CorpusError, match="holds none of the corpora"):
        checksums.verify_assets(tmp_path)
    for name, text in {"one.txt": "one", "two.txt": "two", "trees/2.mrg": "b", "trees/1.mrg": "a"}.items():
        write(text, name)
    checksums.verify_assets(tmp_path)
    (tmp_path / "two.txt").unlink()
    write("c", "trees/3.mrg")
    with pytest.raises(CorpusError, match=f"two.txt is missing\n.*mrg has MD5 {md5('abc')}") as raised:
        checksums.verify_assets(tmp_path)
    assert "one.txt" not in str(raised.value)


def test_mirror_can_be_set_from_the_environment(project, monkeypatch):
    monkeypatch.setenv("ABSA_MIRROR", "/my mirror")
    commands = {each["name"]: each["script"] for each in load_project_config(project)["commands"]}
    assert commands["fetch"][0].endswith("--mirror '/my mirror'")


def test_mirror_gives_the_listed_assets_and_nothing_else(project, assets, write, monkeypatch):
    expected = {path: data for path, data in contents(assets).items() if path.parts[0] != "feedback"}
    (assets / "README.md").write_text("About this mirror.")
    write("(NP (NN stale))", "project/assets/treebanks/masc/stale.mrg")
    monkeypatch.chdir(project)
    result = CliRunner().invoke(app, ["absa", "fetch", "assets", "--mirror", str(assets)])
    assert result.exit_code == 0, result.output
    assert contents(project / "assets") == expected


def test_mirror_that_is_the_assets_folder_is_unharmed(project, assets):
    before = contents(assets)
    fetch(project, assets, mirror=assets)
    assert contents(assets) == before


def test_file_that_the_mirror_lacks_is_named(project, assets):
    (assets / "twitter/test.raw").unlink()
    with pytest.raises(CorpusError, match="test.raw is missing"):
        fetch(project, project / "assets", mirror=assets)


def test_download_replaces_a_changed_file_and_skips_a_current_one(fetch_one, write):
    source = write("right")
    write("changed", "assets/a/b")
    assert fetch_one(url=str(source), checksum=md5("right")).read_text() == "right"
    source.unlink()
    assert fetch_one(url=str(source), checksum=md5("right")).read_text() == "right"


def test_download_with_a_wrong_checksum_fails(fetch_one, write):
    with pytest.raises(CorpusError, match=f"corpus.txt did not give a file with MD5 {md5('right')}"):
        fetch_one(url=str(write("wrong")), checksum=md5("right"))


@pytest.fixture
def commit(write, tmp_path):
    """Commit files to the folder `trees` of a repository, and return them as a git asset."""

    def git(*arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(["git", "-C", tmp_path / "repo", *settings, *arguments], text=True)

    def commit(files):
        for name, text in files.items():
            write(text, f"repo/trees/{name}")
        git("init")
        git("add", "trees")
        git("commit", "--no-gpg-sign", "-m", "trees")
        return {"repo": str(tmp_path / "repo"), "path": "trees", "commit": git("rev-parse", "HEAD").strip()}

    return commit


def test_git_asset_comes_from_its_commit_after_the_branch_moves(fetch_one, commit):
    source, later = commit({"1.mrg": "pinned"}), commit({"1.mrg": "later"})
    with pytest.raises(CorpusError, match="git could not get commit fff"):
        fetch_one(git=source | {"commit": "f" * 40}, checksum=md5("pinned"))
    with pytest.raises(CorpusError, match=f"repo did not give a folder with MD5 {md5('pinned')}"):
        fetch_one(git=later, checksum=md5("pinned"))
    assert contents(fetch_one(git=source, checksum=md5("pinned"))) == {Path("1.mrg"): b"pinned"}


def test_of_mascs_hundred_files_those_named_wsj_are_left_out(fetch_one, commit, tmp_path):
    used = {f"letter{number:02}.mrg": f"(NP (CD {number}))" for number in range(64)}
    others = {f"wsj_{number:04}.mrg": "(NP (NN stocks))" for number in range(36)}
    pinned = md5("".join(used.values()))
    fetched = fetch_one(git=commit(used | others), checksum=pinned)
    assert sorted(path.name for path in fetched.iterdir()) == list(used)
    # `spacy project assets` takes all of them.
    assert checksums.checksum(tmp_path / "repo", "trees/*.mrg*") == pinned
    assert [path.name for path in list_files(tmp_path / "repo/trees", "*.mrg*")] == list(used)


def test_the_translations_come_from_the_mirror_when_asked_for(project, assets):
    add_translations(assets)
    fetch(project, project / "assets", mirror=assets)
    assert not (project / "assets/mabsa/food_zh_train.txt").exists()
    fetch(project, project / "assets", mirror=assets, translations=True)
    assert contents(project / "assets/mabsa") == contents(assets / "mabsa")


def test_a_translation_is_downloaded_from_its_domain_and_language(tmp_path, write, monkeypatch):
    write("right", "remote/food/zh/train.txt")
    config = {"vars": {"assets": "assets", "url": {"mabsa": str(tmp_path / "remote")}}, "assets": []}
    srsly.write_yaml(tmp_path / "project.yml", config)
    listed = {"mabsa/food_zh_train.txt": md5("right")}
    monkeypatch.setattr("spacy_absa.corpus.prepare.fetch.expected_checksums", lambda _: listed)
    fetch(tmp_path, tmp_path / "assets", translations=True)
    assert (tmp_path / "assets/mabsa/food_zh_train.txt").read_text() == "right"
