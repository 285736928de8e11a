"""The queue of jobs, in the database. Any process may claim a job, and a job whose process has died is claimed again.

New jobs go first. After them comes the job of the visitor whose jobs have had the least time. A job's `started_at` is
moved forward by the time that it spends waiting, so `heard_at - started_at` is the time for which it has run.
"""

import json
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Engine, Row, delete, func, insert, select, update

from webapp.storage.store import Run, RunStore
from webapp.storage.tables import jobs, runs
from webapp.storage.writing import transaction, write

SILENCE_SECONDS = 15  # a running job reports several times a second, so after this long its process has died
PICK_UP_SECONDS = 0.25  # if a slot is free, a waiting job is claimed within this time

Json = dict[str, Any]
Write = Callable[[Connection], None]
Status = Literal["waiting", "running", "done", "cancelled", "stopped", "failed"]
_ACTIVE = ("waiting", "running")
_SPENT = func.coalesce(jobs.c.heard_at - jobs.c.started_at, 0).label("spent")


@dataclass(frozen=True, slots=True)
class Job:
    """A stored job. A run keeps only its latest job of each kind. `result` is the result so far, as JSON."""

    kind: str
    request: Json
    status: Status
    progress: float
    result: str | None
    spent: float  # seconds

    @property
    def is_active(self) -> bool:
        """Whether the job is waiting or running."""
        return self.status in _ACTIVE

    @property
    def rows(self) -> list[Any]:
        """The rows so far, for a job whose result is a table. Empty if there is no result yet."""
        return json.loads(self.result)["rows"] if self.result else []


@dataclass(frozen=True, slots=True)
class JobHeading:
    """The few details of a job that a list of runs shows."""

    run_id: str
    simulation: str
    title: str
    kind: str
    status: Status

    @property
    def is_active(self) -> bool:
        """Whether the job is waiting or running."""
        return self.status in _ACTIVE


@dataclass(frozen=True, slots=True)
class Claim:
    """A job that one process has taken, with all that is needed to run it.

    The `token` is valid until the job is cancelled, replaced or claimed again.
    """

    token: str
    owner: str
    simulation: str
    kind: str
    request: str
    config: str
    attachment: str
    result: str | None  # the partial result from earlier turns
    spent: float


