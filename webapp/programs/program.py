"""Builds a student's project once, and then runs it in a fresh copy of its folder for each case."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from webapp.checking.runs import Call, Outcome
from webapp.formats.archives import File
from webapp.formats.decoding import MEGABYTE, decode
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.programs import blame, tools
from webapp.programs.finding import CannotRun, EntryPoint, find_entry_point, package_of
from webapp.programs.machine import MachineFault, ignore_path_errors
from webapp.programs.nothing_to_run import explain_no_source
from webapp.programs.python_packages import find_module_start
from webapp.programs.running import INPUT_FILE, CommandResult, CommandRunner, Limits
from webapp.programs.scratch import scratch_folder

BUILD_LIMITS = Limits(seconds=60, memory=1024 * MEGABYTE, folder=200 * MEGABYTE)

_OUR_SOURCES, _OUR_CLASSES, _OUR_PACKAGES = ".sources", ".classes", ".packages"
_ERROR_LINES = 20
# The first two save about an eighth of the compiler's time. The third saves as much of each start of the program.
_JAVAC_SPEED_OPTIONS = "-J-Xms200m", "-J-Xmn128m", "-XDstringConcat=inline"
_SYNTAX_CHECK = "import ast, sys; sys.tracebacklimit = 0; ast.parse(open(sys.argv[1], 'rb').read(), sys.argv[1])"
_NEEDS_JUNIT = re.compile(r"\bimport\s+(?:static\s+)?(?:org\.)?junit\b")
_OUTSIDE_FOLDER_ERROR = re.compile(
    rb"Read-only file system"
    rb"|(?:FileNotFound|NoSuchFile|AccessDenied|Permission)\w+: .{0,60}?(?<![\w.])(?:/|\.\./|[A-Z]:\\)"
)
# Ways to read the keyboard, each with the errors that follow when there is no input.
_ERRORS_WITHOUT_INPUT = {
    r"System\.in\b|\binput\(|sys\.stdin": (
        rb"EOFError|NoSuchElementException|NullPointerException.{0,300}\s+at (?:java\.base/)?java\.io\.File"
    ),
    r"\bIO\.readln\b": (  # it returns null
        rb"Cannot parse null string"
        rb'|NullPointerException(?:: Cannot invoke "String\.|.{0,300}\s+at java\.base/java\.(?:io|nio|util\.Objects))'
    ),
}


class Commands(NamedTuple):
    """The shell commands that build and run a project. For one that is None, we choose a command ourselves."""

    build: str | None = None
    run: str | None = None


class BuiltProgram:
    """A student's project in a temporary folder, ready to run. `build_program` makes one."""

    def __init__(self, folder: Path, sources: Mapping[str, str], runner: CommandRunner) -> None:
        self._folder, self._sources, self._runner = folder, sources, runner
        self._start: Sequence[str] = ()  # the command without its arguments; empty if a shell runs `_typed`
        self._typed = ""  # the command as its author would type it

    def source_matches(self, pattern: str) -> bool:
        """Whether the regular expression is found in any of the project's source files."""
        return any(re.search(pattern, text) for text in self._sources.values())

    def command_line(self, call: Call) -> str:
        """The command that runs the program for this call, as its author would type it."""
        if self._start:
            return f"{self._typed} {_quoted(call.arguments.values())}".rstrip()
        line = self._typed
        for name, value in call.arguments.items():
            line = line.replace(f"{{{name}}}", _quoted([value]))
        return line

    def run(self, call: Call, limits: Limits) -> Outcome:
        """Run the program once. Raises MachineFault if this machine may have affected the outcome."""
        command = [*self._start, *call.arguments.values()] if self._start else _shell_command(self.command_line(call))
        run_once = partial(self._run_in_fresh_copy, command, call, limits)
        result, outcome = run_once()
        blame.raise_if_machine_fault(result, lambda: run_once()[0], command, self._runner)
        return outcome

    def _run_in_fresh_copy(self, command: Sequence[str], call: Call, limits: Limits) -> tuple[CommandResult, Outcome]:
        """Copy the project and the call's files to a new folder, run the command there, and collect what it wrote."""
        with scratch_folder() as folder:
            _copy_project(self._folder, folder, without={*call.files, call.output_file, _OUR_SOURCES, INPUT_FILE})
            for name, text in {**call.files, **({INPUT_FILE: call.stdin} if call.stdin else {})}.items():
                (folder / name).write_bytes(text.encode())
            before = set(folder.iterdir())
            result = self._runner.run(command, folder, limits, call.output_file)
            output, others = None, []
            with ignore_path_errors():
                others = sorted(path.name for path in set(folder.iterdir()) - before)
                if (path := folder / call.output_file).is_file() and not path.is_symlink():
                    with path.open("rb") as file:
                        output = file.read(limits.output)
        errors = result.errors.replace(os.fsencode(folder) + os.sep.encode(), b"")
        error_kind = self._classify_errors(errors + result.printed[-2_000:], has_failed=result.exit_status != 0)
        return result, Outcome(result.limit_exceeded, error_kind, output, result.printed, errors, others[:3])

    def _classify_errors(self, errors: bytes, *, has_failed: bool) -> str:
        """Name the kind of failure that a program's error messages show, such as "crash". Empty if there is none."""
        if re.search(rb"OutOfMemoryError|MemoryError", errors):
            return "out-of-memory"
        if _OUTSIDE_FOLDER_ERROR.search(errors[:20_000]):
            return "outside-folder"
        if any(self.source_matches(way) and re.search(error, errors) for way, error in _ERRORS_WITHOUT_INPUT.items()):
            return "waits-for-input"
        return "crash" if has_failed else ""

    def build(self, commands: Commands, builder: CommandRunner) -> None:
        """Compile the project with `builder`, and choose the command that runs it. Raises CannotRun if that fails."""
        if commands.build:
            self._compile(builder, _shell_command(commands.build))
        if commands.run:
            self._typed = commands.run
            if not commands.build and re.match(r"\s*java\s+[\w.]+(?<!\.java)(?:\s|$)", commands.run):
                self._build_java(EntryPoint("", commands.run.split()[1], takes_arguments=True), builder, into=".")
            return
        entry = find_entry_point(self._sources)
        if entry.java_class:
            self._build_java(entry, builder, into=_OUR_CLASSES)
            self._start = [_jdk_tool("java"), "-cp", _OUR_CLASSES, entry.java_class]
            self._typed = f"java {entry.java_class}"
        else:
            self._build_python(entry.path)

    def _build_python(self, path: str) -> None:
        """Check the syntax of the script at `path`, and choose whether it is started as a file or as a module."""
        python = str(tools.python_executable())
        script = os.path.join(os.curdir, path)  # noqa: PTH118 (its name may begin with -)
        self._compile(self._runner, [python, "-I", "-S", "-c", _SYNTAX_CHECK, script])
        if not (start := find_module_start(path, self._sources)):
            self._start, self._typed = [python, "-s", script], f"python3 {path}"
            return
        base = _OUR_PACKAGES if start.outer else os.curdir
        if start.outer:  # our folder hasn't the package's name, so a copy gets it
            with ignore_path_errors():
                (copy := self._folder.joinpath(base, *start.outer)).mkdir(parents=True)
                _copy_project(self._folder, copy, without={_OUR_PACKAGES})
        search_path = os.pathsep.join(str(Path(base, *folder)) for folder in start.search_path)
        self._runner = CommandRunner(self._runner.sandbox, {"PYTHONPATH": search_path})
        self._start, self._typed = [python, "-s", "-P", "-m", start.module], f"python3 -m {start.module}"

    def _build_java(self, entry: EntryPoint, builder: CommandRunner, into: str) -> None:
        """Compile the Java sources that `entry` needs, and put the classes in the folder `into`.

        Each source is first copied, as UTF-8, to the folder that matches its `package` line. If two would have the same
        path, the one whose original folder is nearer to the main class's folder is used.
        """
        placed = {}
        for path in sorted(self._sources, key=lambda path: (_count_shared_folders([path, entry.path]), -len(path))):
            if path.endswith(".java") and not path.endswith("module-info.java"):
                placed[path] = PurePosixPath(_OUR_SOURCES, *package_of(self._sources[path]), PurePosixPath(path).name)
                _write_inside(self._folder, str(placed[path]), self._sources[path].encode())
        if not placed:
            return  # its classes may be there already
        with ignore_path_errors():
            (self._folder / into).mkdir(exist_ok=True)  # the javac of Java 8 doesn't make it
        javac = [_jdk_tool("javac"), *_JAVAC_SPEED_OPTIONS, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", into]
        tests = {placed[path] for path in placed if _NEEDS_JUNIT.search(self._sources[path])}
        everything = sorted(map(str, set(placed.values()) - tests))
        try:  # compile only what main needs, so that an unused test or draft does no harm
            needed = [str(placed[entry.path])] if entry.path in placed else everything
            self._compile(builder, [*javac, "-cp", _OUR_SOURCES, *needed])
        except CannotRun as failure:
            if "cannot find symbol" not in failure.message or needed == everything:
                raise
            self._compile(builder, [*javac, *everything])  # a class may be in a file of another name

    def _compile(self, builder: CommandRunner, command: Sequence[str]) -> None:
        """Run a build command in the project's folder. If it fails, raise CannotRun with its first error lines."""
        result = builder.run(command, self._folder, BUILD_LIMITS)
        if result.exit_status:
            blame.raise_if_machine_fault(
                result, lambda: builder.run(command, self._folder, BUILD_LIMITS), command, builder
            )
            blame.check_tool_works(command, builder)
            message = (result.errors + result.printed)[:4_000].decode(errors="replace").replace(f"{_OUR_SOURCES}/", "")
            first = "\n".join(message.strip().splitlines()[:_ERROR_LINES])
            first = first or f"The build failed: {result.limit_exceeded or 'it did not say why'}."
            version = tools.javac_version() if Path(command[0]).stem == "javac" else ""  # it may be too old
            raise CannotRun("no-compile", f"{first}\nThe compiler is {version}." if version else first)


@contextmanager
def build_program(
    files: Mapping[str, File], commands: Commands, runner: CommandRunner, builder: CommandRunner
) -> Iterator[BuiltProgram]:
    """Write a project's files to a temporary folder and build them, for use within the `with` block.

    `builder` runs the compiler, and `runner` runs the program. Raises CannotRun if the project is at fault, a Refusal
    if a file can't be read, or MachineFault.
    """
    if not files:
        raise CannotRun("missing", "Nothing was handed in.")
    shared_depth = _count_shared_folders(files)
    if "src" in (shared_folders := next(iter(files)).split("/")[:shared_depth]):
        shared_depth = shared_folders.index("src")
    with scratch_folder() as folder:
        sources = {}
        for whole_path, file in files.items():
            path, data = "/".join(whole_path.split("/")[shared_depth:]), file.read()
            if _write_inside(folder, path, data) and path.endswith(SOURCE_ENDINGS):
                with suppress(Refusal):  # an empty file, or one that only has the name of a source
                    sources[path] = decode(data, captured=True)
        if not sources and not commands.run:
            raise explain_no_source(list(files))
        program = BuiltProgram(folder, sources, runner)
        program.build(commands, builder)
        yield program


def _count_shared_folders(paths: Iterable[str]) -> int:
    """Count the leading folders that all these paths have in common: 1 for "a/b/x" and "a/y"."""
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def _write_inside(folder: Path, path: str, data: bytes) -> bool:
    """Write a file at `path` within the folder. Return False if the path leads outside it, or is invalid here."""
    with suppress(ValueError), ignore_path_errors():
        if folder in (target := (folder / path).resolve()).parents:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            target.chmod(0o755 if data.startswith(b"#!") else 0o644)
            return True
    return False


def _copy_project(source: Path, target: Path, without: Collection[str]) -> None:
    """Copy a built project's folder, leaving out the names in `without` and special files such as pipes."""
    with os.scandir(source) as listed:
        entries = [entry for entry in listed if entry.name not in without]
    for entry in entries:  # copytree would hide a full disk among its other errors
        with ignore_path_errors():
            if entry.is_dir(follow_symlinks=False):
                (target / entry.name).mkdir()
                _copy_project(Path(entry.path), target / entry.name, without)
            elif entry.is_symlink() or entry.is_file():
                shutil.copy2(entry.path, target / entry.name, follow_symlinks=False)


def _quoted(arguments: Iterable[str]) -> str:
    """Write arguments as they are typed in this system's shell."""
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)


def _shell_command(command: str) -> list[str]:
    """Return the arguments that run a command line in this system's shell."""
    return ["cmd", "/c", command] if os.name == "nt" else ["/bin/sh", "-c", command]


def _jdk_tool(name: str) -> str:
    """The full path of a JDK program, such as "javac". Raises MachineFault if no JDK is installed."""
    if not (folder := tools.jdk_bin_folder()):
        raise MachineFault("Java programs need a JDK, and javac is not on the PATH. Install one, such as OpenJDK 21.")
    return str(folder / name)
