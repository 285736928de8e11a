"""C and C++. We build the sources ourselves, as a Makefile often fits only its author's computer."""

import os
import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from webapp.formats.source_files import C_ENDINGS, CPP_ENDINGS, HEADER_ENDINGS
from webapp.programs import tools
from webapp.programs.finding import C_LIKE_NOT_CODE, CannotRun, EntryPoint, is_old_file, is_side_file, preferring
from webapp.programs.languages.language import Language, Start
from webapp.programs.machine import MachineFault, one_line
from webapp.programs.project import BUILD_FOLDER, Project, as_argument, count_shared_folders, write_inside

BUILD_SCRIPTS = "makefile", "gnumakefile", "cmakelists.txt"  # we read them only to see which sources they name

_UNIT_ENDINGS = *C_ENDINGS, *CPP_ENDINGS
_MAX_UNITS, _MAX_BROKEN_UNITS = 60, 5
_PROGRAM = ".program.exe"
_MAIN = re.compile(r"\bmain\s*+\(([^()]{0,200}+)\)\s*+(?:try\s*+)?\{")
_INCLUDE = re.compile(r'(?m)^([ \t]*+#[ \t]*+include[ \t]*+)"([^"\n]++)"')
_ONLY_IN_CPP = re.compile(r"#[ \t]*+include[ \t]*+<\w++>|\bstd::|\busing\s++namespace\b|\bpublic:")
_WINDOWS_HEADER = re.compile(r"(?i)\b(?:windows|conio|direct|io|dos|tchar|process)\.h(?=: No such|' file not found)")
# Without optimising, and as forgiving as the compilers that beginners use.
_OPTIONS = "-w", "-fpermissive", "-fcommon"
_STANDARDS = {"c": "-std=gnu17", "c++": "-std=gnu++2a"}
# This is linked into each program, so that the lines that it printed before a crash are not lost.
_PRINT_EACH_LINE = """#include <stdio.h>
__attribute__((constructor)) static void print_each_line(void) { setvbuf(stdout, NULL, _IOLBF, BUFSIZ); }
"""


class CFamily(Language):
    """C or C++. A program starts in the file that has `main`."""

    def __init__(self, name: str, endings: tuple[str, ...]) -> None:
        self.name, self.endings = name, endings

    def find_entries(self, sources: Mapping[str, str]) -> list[EntryPoint]:
        """List the files with a `main`, leaving out old versions, trials and a module's own test if possible."""
        entries = [entry for path in filter(self.owns, sources) if (entry := _find_main(path, sources[path]))]
        return preferring(
            entries,
            lambda entry: not is_side_file(entry.path),
            lambda entry: _is_in_build_script(entry.path, sources),
            lambda entry: entry.takes_arguments,
            lambda entry: not _has_header(entry.path, sources),
        )

    def build(self, project: Project, entry: EntryPoint) -> Start:
        """Compile and link the program. Raises MachineFault if the compiler can't build any program at all."""
        included = _write_sources(project)
        units = _other_units(entry.path, project.sources, included)
        build = _Build(
            project, is_cpp=any(_is_cpp(path, project.sources) for path in [entry.path, *included[entry.path]])
        )
        try:
            build.make_program(entry.path, units, set().union(*included.values()))
        except CannotRun as failure:
            build.check_compiler()
            if not (header := _WINDOWS_HEADER.search(failure.message)):
                raise
            advice = f"{header[0]} exists only on Windows. Take it out, with the calls that need it."
            raise CannotRun(failure.status, f"{advice}\n{failure.message}") from None
        if not os.access(program := project.folder / _PROGRAM, os.X_OK):
            raise MachineFault("Programs can’t be started in the temporary folder. Set TMPDIR to another folder.")
        command = str(program) if os.name == "nt" else as_argument(_PROGRAM)  # Windows looks in our own folder
        return Start(f"./{PurePosixPath(entry.path).stem}", [command], crashes_silently=True)


