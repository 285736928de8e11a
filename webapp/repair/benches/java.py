"""The bench for Java. Its worker is the package `java_worker`, which is compiled into the project's folder."""

import os
from importlib.resources import files
from pathlib import Path

from webapp.formats.decoding import MEGABYTE
from webapp.programs.finding import EntryPoint
from webapp.programs.languages import JAVA
from webapp.programs.languages.java import jdk_tool
from webapp.programs.project import Project, count_shared_folders, write_inside
from webapp.programs.running import Limits
from webapp.repair.bench import NoBench
from webapp.repair.benches.workers import WorkerBench

_FOLDER = ".bench"
_LIMITS = Limits(seconds=12, memory=768 * MEGABYTE)  # the compiler runs inside them too
_BATCH = 60  # edits that are compiled together
_JVM_OPTIONS = "-Xms128m", "-Xmx384m"


def open_java_bench(project: Project, entry: EntryPoint, cpus: int) -> WorkerBench:
    """Open a bench on the Java program that starts in `entry`."""
    if entry.path not in project.sources:
        raise NoBench("Edits can’t be tried without the source of the main class.")
    worker = {f"{_FOLDER}/java_worker/{file.name}": file for file in (files(__package__) / "java_worker").iterdir()}
    for path, file in worker.items():
        write_inside(project.folder, path, file.read_bytes())
    javac = jdk_tool("javac")
    class_path = os.pathsep.join([_FOLDER, str(Path(javac).resolve().parents[1] / "lib/tools.jar")])  # Java 8 needs it
    project.compile([javac, "-proc:none", "-XDstringConcat=inline", "-cp", class_path, *worker], project.builder)
    nearest_first = sorted(
        filter(JAVA.owns, project.sources),
        key=lambda path: (path != entry.path, -count_shared_folders([path, entry.path]), len(path)),
    )
    java = [jdk_tool("java"), *_JVM_OPTIONS, f"-Dbench.seconds={_LIMITS.seconds / 6:.0f}", "-cp", class_path]
    return WorkerBench(project, [*java, "java_worker.Worker", entry.java_class, *nearest_first], _LIMITS, cpus, _BATCH)
