"""What the installed release offers to programs, as plain data."""

import inspect
import pkgutil
from importlib import import_module
from importlib.metadata import distribution

import spacy
import srsly
import typer
from thinc.api import Config

EXPORTING = ["spacy_absa", "spacy_absa.analysis", "spacy_absa.analysis.report", "spacy_absa.cli"]
DOCUMENTED = [
    "absa_bisyn:load",
    "absa_bisyn:load_accurate",
    "absa_bisyn:load_large",
    "absa_bisyn:load_multilingual",
    "absa_bisyn:load_multilingual_small",
    "spacy_absa.analysis.spark:add_aspects",
    "spacy_absa.categories.component:Categorizer.set_seeds",
    "spacy_absa.categories.component:Categorizer.initialize",
]


def python_names():
    names = [f"{module}:{name}" for module in EXPORTING for name in import_module(module).__all__]
    own = vars(import_module("spacy_absa.annotations"))
    for name, value in own.items():
        if name.isupper() or getattr(value, "__module__", "") == "spacy_absa.annotations":
            names += [] if name.startswith("_") else [f"spacy_absa.annotations:{name}"]
    return names + DOCUMENTED


def registered_names():
    points = distribution("absa-bisyn").entry_points
    return [f"@{each.group.removeprefix('spacy_')}:{each.name}" for each in points if "." in each.name]


def resolve(name):
    """The object of `module:name`, or of `@registry:name`."""
    return spacy.registry.get(*name[1:].split(":")) if name.startswith("@") else pkgutil.resolve_name(name)


def parameters(offered):
    """A function's or a class's parameters: those that go by position, all of them, and the required."""
    is_error = isinstance(offered, type) and issubclass(offered, Exception)
    if is_error or not (inspect.isfunction(offered) or isinstance(offered, type)):
        return None
    named = [each for each in inspect.signature(offered).parameters.values() if "VAR_" not in each.kind.name]
    return {
        "positional": [each.name for each in named if each.kind != each.KEYWORD_ONLY],
        "named": [each.name for each in named],
        "required": [each.name for each in named if each.default is each.empty],
    }


def flags():
    commands = typer.main.get_command(resolve("spacy_absa.cli:app")).commands
    return {
        name: [
            flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"
        ]
        for name, command in commands.items()
    }


def factory_settings():
    nlp = spacy.blank("en")
    names = distribution("absa-bisyn").entry_points.select(group="spacy_factories").names
    return {name: list(nlp.get_factory_meta(name).default_config) for name in sorted(names)}


def project_names(checkout):
    """What `spacy project run` takes, and the variables of each config."""
    project = srsly.read_yaml(checkout / "project.yml")
    runnable = [*project["workflows"], *(each["name"] for each in project["commands"])]
    names = {"project run": runnable, "project vars": list(project["vars"])}
    for path in sorted((checkout / "configs").glob("*.cfg")):
        config = Config().from_disk(path, interpolate=False)
        names[path.name] = [f"{part}.{name}" for part in ("paths", "vars") for name in config.get(part, {})]
    return names
