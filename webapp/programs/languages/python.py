"""Python. A program starts in a script that no other script imports."""

import os
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from webapp.programs import tools
from webapp.programs.finding import EntryPoint
from webapp.programs.languages.language import Language, Start
from webapp.programs.languages.python_packages import find_module_start
from webapp.programs.machine import ignore_path_errors
from webapp.programs.project import Project, as_argument, copy_project

_OUR_PACKAGES = ".packages"
_SYNTAX_CHECK = "import ast, sys; sys.tracebacklimit = 0; ast.parse(open(sys.argv[1], 'rb').read(), sys.argv[1])"
_READS_ARGUMENTS = re.compile(r"\bargv\b|\bargparse\b")


class Python(Language):
    """Python, run by the interpreter that runs us."""

    name, endings = "python", (".py",)

    def find_entries(self, sources: Mapping[str, str]) -> list[EntryPoint]:
        """List the Python files in which the program may start, leaving out tests and imported modules if possible."""
        scripts = {path: text for path, text in sources.items() if self.owns(path)}
        imports = {
            path: set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^[ \t]*+(?:import|from) .*", text))))
            for path, text in scripts.items()
        }
        imported = {"__init__", "setup", "conftest"}.union(*imports.values())
        readers = {PurePosixPath(path).stem for path, text in scripts.items() if _READS_ARGUMENTS.search(text)}
        entries = [EntryPoint(path, "", bool(readers & {PurePosixPath(path).stem, *imports[path]})) for path in scripts]
        entries = [entry for entry in entries if not re.search(r"(?:^|/)test[^/]*$|_test\.py$", entry.path)] or entries
        return [
            entry
            for entry in entries
            if PurePosixPath(entry.path).stem not in imported or "__main__" in scripts[entry.path]
        ] or entries

    def build(self, project: Project, entry: EntryPoint) -> Start:
        """Check the script's syntax, and say how it is started."""
        python, script = str(tools.python_executable()), as_argument(entry.path)
        project.compile([python, "-I", "-S", "-c", _SYNTAX_CHECK, script], project.runner)
        return self.choose_start(project, entry)

    def choose_start(self, project: Project, entry: EntryPoint) -> Start:
        """Choose whether the script is started as a file or as a module. Its syntax may be wrong."""
        python, script = str(tools.python_executable()), as_argument(entry.path)
        if not (start := find_module_start(entry.path, project.sources)):
            return Start(f"python3 {entry.path}", [python, "-s", script])
        base = _OUR_PACKAGES if start.outer else os.curdir
        if start.outer:  # our folder hasn't the package's name, so a copy gets it
            with ignore_path_errors():
                (copy := project.folder.joinpath(base, *start.outer)).mkdir(parents=True)
                copy_project(project.folder, copy, without={_OUR_PACKAGES})
        search_path = os.pathsep.join(str(Path(base, *folder)) for folder in start.search_path)
        command = [python, "-s", "-P", "-m", start.module]
        return Start(f"python3 -m {start.module}", command, variables={"PYTHONPATH": search_path})
