"""Works through the queue, each job in a worker process that can be stopped at any moment."""

import logging
import subprocess
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from threading import Semaphore, Thread

from sqlalchemy.exc import SQLAlchemyError

from webapp.jobs.store import Claim, JobStore

WORKERS = 2
REPORT_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, jobs: JobStore, tasks: Mapping[str, str]) -> None:
        """`tasks` names the function for each kind of job, as `module:function`."""
        self.jobs, self.tasks = jobs, tasks
        self._free_workers = Semaphore(WORKERS)

    def wake(self) -> None:
        """Look for work. Every look at an unfinished job calls this, so jobs resume after a restart."""
        if self._free_workers.acquire(blocking=False):
            Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        try:
            while claim := self.jobs.claim():
                self._run(claim)
        except (SQLAlchemyError, OSError):
            _log.exception("A job was interrupted. It will be started again.")
        finally:
            self._free_workers.release()

    def _run(self, claim: Claim) -> None:
        # The pipe breaks if the worker dies before it has read its job.
        with suppress(BrokenPipeError), _start_worker(self.tasks.get(claim.kind, "")) as worker:
            news: deque[str] = deque(maxlen=1)  # each line outdates the one before
            reader = Thread(target=news.extend, args=[worker.stdout], daemon=True)
            reader.start()
            try:
                with suppress(BrokenPipeError):
                    given = claim.request, claim.attachment, claim.config, (claim.result or "null").strip()
                    print(*given, sep="\n", file=worker.stdin, flush=True)
                while reader.is_alive() and self.jobs.report(claim, **_latest(news)):
                    reader.join(REPORT_SECONDS)
                if not reader.is_alive():
                    if code := worker.wait():
                        _log.error("The worker of a job (%s) ended with status %d.", claim.kind, code)
                    self.jobs.report(claim, **_latest(news), status="failed" if code else "done", attachment=None)
            finally:
                worker.kill()
                reader.join()


def _start_worker(task: str) -> "subprocess.Popen[str]":
    """In a process group of its own, so that Ctrl+C reaches only the server. It ends when its pipe closes."""
    on_windows = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "webapp.jobs.worker", task],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        creationflags=on_windows,
        process_group=0,
    )


def _latest(news: deque[str]) -> dict[str, object]:
    line = news.pop() if news else ""
    progress, _, result = line.partition(" ")
    return {"progress": float(progress), "result": result} if line.endswith("\n") else {}
