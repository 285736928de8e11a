"""Someone's project: copied, built once, and then run in a fresh copy for each config."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from webapp.formats.archives import File
from webapp.formats.decoding import MEGABYTE, decode
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCES
from webapp.formats.words import count, listing
from webapp.programs import blame, tools
from webapp.programs.finding import CannotRun, Start, package_of, start_in
from webapp.programs.machine import MachineFault, skipping_bad_names
from webapp.programs.running import Limits, Ran, Runner
from webapp.programs.scratch import scratch_folder

CONFIG, OUTPUT = "configuration.txt", "output.txt"
BUILD_LIMITS = Limits(seconds=60, memory=1024 * MEGABYTE, folder=200 * MEGABYTE)

_OUR_SOURCES, _OUR_CLASSES = ".sources", ".classes"
_ERROR_LINES = 20
# Each saves about an eighth: of the compiler's time, and of every start of the program.
_FOR_SPEED = "-J-Xms200m", "-J-Xmn128m", "-XDstringConcat=inline"
_NEEDS_JUNIT = re.compile(r"\bimport\s+(?:static\s+)?(?:org\.)?junit\b")
_OUTSIDE = re.compile(
    rb"Read-only file system"
    rb"|(?:FileNotFound|NoSuchFile|AccessDenied|Permission)\w+: .{0,60}?(?<![\w.])(?:/|\.\./|[A-Z]:\\)"
)


class Commands(NamedTuple):
    """For a shell. Those that are not given are worked out from the project."""

    build: str | None = None
    run: str | None = None


class Attempt(NamedTuple):
    trouble: str  # a limit that it broke
    mishap: str  # what its errors show, which counts only if its output is wrong
    output: bytes | None  # the file, if it made one
    printed: bytes
    errors: bytes
    other_files: list[str]


class Program:
    def __init__(self, folder: Path, sources: Mapping[str, str], runner: Runner) -> None:
        self._folder, self._sources, self._runner = folder, sources, runner
        self._command: Sequence[str] = ()
        self.shown = ""  # the command, as its author would type it

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, text) for text in self._sources.values())

    def run(self, config: str, limits: Limits) -> Attempt:
        """Run it on one config. Raises MachineFault if the result may not be the program's own."""
        ran, attempt = self._run_a_copy(config, limits)
        blame.rule_out_the_machine(ran, lambda: self._run_a_copy(config, limits)[0], self._command, self._runner)
        return attempt

    def _run_a_copy(self, config: str, limits: Limits) -> tuple[Ran, Attempt]:
        with scratch_folder() as folder:
            _copy(self._folder, folder)
            (folder / CONFIG).write_bytes(config.encode())
            before = set(folder.iterdir())
            ran = self._runner.run(self._command, folder, limits, OUTPUT)
            output, others = None, []
            with skipping_bad_names():
                others = sorted(path.name for path in set(folder.iterdir()) - before)
                if (path := folder / OUTPUT).is_file() and not path.is_symlink():
                    with path.open("rb") as file:
                        output = file.read(limits.output)
        errors = ran.errors.replace(os.fsencode(folder) + os.sep.encode(), b"")
        mishap = self._mishap(errors + ran.printed[-2_000:], has_failed=ran.exit_status != 0)
        return ran, Attempt(ran.trouble, mishap, output, ran.printed, errors, others[:3])

    def _mishap(self, errors: bytes, *, has_failed: bool) -> str:
        if re.search(rb"OutOfMemoryError|MemoryError", errors):
            return "out-of-memory"
        if _OUTSIDE.search(errors[:20_000]):
            return "outside-folder"
        if self.mentions(r"System\.in\b|\binput\(|sys\.stdin") and re.search(
            rb"EOFError|NoSuchElementException|NullPointerException.{0,300}\s+at java\.base/java\.io\.File", errors
        ):
            return "waits-for-input"
        return "crash" * has_failed

    def build(self, commands: Commands, builder: Runner) -> None:
        """Raises CannotRun."""
        if commands.build:
            self._compile(builder, _for_a_shell(commands.build))
        if commands.run:
            self.shown = commands.run.replace("{config}", CONFIG).replace("{output}", OUTPUT)
            self._command = _for_a_shell(self.shown)
            if not commands.build and re.match(r"\s*java\s+[\w.]+(?<!\.java)(?:\s|$)", commands.run):
                self._build_java(Start("", commands.run.split()[1], takes_arguments=True), builder, into=".")
            return
        start = start_in(self._sources)
        if start.java_class:
            self._build_java(start, builder, into=_OUR_CLASSES)
            self._command = [_in_the_jdk("java"), "-cp", _OUR_CLASSES, start.java_class, CONFIG, OUTPUT]
            self.shown = f"java {start.java_class} {CONFIG} {OUTPUT}"
        else:
            script = os.path.join(os.curdir, start.path)  # noqa: PTH118 (its name may begin with -)
            reading = "import ast, sys; sys.tracebacklimit = 0; ast.parse(open(sys.argv[1], 'rb').read(), sys.argv[1])"
            self._compile(builder, [str(tools.python()), "-I", "-c", reading, script])
            self._command = [str(tools.python()), "-s", script, CONFIG, OUTPUT]
            self.shown = f"python3 {start.path} {CONFIG} {OUTPUT}"

    def _build_java(self, start: Start, builder: Runner, into: str) -> None:
        """Each source goes where its package says, in UTF-8. Of two with one name, that nearer to main counts."""
        placed = {}
        for path in sorted(self._sources, key=lambda path: (_shared_folders([path, start.path]), -len(path))):
            if path.endswith(".java") and not path.endswith("module-info.java"):
                placed[path] = PurePosixPath(_OUR_SOURCES, *package_of(self._sources[path]), PurePosixPath(path).name)
                _write(self._folder, str(placed[path]), self._sources[path].encode())
        if not placed:
            return  # its classes may be there already
        javac = [_in_the_jdk("javac"), *_FOR_SPEED, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", into]
        tests = {placed[path] for path in placed if _NEEDS_JUNIT.search(self._sources[path])}
        everything = sorted(map(str, set(placed.values()) - tests))
        try:  # only what main needs, so that a stray test or draft does no harm
            needed = [str(placed[start.path])] if start.path in placed else everything
            self._compile(builder, [*javac, "-cp", _OUR_SOURCES, *needed])
        except CannotRun as failure:
            if "cannot find symbol" not in failure.message or needed == everything:
                raise
            self._compile(builder, [*javac, *everything])  # a class may be in a file of another name

    def _compile(self, builder: Runner, command: Sequence[str]) -> None:
        ran = builder.run(command, self._folder, BUILD_LIMITS)
        if ran.exit_status:
            blame.rule_out_the_machine(ran, lambda: builder.run(command, self._folder, BUILD_LIMITS), command, builder)
            blame.try_the_tool(command, builder)
            said = (ran.errors + ran.printed)[:4_000].decode(errors="replace").replace(f"{_OUR_SOURCES}/", "")
            first = "\n".join(said.strip().splitlines()[:_ERROR_LINES])
            raise CannotRun("no-compile", first or f"The build failed: {ran.trouble or 'it did not say why'}.")


@contextmanager
def built(files: Mapping[str, File], commands: Commands, runner: Runner, builder: Runner) -> Iterator[Program]:
    """The built program. Raises CannotRun, a Refusal if a source can't be read, or MachineFault."""
    if not files:
        raise CannotRun("missing", "Nothing was handed in.")
    wrapper = _shared_folders(files)
    if "src" in (wrappers := next(iter(files)).split("/")[:wrapper]):
        wrapper = wrappers.index("src")
    with scratch_folder() as folder:
        sources = {}
        for whole_path, file in files.items():
            path, data = "/".join(whole_path.split("/")[wrapper:]), file.read()
            if _write(folder, path, data) and path.endswith(SOURCES):
                with suppress(Refusal):  # an empty file, or one that only has the name of a source
                    sources[path] = decode(data, captured=True)
        if not sources and not commands.run:
            names = listing([PurePosixPath(path).name for path in list(files)[:3]], len(files))
            raise CannotRun("missing", f"There is no Java or Python source in {count(len(files), 'file')}: {names}.")
        program = Program(folder, sources, runner)
        program.build(commands, builder)
        yield program


def _shared_folders(paths: Iterable[str]) -> int:
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def _write(folder: Path, path: str, data: bytes) -> bool:
    """Never outside the folder. A name that this system can't have is passed over."""
    with suppress(ValueError), skipping_bad_names():
        if folder in (target := (folder / path).resolve()).parents:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            target.chmod(0o755 if data.startswith(b"#!") else 0o644)
            return True
    return False


def _copy(source: Path, target: Path) -> None:
    """Copy a built project, without our own files and what a build can leave that has no copy, such as a pipe."""
    with os.scandir(source) as listed:
        entries = [entry for entry in listed if entry.name not in (CONFIG, OUTPUT, _OUR_SOURCES)]
    for entry in entries:  # copytree would hide a full disk among its other errors
        with skipping_bad_names():
            if entry.is_dir(follow_symlinks=False):
                (target / entry.name).mkdir()
                _copy(Path(entry.path), target / entry.name)
            elif entry.is_symlink() or entry.is_file():
                shutil.copy2(entry.path, target / entry.name, follow_symlinks=False)


def _for_a_shell(command: str) -> list[str]:
    return ["cmd", "/c", command] if os.name == "nt" else ["/bin/sh", "-c", command]


def _in_the_jdk(name: str) -> str:
    if not (folder := tools.jdk()):
        raise MachineFault("Java programs need a JDK, and javac is not on the PATH. Install one, such as default-jdk.")
    return str(folder / name)
