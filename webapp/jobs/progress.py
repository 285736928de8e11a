"""How a job's child process reports to the server: each line of its output has the progress and the result so far.

A task is a function of the run's config, the request and `countdown`. It yields its progress, from 0 to 1, and its
result so far. Its request also has `so_far` and `spent`: the result and the seconds of the job's earlier turns.
"""

import json
from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any

from webapp.countdown import countdown
from webapp.resources import collect_garbage_rarely

SECONDS_BETWEEN_LINES = 0.2


def run_task(
    task: str, config: Any, request: dict[str, Any], attachment: dict[str, Any], so_far: Any, spent: float
) -> Iterator[bytes]:
    """In the child: run a task, named as `module:function`, and yield a few lines of progress each second."""
    collect_garbage_rarely()
    request = request | attachment | {"so_far": so_far, "spent": spent}
    seconds_to_next_line = countdown(0)
    for progress, result in resolve_name(task)(config, request, countdown):
        # A task that can't tell its progress yields 0, and does so seldom.
        if seconds_to_next_line() <= 0 or progress in (0, 1):
            yield f"{progress} {json.dumps(result, separators=(',', ':'))}\n".encode()
            seconds_to_next_line = countdown(SECONDS_BETWEEN_LINES)


def parse_line(line: bytes) -> dict[str, object]:
    """The `progress` and `result` in a line from `run_task`. Empty if the line is incomplete."""
    if not line.endswith(b"\n"):
        return {}
    progress, _, result = line.decode().partition(" ")
    return {"progress": float(progress), "result": result}
