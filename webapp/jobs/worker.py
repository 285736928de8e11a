"""Does one job. It reads the request and the run's config, and prints a line of progress and result as it goes.

A task is a function of the config, the request and a countdown. If it ran before, the request has its result `so_far`.
"""

import json
import os
import sys
from pkgutil import resolve_name
from threading import Thread

from webapp.countdown import countdown

SECONDS_BETWEEN_UPDATES = 0.2


def _end_with_the_server(pipe: int) -> None:
    os.read(pipe, 1)  # returns only when the pipe closes
    os._exit(1)


def main(task: str) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    work = resolve_name(task)  # even loading it should give way to visitors' clicks
    request, attachment, stored, so_far = (json.loads(sys.stdin.buffer.readline()) for _ in range(4))
    # On Windows, loading a library such as NumPy hangs while a thread waits on standard input itself.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    Thread(target=_end_with_the_server, args=[pipe], daemon=True).start()
    quiet = countdown(0)
    for progress, result in work(stored, request | attachment | {"so_far": so_far}, countdown):
        if quiet() <= 0 or progress in (0, 1):  # a task that can't tell its progress reports seldom anyway
            print(progress, json.dumps(result, separators=(",", ":")), flush=True)
            quiet = countdown(SECONDS_BETWEEN_UPDATES)


if __name__ == "__main__":
    main(sys.argv[1])
