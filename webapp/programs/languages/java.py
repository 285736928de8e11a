"""Java. A program starts in a class with a main method, in any package or folder."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from webapp.programs import tools
from webapp.programs.finding import C_LIKE_NOT_CODE, CannotRun, EntryPoint
from webapp.programs.languages.language import Language, Start
from webapp.programs.machine import MachineFault, ignore_path_errors
from webapp.programs.project import BUILD_FOLDER, Project, count_shared_folders, write_inside

_OUR_CLASSES = ".classes"
# The first two save about an eighth of the compiler's time. The third saves as much of each start of the program.
_JAVAC_SPEED_OPTIONS = "-J-Xms200m", "-J-Xmn128m", "-XDstringConcat=inline"
_NEEDS_JUNIT = re.compile(r"\bimport\s+(?:static\s+)?(?:org\.)?junit\b")
_PACKAGE = re.compile(r"\bpackage\s++([\w.]++)\s*;")
_BRACE_CLASS_OR_MAIN = re.compile(
    r"[{}]|\b(?:class|enum|record|interface)\s++(\w++)|\bvoid\s++main\s*+\([^()]{0,80}?(\w*+)[\s\[\]]*+\)"
)


class Java(Language):
    """Java, compiled by the javac on the PATH."""

    name, endings = "java", (".java",)

    def find_entries(self, sources: Mapping[str, str]) -> list[EntryPoint]:
        """List the files that have a main method."""
        return [entry for path in filter(self.owns, sources) if (entry := _find_java_main(path, sources[path]))]

    def build(self, project: Project, entry: EntryPoint) -> Start:
        """Compile what the main class needs."""
        compile_java(project, entry, into=_OUR_CLASSES)
        return Start(f"java {entry.java_class}", [jdk_tool("java"), "-cp", _OUR_CLASSES, entry.java_class])


def compile_java(project: Project, entry: EntryPoint, into: str) -> None:
    """Compile the Java sources that `entry` needs, and put the classes in the folder `into`.

    Each source is first copied, as UTF-8, to the folder that matches its `package` line. If two would have the same
    path, the one whose original folder is nearer to the main class's folder is used.
    """
    placed = {}
    for path in sorted(project.sources, key=lambda path: (count_shared_folders([path, entry.path]), -len(path))):
        if path.endswith(".java") and not path.endswith("module-info.java"):
            placed[path] = PurePosixPath(BUILD_FOLDER, *_package_of(project.sources[path]), PurePosixPath(path).name)
            write_inside(project.folder, str(placed[path]), project.sources[path].encode())
    if not placed:
        return  # its classes may be there already
    with ignore_path_errors():
        (project.folder / into).mkdir(exist_ok=True)  # the javac of Java 8 doesn't make it
    javac = [jdk_tool("javac"), *_JAVAC_SPEED_OPTIONS, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", into]
    tests = {placed[path] for path in placed if _NEEDS_JUNIT.search(project.sources[path])}
    everything = sorted(map(str, set(placed.values()) - tests))
    try:  # compile only what main needs, so that an unused test or draft does no harm
        needed = [str(placed[entry.path])] if entry.path in placed else everything
        _run_javac(project, [*javac, "-cp", BUILD_FOLDER, *needed])
    except CannotRun as failure:
        if "cannot find symbol" not in failure.message or needed == everything:
            raise
        _run_javac(project, [*javac, *everything])  # a class may be in a file of another name


def _run_javac(project: Project, command: Sequence[str]) -> None:
    """Run the compiler. If it fails, raise CannotRun with its errors and its version, which may be too old."""
    try:
        project.compile(command, project.builder)
    except CannotRun as failure:
        if not (version := tools.javac_version()):
            raise
        raise CannotRun(failure.status, f"{failure.message}\nThe compiler is {version}.") from None


def _find_java_main(path: str, text: str) -> EntryPoint | None:
    """Find the class that has the main method in a Java source. None if there is no main method.

    Since Java 25, a main method may stand outside every class. It then belongs to a class with the file's name.
    """
    code, depth, outer_class, entry = C_LIKE_NOT_CODE.sub(" ", text), 0, PurePosixPath(path).stem, None
    for found in _BRACE_CLASS_OR_MAIN.finditer(code):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[1] and not depth:
            outer_class = found[1]
        elif found[0].startswith("void") and not (entry and depth):
            uses_arguments = bool(found[2]) and len(re.findall(rf"\b{found[2]}\b", code)) > 1
            name = outer_class if depth else PurePosixPath(path).stem
            entry = EntryPoint(path, ".".join([*_package_of(text), name]), uses_arguments)
            if not depth:
                break
    return entry


def _package_of(text: str) -> Sequence[str]:
    """The parts of a Java source's package name, such as ["org", "gold"]. Empty if it declares no package."""
    found = _PACKAGE.search(C_LIKE_NOT_CODE.sub(" ", text))
    return list(filter(None, found[1].split("."))) if found else []


def jdk_tool(name: str) -> str:
    """The full path of a JDK program, such as "javac". Raises MachineFault if no JDK is installed."""
    if not (folder := tools.jdk_bin_folder()):
        raise MachineFault("Java programs need a JDK, and javac is not on the PATH. Install one, such as OpenJDK 21.")
    return str(folder / name)
