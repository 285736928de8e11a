"""Works out from a Python script's imports whether it is part of a package, and so how it must be started."""

import re
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

Parts = tuple[str, ...]
"""A path or a module's name, cut into its parts: ("gold", "dwarf") for gold/dwarf.py or gold.dwarf."""

_IMPORT = re.compile(r"(?m)^[ \t]*+(?:from[ \t]++([\w.]++)[ \t]++)?import[ \t]*+(\([\w\s,]*+|[ \t\w.,*]*+)")
_RELATIVE_IMPORT = re.compile(r"(?m)^[ \t]*+from[ \t]++(\.{1,9})[\w. \t]*?import\b")
_UNNAMED_PACKAGE = "program"


class ModuleStart(NamedTuple):
    """How to start a script with `python -m`.

    If the project's own folder is a package, `outer` is that package's name, and the paths begin with it.
    """

    module: str
    search_path: list[Parts]  # the folders in which Python must look for modules
    outer: Parts


def find_module_start(path: str, sources: Mapping[str, str]) -> ModuleStart | None:
    """Work out how to start the script at `path` as a module. None if its imports work when it is run as a file."""
    files = {PurePosixPath(each).with_suffix("").parts: text for each, text in sources.items() if each.endswith(".py")}
    modules = {file[:end] for file in files for end in range(1, len(file) + 1)}
    script = PurePosixPath(path).with_suffix("").parts
    folder = script[:-1]
    used = [script, *(file for file in files if file[: len(folder)] == folder and not file[-1].startswith("test"))]
    names = [name for file in used for name in _absolute_imports(file, files)]

    # A depth counts the folders from the project's top down to where Python must look. Below 0, that is above the top.
    places = [place for name in names if (place := _find_import(name, folder, modules))]
    if _RELATIVE_IMPORT.search(files[script]):
        depth = min(len(file) - 1 - len(dots) for file in used for dots in _RELATIVE_IMPORT.findall(files[file]))
        places.append((depth, (_UNNAMED_PACKAGE,) * -depth))
    if not places:
        return None
    depth, outer = min(places, key=lambda place: place[0])
    whole, root = (*outer, *script), max(depth, 0)
    if any("." in part for part in whole[root:]):
        return None  # no module can have such a name
    imports_a_neighbour = any((*folder, name[0]) in modules and name[0] != whole[root] for name in names)
    search_path = [whole[:root], *([whole[:-1]] if imports_a_neighbour else [])]
    return ModuleStart(".".join(whole[root:]).removesuffix(".__main__"), search_path, outer)


def _find_import(name: Parts, folder: Parts, modules: Collection[Parts]) -> tuple[int, Parts] | None:
    """Find the depth above `folder` from which a module can be imported, and the name that the project's top needs.

    None if the module is in `folder` itself, or isn't the project's.
    """
    for depth in reversed(range(len(folder) + 1)):
        if (*folder[:depth], *name) in modules:
            return (depth, ()) if depth < len(folder) else None
    return (-1, name[:1]) if name[1:] in modules else None


def _absolute_imports(source: Parts, files: Mapping[Parts, str]) -> Iterator[Parts]:
    """Yield the name of each module that a source may import, leaving out relative imports and Python's own modules."""
    for package, listed in _IMPORT.findall(files[source]):
        names = [tuple(name.split(".")) for name in re.findall(r"(?:^|[,(])\s*+(\w[\w.]*+)", listed)]
        if package:
            parts = tuple(package.split("."))
            # From a file, the names are what it defines. No file imports itself: there the name is its package's.
            is_a_file = any(file[-len(parts) :] == parts for file in files if file != source)
            names = [parts, *([] if is_a_file else [parts + name for name in names])]
        yield from (name for name in names if name[0] and name[0] not in sys.stdlib_module_names)
