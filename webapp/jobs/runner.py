"""Works through the queue of jobs. Each job runs in a child process that can be stopped at any moment."""

import json
import logging
import subprocess
import time
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from threading import Thread
from typing import IO

from sqlalchemy.exc import SQLAlchemyError

from webapp.jobs import child, progress
from webapp.jobs.slots import SharedSlot
from webapp.jobs.store import Claim, JobStore, Status

MAX_SECONDS = 600  # for all of a job's turns together
SHORTEST_TURN_SECONDS, SHORTEST_TURN_WITHOUT_PROGRESS = 2, 5
REPORT_SECONDS = 0.25

_log = logging.getLogger(__name__)


class JobRunner:
    """Starts the jobs that are waiting, and stores their progress."""

    def __init__(self, jobs: JobStore, tasks: Mapping[str, Mapping[str, str]], folder: Path) -> None:
        """`tasks[simulation][kind]` names the function for each kind of job, as `module:function`."""
        self.jobs, self.tasks, self._folder = jobs, tasks, folder

    def wake(self) -> None:
        """If a slot is free, start a thread that runs the waiting jobs.

        Every request that starts or shows an unfinished job calls this, so jobs resume after a restart.
        """
        slot = SharedSlot(self._folder, "job")
        if slot.acquire(timeout=0):
            Thread(target=self._run_waiting_jobs, args=[slot], daemon=True).start()

    def _run_waiting_jobs(self, slot: SharedSlot) -> None:
        """Give one job after another a turn until none is waiting, and then release the slot."""
        try:
            while claim := self.jobs.claim():
                self._run_turn(claim)
        except (SQLAlchemyError, OSError):
            _log.exception("A job was interrupted. It will be started again.")
        finally:
            slot.release()

    def _run_turn(self, claim: Claim) -> None:
        """Run a job in a child process and store its progress, until it ends, is cancelled or must wait again."""
        began = time.monotonic()
        task = json.dumps(self.tasks.get(claim.simulation, {}).get(claim.kind, ""))
        so_far = (claim.result or "null").strip()
        arguments = task, claim.config, claim.request, claim.attachment, so_far, json.dumps(claim.spent)
        with child.start("webapp.jobs.progress:run_task", arguments, subprocess.PIPE, self._folder) as process:
            last_line: deque[bytes] = deque(maxlen=1)  # each line replaces the one before
            reader = Thread(target=_read_lines, args=[process.stdout, last_line], daemon=True)
            reader.start()
            status: Status = "running"
            has_progressed = False
            while status == "running":
                reader.join(REPORT_SECONDS)
                has_ended, seconds = not reader.is_alive(), time.monotonic() - began
                update = progress.parse_line(last_line.pop()) if last_line else {}
                has_progressed |= bool(update)
                shortest_turn = SHORTEST_TURN_SECONDS if has_progressed else SHORTEST_TURN_WITHOUT_PROGRESS
                if has_ended:
                    status = _final_status(claim, process.wait())
                elif claim.spent + seconds > MAX_SECONDS:
                    status = "stopped"
                elif seconds > shortest_turn and self.jobs.should_give_way(claim, has_progressed):
                    status = "waiting"
                if not self.jobs.report(claim, status, **update):
                    return


def _read_lines(pipe: IO[bytes], lines: deque[bytes]) -> None:
    """Append each line from the pipe to `lines`, and close the pipe at its end."""
    with pipe:
        lines.extend(pipe)


def _final_status(claim: Claim, exit_status: int) -> Status:
    """The status of a job whose process has exited: "done" or "failed". A failure is also logged."""
    if exit_status:
        _log.error("The process of a job (%s) ended with status %d.", claim.kind, exit_status)
    return "failed" if exit_status else "done"
