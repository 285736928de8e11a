"""Works through the queue, each job in a worker process that can be stopped at any moment."""

import logging
import subprocess
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Thread

from filelock import BaseFileLock
from sqlalchemy.exc import SQLAlchemyError

from webapp.jobs import child
from webapp.jobs.places import Places
from webapp.jobs.store import Claim, JobStore, Status

WORKERS = 3
MOST_SECONDS = 600  # of all its turns
SHORTEST_TURN, TRIAL_SECONDS = 2, 5
REPORT_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, jobs: JobStore, tasks: Mapping[str, Mapping[str, str]], folder: Path) -> None:
        """`tasks` names the function for each simulation's kinds of job, as `module:function`."""
        self.jobs, self.tasks, self._folder = jobs, tasks, folder
        # While those are all taken, each new job gets a short trial in one more, which is all that a small one needs.
        self._places, self._trial_place = Places(folder, "job", WORKERS), Places(folder, "trial", 1)

    def wake(self) -> None:
        """Look for work. Every look at an unfinished job calls this, so jobs resume after a restart."""
        if place := (usual := self._places.take()) or self._trial_place.take():
            Thread(target=self._work, args=[place, usual is None], daemon=True).start()

    def _work(self, place: BaseFileLock, is_trial: bool) -> None:
        try:
            while claim := self.jobs.claim(only_new=is_trial):
                self._run(claim, is_trial)
        except (SQLAlchemyError, OSError):
            _log.exception("A job was interrupted. It will be started again.")
        finally:
            place.release()

    def _run(self, claim: Claim, is_trial: bool) -> None:
        began = time.monotonic()
        task = self.tasks.get(claim.simulation, {}).get(claim.kind, "")
        worker = child.start("webapp.jobs.worker", task, subprocess.PIPE, self._folder)
        with suppress(BrokenPipeError), worker:  # the pipe breaks if the worker dies before it has read its job
            news: deque[str] = deque(maxlen=1)  # each line outdates the one before
            reader = Thread(target=news.extend, args=[worker.stdout], daemon=True)
            reader.start()
            try:
                with suppress(BrokenPipeError):
                    given = claim.request, claim.attachment, claim.config, (claim.result or "null").strip(), claim.spent
                    print(*given, sep="\n", file=worker.stdin, flush=True)
                status: Status = "running"
                has_got_on = False
                while status == "running":
                    reader.join(REPORT_SECONDS)
                    has_ended, latest, turn = not reader.is_alive(), _latest(news), time.monotonic() - began
                    has_got_on |= bool(latest)
                    if has_ended:
                        status = _outcome(claim, worker.wait())
                    elif claim.spent + turn > MOST_SECONDS:
                        status = "stopped"
                    elif (is_trial and turn > TRIAL_SECONDS) or (
                        has_got_on and turn > SHORTEST_TURN and self.jobs.should_give_way(claim)
                    ):
                        status = "waiting"
                    if not self.jobs.report(claim, status, **latest):
                        return
            finally:
                worker.kill()
                reader.join()


def _outcome(claim: Claim, exit_status: int) -> Status:
    if exit_status:
        _log.error("The worker of a job (%s) ended with status %d.", claim.kind, exit_status)
    return "failed" if exit_status else "done"


def _latest(news: deque[str]) -> dict[str, object]:
    line = news.pop() if news else ""
    progress, _, result = line.partition(" ")
    return {"progress": float(progress), "result": result} if line.endswith("\n") else {}
