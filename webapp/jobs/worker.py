"""Does one job. It reads the request and the run's config, and prints a line of progress and result as it goes."""

import json
import os
import sys
from threading import Thread


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns only when the pipe closes
    os._exit(1)


def main(kind: str) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    from webapp.jobs.tasks import TASKS  # even loading them should give way to visitors' clicks

    request, attachment, stored, so_far = (json.loads(sys.stdin.buffer.readline()) for _ in range(4))
    Thread(target=_end_with_the_server, daemon=True).start()
    for progress, result in TASKS[kind](stored, request | attachment | {"so_far": so_far}):
        print(progress, json.dumps(result, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
