"""The bench for Python. Its worker is the package `python_worker`, which is copied into the project's folder."""

from importlib.resources import files

from webapp.programs.finding import EntryPoint
from webapp.programs.languages import PYTHON
from webapp.programs.project import Project, write_inside
from webapp.programs.running import Limits
from webapp.repair.benches.workers import WorkerBench

_FOLDER = ".bench"
_SERVE = f"import sys; sys.path.append('{_FOLDER}'); from python_worker.serving import serve; sys.path.pop(); serve()"
_LIMITS = Limits(seconds=3)  # the worker itself stops nearly all endless trials, and far sooner


def open_python_bench(project: Project, entry: EntryPoint, cpus: int) -> WorkerBench:
    """Open a bench on the Python program that starts in `entry`."""
    start = PYTHON.choose_start(project, entry)
    for file in (files(__package__) / "python_worker").iterdir():
        if file.name.endswith(".py"):
            write_inside(project.folder, f"{_FOLDER}/python_worker/{file.name}", file.read_bytes())
    # The worker sets the search path itself, so that no module of the program hides one that the worker needs.
    command = [start.command[0], "-s", "-P", "-c", _SERVE, start.command[-1], start.variables.get("PYTHONPATH", "")]
    command.append(str(_LIMITS.seconds / 3))
    runner = project.runner.with_variables({"PYTHONHASHSEED": "0"})  # sets have one order in all workers
    return WorkerBench(project._replace(runner=runner), command, _LIMITS, cpus)
