"""Two ways to run the `goldfetchers` command. Both give a CompletedProcess, whose output is bytes."""

import gc
import os
import signal
import subprocess
import sys
from contextlib import chdir

from click.testing import CliRunner

from webapp.cli import main

# A server forks and takes over its process, so it needs one of its own.
NEED_A_PROCESS = ("serve", "--port")


def in_a_process(arguments, folder, env, python=(), **options):
    return subprocess.run(
        [sys.executable, *python, "-m", "webapp", *arguments],
        cwd=folder,
        env=os.environ | env,
        capture_output=True,
        timeout=120,
        check=False,
        **options,
    )


def in_this_process(arguments, folder, env, input=None):
    handler = signal.getsignal(signal.SIGTERM)
    try:
        with chdir(folder):
            done = CliRunner().invoke(main, arguments, input, env, catch_exceptions=False, prog_name="goldfetchers")
    finally:  # undo what a command does to its process
        signal.signal(signal.SIGTERM, handler)
        gc.unfreeze()
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout_bytes, done.stderr_bytes)
