"""Works through the queue, each job in a worker process that can be stopped at any moment."""

import logging
import subprocess
import sys
from collections import deque
from collections.abc import Mapping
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
        command = [sys.executable, "-P", "-m", "webapp.jobs.worker", self.tasks.get(claim.kind, "")]
        low_priority = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # elsewhere than Windows, the worker sees to it
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", creationflags=low_priority
        ) as worker:
            assert worker.stdin is not None
            news: deque[str] = deque(maxlen=1)  # each line outdates the one before
            reader = Thread(target=news.extend, args=[worker.stdout], daemon=True)
            reader.start()
            try:
                given = claim.request, claim.attachment, claim.config, (claim.result or "null").strip()
                print(*given, sep="\n", file=worker.stdin, flush=True)
                while reader.is_alive() and self.jobs.report(claim, **_latest(news)):
                    reader.join(REPORT_SECONDS)
                if not reader.is_alive():
                    status = "failed" if worker.wait() else "done"
                    self.jobs.report(claim, **_latest(news), status=status, attachment=None)
            finally:
                worker.kill()
                reader.join()


def _latest(news: deque[str]) -> dict[str, object]:
    line = news.pop() if news else ""
    progress, _, result = line.partition(" ")
    return {"progress": float(progress), "result": result} if line.endswith("\n") else {}
