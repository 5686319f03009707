"""project.yml and pyproject.toml, read without running them."""

import ast
import re
import shlex
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from weasel.util import load_project_config

PROJECT = Path(__file__).parents[2]
PACKAGES = {"spacy_absa", "spacy_absa_plugin", "absa_bisyn"}


def commands(folder, **variables):
    # Weasel makes the project's directories as it reads it.
    (folder / "project.yml").write_bytes((PROJECT / "project.yml").read_bytes())
    config = load_project_config(folder, overrides={f"vars.{name}": each for name, each in variables.items()})
    return config["workflows"], {each["name"]: each for each in config["commands"]}


def test_an_override_reaches_every_command_through_the_shared_arguments(tmp_path):
    _, listed = commands(tmp_path, gpu_id=3, corpus="my corpus", train_options="--training.max_steps 4")
    lines = [shlex.split(line) for each in listed.values() for line in each["script"]]
    trainings = [words for words in lines if words[2:4] == ["spacy", "train"]]
    assert trainings
    for words in trainings:
        assert words[words.index("--gpu-id") + 1] == "3"
        assert words[words.index("--paths.corpus") + 1] == "my corpus"
        assert words[-2:] == ["--training.max_steps", "4"]
    assert [word for words in lines for word in words if "${" in word or word.startswith("corpus")] == []


def test_all_makes_each_input_before_it_is_needed(tmp_path):
    workflows, listed = commands(tmp_path)
    made = []
    for name in workflows["all"]:
        for needed in map(Path, listed[name].get("deps", [])):
            is_source = needed.parts[0] not in {"corpus", "training"} and (PROJECT / needed).exists()
            assert is_source or any(map(needed.is_relative_to, made)), f"{name} needs {needed}"
        made += listed[name].get("outputs", [])


def distribution_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_modules():
    for path in (path for name in PACKAGES for path in (PROJECT / name).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_dependencies_are_what_we_import():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    required = set(map(distribution_name, project["dependencies"]))
    extras = project["optional-dependencies"]
    optional = {distribution_name(each) for name in extras.keys() - {"dev"} for each in extras[name]}
    owners = packages_distributions()
    modules = set(imported_modules()) - sys.stdlib_module_names - PACKAGES
    imported = {distribution_name(owners.get(module, [module])[0]) for module in modules}
    assert imported - optional - required == set()
    # configs/spacy_transformers.cfg runs the one, and the other is onnx's, less a slow release.
    assert required - imported == {"spacy-transformers", "ml-dtypes"}
