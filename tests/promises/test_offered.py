"""A program that was written against an earlier release keeps working."""

from pathlib import Path

import pytest
import srsly
from promises import interface

HERE = Path(__file__).parent


def recorded(kind):
    return [
        pytest.param(line["name"], line["offered"], id=f"{path.parent.name} {line['name']}")
        for path in sorted(HERE.glob("*/interface.jsonl"))
        for line in srsly.read_jsonl(path)
        if line["kind"] == kind
    ]


@pytest.mark.parametrize(("name", "then"), recorded("parameters"))
def test_a_name_imports_and_takes_the_same_arguments(name, then):
    if ".spark:" in name:
        pytest.importorskip("pyspark")
    now = interface.parameters(interface.resolve(name))
    assert (now is None) == (then is None)
    if then:
        assert now["positional"][: len(then["positional"])] == then["positional"]
        assert set(now["named"]) >= set(then["named"])
        assert set(now["required"]) <= set(then["required"])


@pytest.mark.parametrize(("command", "flags"), recorded("flags"))
def test_a_command_keeps_its_flags(command, flags):
    assert set(interface.flags()[command]) >= set(flags)


@pytest.mark.parametrize(("factory", "settings"), recorded("factories"))
def test_a_factory_keeps_its_settings(factory, settings):
    assert set(interface.factory_settings()[factory]) >= set(settings)


@pytest.fixture(scope="module")
def project_names():
    return interface.project_names(HERE.parents[1])


@pytest.mark.parametrize(("place", "names"), recorded("project"))
def test_the_project_keeps_its_commands_and_variables(place, names, project_names):
    assert set(project_names[place]) >= set(names)
