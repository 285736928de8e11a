"""Builds a student's project once, and then runs it in a fresh copy of its folder for each case."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from webapp.checking.crashes import signal_line
from webapp.checking.runs import Call, Outcome, classify_errors
from webapp.formats.archives import File
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.programs import blame
from webapp.programs.finding import CannotRun, EntryPoint, is_runner
from webapp.programs.languages import BUILT_IN, find_program, language_of
from webapp.programs.languages.c import BUILD_SCRIPTS
from webapp.programs.languages.java import compile_java
from webapp.programs.languages.language import Language, Start
from webapp.programs.machine import crash_signal_name, ignore_path_errors
from webapp.programs.nothing_to_run import explain_no_source
from webapp.programs.project import (
    BUILD_FOLDER,
    Project,
    copy_project,
    count_shared_folders,
    shell_command,
    write_inside,
)
from webapp.programs.running import INPUT_FILE, CommandResult, CommandRunner, Limits
from webapp.programs.scratch import scratch_folder

_LAST_ERRORS = 10_000  # bytes that are kept of what a program said before a signal ended it


class Commands(NamedTuple):
    """The shell commands that build and run a project. For one that is None, we choose a command ourselves."""

    build: str | None = None
    run: str | None = None


class BuiltProgram:
    """A student's project in a temporary folder, ready to run. `build_program` makes one."""

    def __init__(self, project: Project, start: Start) -> None:
        self._project, self._start = project, start
        self._runner = project.runner.with_variables(start.variables) if start.variables else project.runner

    def source_matches(self, pattern: str) -> bool:
        """Whether the regular expression is found in any of the project's source files."""
        return any(re.search(pattern, text) for text in self._project.sources.values())

    def command_line(self, call: Call) -> str:
        """The command that runs the program for this call, as its author would type it."""
        line = self._start.typed
        if not self._start.names_arguments:
            return f"{line} {_quoted(call.arguments.values())}".rstrip()
        for name, value in call.arguments.items():
            line = line.replace(f"{{{name}}}", _quoted([value]))
        return line

    def run(self, call: Call, limits: Limits) -> Outcome:
        """Run the program once. Raises MachineFault if this machine may have affected the outcome."""
        start = self._start.command
        command = [*start, *call.arguments.values()] if start else shell_command(self.command_line(call))
        run_once = partial(self._run_in_fresh_copy, command, call, limits)
        result, outcome = run_once()
        blame.raise_if_machine_fault(result, lambda: run_once()[0], command, self._runner)
        return outcome

    def _run_in_fresh_copy(self, command: Sequence[str], call: Call, limits: Limits) -> tuple[CommandResult, Outcome]:
        """Copy the project and the call's files to a new folder, run the command there, and collect what it wrote."""
        with scratch_folder() as folder:
            copy_project(
                self._project.folder, folder, without={*call.files, call.output_file, BUILD_FOLDER, INPUT_FILE}
            )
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
        if (
            self._start.crashes_silently
            and not result.limit_exceeded
            and (name := crash_signal_name(result.exit_status))
        ):
            errors = errors[-_LAST_ERRORS:] + signal_line(name).encode()
        error_kind = classify_errors(errors, result.printed, self.source_matches, has_failed=result.exit_status != 0)
        return result, Outcome(result.limit_exceeded, error_kind, output, result.printed, errors, others[:3])


@contextmanager
def build_program(
    files: Mapping[str, File],
    commands: Commands,
    runner: CommandRunner,
    builder: CommandRunner,
    languages: Sequence[Language] = BUILT_IN,
) -> Iterator[BuiltProgram]:
    """Write a project's files to a temporary folder and build them, for use within the `with` block.

    `builder` runs javac and `commands.build`, and `runner` runs all else. Raises CannotRun if the project is at fault,
    a Refusal if a file can't be read, or MachineFault.
    """
    with unpack_project(files, runner, builder, languages) as project:
        if not (commands.run or any(language_of(path, languages) for path in project.sources)):
            raise explain_no_source(list(files))
        yield BuiltProgram(project, _build(project, commands, languages))


@contextmanager
def unpack_project(
    files: Mapping[str, File], runner: CommandRunner, builder: CommandRunner, languages: Sequence[Language]
) -> Iterator[Project]:
    """Write a project's files to a temporary folder for the `with` block, and read its sources. Nothing is built."""
    if not files:
        raise CannotRun("missing", "Nothing was handed in.")
    with scratch_folder() as folder:
        written = {path: file for path, file in _from_top(files).items() if write_inside(folder, path, file.read())}
        yield Project(folder, _texts_of_sources(written, languages), runner, builder)


def read_sources(files: Mapping[str, File], languages: Sequence[Language]) -> dict[str, str]:
    """Read the text of each source and build script in a project, by its path from the project's top folder."""
    return _texts_of_sources(_from_top(files), languages)


def _from_top(files: Mapping[str, File]) -> dict[str, File]:
    """The files by their paths without the folders that they all share. A folder `src` stays."""
    depth = count_shared_folders(files)
    if "src" in (shared_folders := next(iter(files), "").split("/")[:depth]):
        depth = shared_folders.index("src")
    return {"/".join(path.split("/")[depth:]): file for path, file in files.items()}


def _texts_of_sources(files: Mapping[str, File], languages: Sequence[Language]) -> dict[str, str]:
    """The text of each source and build script among these files."""
    sources = {}
    for path, file in files.items():
        is_source = path.endswith(SOURCE_ENDINGS) or language_of(path, languages)
        if (is_source or PurePosixPath(path).name.lower() in BUILD_SCRIPTS) and not is_runner(path):
            data = file.read()
            with suppress(Refusal):  # an empty file, or one that only has the name of a source
                sources[path] = decode(data, captured=True)
    return sources


def _build(project: Project, commands: Commands, languages: Sequence[Language]) -> Start:
    """Build a project with the user's commands, or else as its language does. Raises CannotRun if that fails."""
    if commands.build:
        project.compile(shell_command(commands.build), project.builder)
    if not commands.run:
        language, entry = find_program(project.sources, languages)
        return language.build(project, entry)
    if not commands.build and re.match(r"\s*java\s+[\w.]+(?<!\.java)(?:\s|$)", commands.run):
        compile_java(project, EntryPoint("", commands.run.split()[1], takes_arguments=True), into=".")
    return Start(commands.run, names_arguments=True)


def _quoted(arguments: Iterable[str]) -> str:
    """Write arguments as they are typed in this system's shell."""
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)
