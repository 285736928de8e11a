"""The command, on a machine that fails at seeded random points.

    python -m tests.failing_machine FAILURE SEED ONE_IN ARGUMENTS...

An audit hook sees each file operation and each new process, so this also finds places that nobody thought of.
Only files below the current folder fail, and only this process and its own children get signals.
"""

import errno
import os
import random
import signal
import subprocess
import sys
from pathlib import Path
from threading import get_ident

import webapp.cli.grade
import webapp.cli.test

FAILURES = "errors", "killed-programs", "ctrl-c", "kill-9"
ERRORS = errno.ENOSPC, errno.EMFILE, errno.ENFILE, errno.EIO, errno.ENOMEM, errno.EDQUOT, errno.EROFS
ON_FILES = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.scandir", "os.listdir"}


def main(failure, seed, one_in, *arguments):
    chance, here, killed = random.Random(int(seed)), str(Path.cwd()), set()

    def is_due():
        return chance.randrange(int(one_in)) == 0

    def hook(event, details):
        is_ours = event in ON_FILES and str(details[0]).startswith((here, "class", "marks"))
        if not (is_ours or event == "subprocess.Popen") or not is_due():
            return
        if failure == "errors":
            number = chance.choice(ERRORS) if is_ours else errno.EAGAIN
            raise OSError(number, os.strerror(number))
        os.kill(os.getpid(), signal.SIGINT if failure == "ctrl-c" else signal.SIGKILL)

    class Killed(subprocess.Popen):
        def __init__(self, command, **options):
            super().__init__(command, **options)
            is_a_repeat = get_ident() in killed  # a program that is killed every time counts as killing itself
            if "cwd" in options and not is_a_repeat and is_due():
                killed.add(get_ident())
                os.kill(self.pid, chance.choice([signal.SIGKILL, signal.SIGTERM]))
            elif "gold.py" in " ".join(command):
                killed.discard(get_ident())

    signal.signal(signal.SIGINT, signal.default_int_handler)
    if failure == "killed-programs":
        subprocess.Popen = Killed
    else:
        sys.addaudithook(hook)
    webapp.cli.main(arguments, prog_name="goldfetchers")


if __name__ == "__main__":
    main(*sys.argv[1:])
