"""This tree and an earlier commit, served side by side."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

import psutil

from tests.server import Server

ROOT = Path(__file__).parents[2]


@contextmanager
def tree_of(commit):
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "-o", f"{folder}/tree.zip", commit], cwd=ROOT, check=True)
        unpack_archive(f"{folder}/tree.zip", folder)
        yield Path(folder)


@contextmanager
def trees():
    """By name: this one, and that of each commit on the command line."""
    with ExitStack() as stack:
        commits = [word for word in sys.argv[1:] if not word.startswith("-")]
        yield {"This tree": ROOT} | {commit: stack.enter_context(tree_of(commit)) for commit in commits}


@contextmanager
def serving(tree=ROOT, *, on_every_core=False, **options):
    """Its servers. A commit with no workers of its own uses two cores as two processes on one database."""
    has_workers = "--workers" in (tree / "webapp/cli/serve.py").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder, ExitStack() as stack:
        servers = []
        for _ in range(2 if on_every_core and not has_workers else 1):
            servers.append(Server(Path(folder), environment={"PYTHONPATH": str(tree)}, **options))
            stack.callback(servers[-1].kill)
        yield servers


def cpu_seconds(servers):
    return sum(sum(psutil.Process(pid).cpu_times()[:4]) for server in servers for pid in server.process_ids())
