"""The test bench of each language that has one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack

from webapp.formats.archives import File
from webapp.programs.finding import CannotRun, EntryPoint
from webapp.programs.languages import BUILT_IN, JAVA, PYTHON, find_program
from webapp.programs.languages.language import Language
from webapp.programs.program import Commands, unpack_project
from webapp.programs.project import Project
from webapp.programs.running import CommandRunner
from webapp.repair.bench import Bench, NoBench
from webapp.repair.benches.java import open_java_bench
from webapp.repair.benches.python import open_python_bench
from webapp.repair.benches.workers import WorkerBench

__all__ = ["NoBench", "open_bench"]

_OPENERS: dict[Language, Callable[[Project, EntryPoint, int], WorkerBench]] = {
    JAVA: open_java_bench,
    PYTHON: open_python_bench,
}


def open_bench(
    files: Mapping[str, File],
    runner: CommandRunner,
    cpus: int,
    commands: Commands | None = None,
    languages: Sequence[Language] = BUILT_IN,
) -> Bench:
    """Open a bench on a copy of a project, which need not compile. The caller must close it. Raises NoBench."""
    if commands and any(commands):
        raise NoBench("Edits can’t be tried on a program that has its own commands to build or run it.")
    with ExitStack() as stack:
        try:
            project = stack.enter_context(unpack_project(files, runner, runner, languages))
            language, entry = find_program(project.sources, languages)
            if language not in _OPENERS:
                raise NoBench("Edits can be tried only on Python and Java programs.")
            bench = _OPENERS[language](project, entry, cpus)
        except CannotRun as failure:
            raise NoBench(failure.message) from None
        bench.cleanup.push(stack.pop_all())
        return bench