class _Build:
    """The compiler's work on one project."""

    def __init__(self, project: Project, *, is_cpp: bool) -> None:
        self._project, self._dialect = project, "c++" if is_cpp else "c"
        self._compiler = tools.c_compiler(is_cpp=is_cpp)
        headers = [path for path in project.sources if path.endswith(HEADER_ENDINGS)]
        folders = dict.fromkeys(str(folder) for path in headers for folder in PurePosixPath(path).parents[:2])
        self._search = [word for folder in folders for word in ("-idirafter", as_argument(folder))]  # for <dwarf.h>

    def make_program(self, main: str, units: Sequence[str], included: set[str]) -> None:
        """Compile `main` and the other `units`, and link those that it needs. An unused draft then does no harm."""
        write_inside(self._project.folder, ours := f"{BUILD_FOLDER}/lines.c", _PRINT_EACH_LINE.encode())
        linked, library, failures = [self._compile(main, "main"), ours], [], []
        for number, path in enumerate(units):
            try:
                library.append(self._compile(path, str(number)))
            except CannotRun as failure:
                failures.append(failure)
                if _has_header(path, included) or len(failures) > _MAX_BROKEN_UNITS:
                    raise
        if library:  # from a library, the linker takes the first unit that has what it lacks
            linked.append(f"{BUILD_FOLDER}/units.a")
            self._run(tools.required("ar", "C and C++"), "rcs", linked[-1], *library)
        try:
            self._run(self._compiler, "-w", "-o", _PROGRAM, *linked, "-lm", "-pthread")
        except CannotRun as failure:
            raise next(iter(failures), failure) from None

    def check_compiler(self) -> None:
        """Raise MachineFault if the compiler can't build an empty program, as when its libraries are not installed."""
        text = f"#include <{'string' if self._dialect == 'c++' else 'stdio.h'}>\nint main() {{ return 0; }}\n"
        write_inside(self._project.folder, trial := f"{BUILD_FOLDER}/trial.c", text.encode())
        try:
            self._run(self._compiler, _STANDARDS[self._dialect], "-x", self._dialect, trial, "-o", _PROGRAM)
        except CannotRun as failure:
            why = one_line(failure.message.encode())
            raise MachineFault(f"{self._compiler} doesn’t work on this machine: {why}") from None

    def _compile(self, path: str, name: str) -> str:
        """Compile one source, and return the path of its object file. Only the program's start keeps its `main`."""
        options = [*_OPTIONS, _STANDARDS[self._dialect], *self._search, *(["-Dmain=unused_main"] * (name != "main"))]
        target = f"{BUILD_FOLDER}/{name}.o"
        self._run(self._compiler, *options, "-x", self._dialect, "-c", as_argument(path), "-o", target)
        return target

    def _run(self, *command: str) -> None:
        """Run one step of the build in the program's sandbox, as a source can include any file."""
        self._project.compile(command, self._project.runner)


def _find_main(path: str, text: str) -> EntryPoint | None:
    """Find the function `main` in a source. None if it has none."""
    code = C_LIKE_NOT_CODE.sub(" ", text)
    if not (found := _MAIN.search(code)):
        return None
    names = re.findall(r"\w+", found[1])
    return EntryPoint(path, "", len(names) > 2 and len(re.findall(rf"\b{names[-1]}\b", code)) > 1)


def _is_cpp(path: str, sources: Mapping[str, str]) -> bool:
    """Whether a file is C++. The text decides for a header and for .c and .C, which beginners use for both."""
    if path.lower().endswith((".c", ".h")):
        return bool(
            _ONLY_IN_CPP.search(re.sub(r"(?s)__cplusplus.*?(?:#endif|\Z)", "", C_LIKE_NOT_CODE.sub(" ", sources[path])))
        )
    return path.endswith((*CPP_ENDINGS, *HEADER_ENDINGS))


def _has_header(path: str, others: Iterable[str]) -> bool:
    """Whether one of the `others` is the header of this source, as dwarf.h is for dwarf.c."""
    stem = PurePosixPath(path).stem.lower()
    return any(each.endswith(HEADER_ENDINGS) and PurePosixPath(each).stem.lower() == stem for each in others)


def _is_in_build_script(path: str, sources: Mapping[str, str]) -> bool:
    """Whether a Makefile or a CMakeLists.txt names this source or its object file, outside a comment."""
    name = re.compile(rf"(?m)^[^#\n]*?(?<![\w.-]){re.escape(PurePosixPath(path).stem)}\.(?:o|c|cc|cpp|cxx|C)\b")
    return any(name.search(text) for each, text in sources.items() if posixpath.basename(each).lower() in BUILD_SCRIPTS)


def _write_sources(project: Project) -> dict[str, list[str]]:
    """Write each source again, as UTF-8, with the true path in each #include "…". Returns what each one includes.

    So a header is found in any folder, and with the backslashes and the letter case that Windows allows.
    """
    paths = [path for path in project.sources if path.endswith((*_UNIT_ENDINGS, *HEADER_ENDINGS))]
    included: dict[str, list[str]] = {path: [] for path in paths}

    def with_true_path(path: str, line: re.Match[str]) -> str:
        typed, folder = line[2].replace("\\", "/"), posixpath.dirname(path)
        if (found := posixpath.normpath(posixpath.join(folder, typed))) not in included:
            ending = "/" + re.sub(r"^(?:\.\.?/)+", "", typed).lower()
            if not (fitting := [each for each in paths if f"/{each}".lower().endswith(ending)]):
                return line[0]
            found = min(fitting, key=lambda each: (is_old_file(each), -count_shared_folders([each, path]), len(each)))
        included[path].append(found)
        return f'{line[1]}"{posixpath.relpath(f"/{found}", f"/{folder}")}"'

    for path in paths:
        write_inside(project.folder, path, _INCLUDE.sub(partial(with_true_path, path), project.sources[path]).encode())
    return included


def _other_units(main: str, sources: Mapping[str, str], included: Mapping[str, list[str]]) -> list[str]:
    """List the sources that the program in `main` may need, the likeliest first."""
    units = [
        path
        for path in included
        if path.endswith(_UNIT_ENDINGS) and path != main and path not in included[main]
        if _has_header(path, sources) or not _find_main(path, sources[path])
        if not is_old_file(path) or is_old_file(main) or _is_in_build_script(path, sources)
    ]

    def unlikeliness(path: str) -> tuple[object, ...]:
        is_named = _is_in_build_script(path, sources)
        return not is_named, not _has_header(path, sources), -count_shared_folders([path, main]), len(path), path

    return sorted(units, key=unlikeliness)[:_MAX_UNITS]