class JobStore:
    """Stores jobs, and hands them out in turn to the processes that run them."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def put(
        self,
        run: Run,
        kind: str,
        request: Json,
        result: str | None = None,
        attachment: Json | None = None,
        status: Status = "waiting",
        also: Write | None = None,
    ) -> None:
        """Store a job in place of the run's last one of this kind. A waiting job goes on from its `result`, if any.

        An `attachment` is the large part of a request. Only the job's child process gets it, and it is deleted when the
        job ends. `also` is called in the same transaction, and if it raises an error the job is not stored.
        """
        job = {"run_id": run.id, "kind": kind, "request": json.dumps(request), "result": result, "progress": 0}
        job["attachment"] = json.dumps(attachment or {})
        state = {"token": secrets.token_hex(8), "status": status, "heard_at": time.time()}
        with transaction(self.engine) as connection:
            # Locks the run, so that two posts at once take turns.
            if connection.execute(update(runs).where(runs.c.id == run.id).values(id=run.id)).rowcount:
                if also:
                    also(connection)
                connection.execute(delete(jobs).where(_is_job_of(run, kind)))
                connection.execute(insert(jobs), job | state)

    def find(self, run: Run, kind: str) -> Job | None:
        """Find the run's latest job of this kind. None if it has none."""
        query = select(jobs.c.request, jobs.c.status, jobs.c.progress, jobs.c.result, _SPENT)
        with self.engine.connect() as connection:
            row = connection.execute(query.where(_is_job_of(run, kind))).first()
        return None if row is None else Job(kind, json.loads(row.request), *row[1:])

    def headings(self, owner: str) -> list[JobHeading]:
        """List the headings of all of one visitor's jobs."""
        query = select(jobs.c.run_id, runs.c.simulation, runs.c.title, jobs.c.kind, jobs.c.status)
        with self.engine.connect() as connection:
            rows = connection.execute(query.select_from(jobs.join(runs)).where(runs.c.owner == owner))
            return [JobHeading(*row) for row in rows]

    def cancel(self, run: Run, kind: str) -> None:
        """Cancel the run's job of this kind, if it is unfinished. Its result so far is kept."""
        active = update(jobs).where(_is_job_of(run, kind), jobs.c.status.in_(_ACTIVE))
        write(self.engine, active.values(status="cancelled", attachment=None))

    def claim(self) -> Claim | None:
        """Take the next job in the queue and mark it as running. None if no job is waiting."""
        while waiting := self._queue()[0]:
            job, now, token = waiting[0], time.time(), secrets.token_hex(8)
            taking = update(jobs).where(jobs.c.token == job.token, _needs_a_runner())
            if not write(
                self.engine, taking.values(token=token, status="running", started_at=now - job.spent, heard_at=now)
            ):
                continue
            with self.engine.connect() as connection:
                row = connection.execute(select(jobs).where(jobs.c.token == token, jobs.c.status == "running")).first()
            if row and (run := RunStore(self.engine).find(job.owner, row.run_id)):  # this also upgrades the run
                given = row.kind, row.request, run.config, row.attachment, row.result
                return Claim(token, job.owner, run.simulation, *given, job.spent)
        return None

    def should_give_way(self, claim: Claim, has_progressed: bool) -> bool:
        """Whether a running job should pause, so that the next job in the queue can have its slot.

        It pauses for a job that has not yet had a turn, so a small job never waits long. If it `has_progressed` in this
        turn, it also pauses for a visitor who has had under half as much time. So turns get longer, and restarts rarer.
        """
        waiting, spent = self._queue()
        if not waiting or waiting[0].heard_at > time.time() - PICK_UP_SECONDS:
            return False
        return not waiting[0].spent or (has_progressed and 2 * spent[waiting[0].owner] < spent[claim.owner])

    def _queue(self) -> tuple[list[Row[Any]], dict[str, float]]:
        """Return the waiting jobs in order, and the seconds for which each visitor's unfinished jobs have run."""
        query = select(jobs.c.token, jobs.c.heard_at, runs.c.owner, _SPENT, _needs_a_runner().label("waits"))
        with self.engine.connect() as connection:
            active = connection.execute(query.select_from(jobs.join(runs)).where(jobs.c.status.in_(_ACTIVE))).all()
        spent: dict[str, float] = defaultdict(float)
        for job in active:
            spent[job.owner] += job.spent + (0 if job.waits else 0.001)  # a job that has just begun counts too
        waiting = [job for job in active if job.waits]
        return sorted(waiting, key=lambda job: (job.spent > 0, spent[job.owner], job.heard_at)), spent

    def report(self, claim: Claim, status: Status = "running", **changes: object) -> bool:
        """Store a claimed job's status and other changes. Return False if the claim is no longer valid."""
        changes |= {} if status in _ACTIVE else {"attachment": None}
        held = update(jobs).where(jobs.c.token == claim.token, jobs.c.status == "running")
        return write(self.engine, held.values(heard_at=time.time(), status=status, **changes)) > 0


def _needs_a_runner() -> ColumnElement[bool]:
    """The SQL condition for a job that can be claimed: it is waiting, or its process has stopped reporting."""
    is_orphaned = (jobs.c.status == "running") & (jobs.c.heard_at < time.time() - SILENCE_SECONDS)
    return (jobs.c.status == "waiting") | is_orphaned


def _is_job_of(run: Run, kind: str) -> ColumnElement[bool]:
    """The SQL condition for a run's job of this kind."""
    return (jobs.c.run_id == run.id) & (jobs.c.kind == kind)
