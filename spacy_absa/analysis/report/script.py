"""The page's modules as one script, since a single file cannot import others.

They then share a scope, so no two may declare the same name, and none may rename what it imports.
"""

import re
from graphlib import TopologicalSorter
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]+ from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def join_modules() -> str:
    folder = files(__package__) / "assets" / "scripts"
    names = sorted(each.name for each in folder.iterdir() if each.name.endswith(".js"))
    sources = {name: (folder / name).read_text("utf-8") for name in names}
    order = TopologicalSorter({name: _IMPORT.findall(source) for name, source in sources.items()})
    return "\n".join(_EXPORT.sub("", _IMPORT.sub("", sources[name])) for name in order.static_order())
