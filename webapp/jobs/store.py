"""The queue of jobs. Any app process may claim one, and a job whose process has died is claimed again."""

import json
import secrets
import time
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update

from webapp.storage.store import Run, RunStore
from webapp.storage.tables import jobs, runs

SILENCE_SECONDS = 15  # a running job is heard from several times a second

Json = dict[str, Any]
Status = Literal["waiting", "running", "done", "cancelled", "failed"]
_ACTIVE = ("waiting", "running")


@dataclass(frozen=True, slots=True)
class Job:
    """A run keeps its latest job of each kind. `result` is JSON: what there is so far."""

    kind: str
    request: Json
    status: Status
    progress: float
    result: str | None
    started_at: float | None

    @property
    def is_active(self) -> bool:
        return self.status in _ACTIVE

    @property
    def rows(self) -> list[Any]:
        """Of a job whose result is a table."""
        return json.loads(self.result)["rows"] if self.result else []


@dataclass(frozen=True, slots=True)
class JobHeading:
    """What a list of runs shows of a job."""

    run_id: str
    simulation: str
    title: str
    kind: str
    status: Status

    @property
    def is_active(self) -> bool:
        return self.status in _ACTIVE


@dataclass(frozen=True, slots=True)
class Claim:
    """The right to work on a job, until it is cancelled, replaced or claimed again."""

    token: str
    kind: str
    request: str
    config: str
    attachment: str
    result: str | None  # what there was before this claim


class JobStore:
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
    ) -> None:
        """Store a job in place of the run's last one. If it is waiting, its `result` is what it starts from.

        An `attachment` is the bulky part of a request. Only the worker gets it, and it goes when the job ends.
        """
        job = {"run_id": run.id, "kind": kind, "request": json.dumps(request), "result": result, "progress": 0}
        job["attachment"] = json.dumps(attachment or {})
        state = {"token": secrets.token_hex(8), "status": status, "heard_at": time.time()}
        with self.engine.begin() as connection:
            # Locks the run, so that two posts at once take turns.
            if connection.execute(update(runs).where(runs.c.id == run.id).values(id=run.id)).rowcount:
                connection.execute(delete(jobs).where(_of(run, kind)))
                connection.execute(insert(jobs), job | state)

    def find(self, run: Run, kind: str) -> Job | None:
        query = select(jobs.c.request, jobs.c.status, jobs.c.progress, jobs.c.result, jobs.c.started_at)
        with self.engine.connect() as connection:
            row = connection.execute(query.where(_of(run, kind))).first()
        return None if row is None else Job(kind, json.loads(row.request), *row[1:])

    def headings(self, owner: str) -> list[JobHeading]:
        query = select(jobs.c.run_id, runs.c.simulation, runs.c.title, jobs.c.kind, jobs.c.status)
        with self.engine.connect() as connection:
            rows = connection.execute(query.select_from(jobs.join(runs)).where(runs.c.owner == owner))
            return [JobHeading(*row) for row in rows]

    def cancel(self, run: Run, kind: str) -> None:
        with self.engine.begin() as connection:
            connection.execute(
                update(jobs)
                .where(_of(run, kind), jobs.c.status.in_(_ACTIVE))
                .values(status="cancelled", attachment=None)
            )

    def claim(self) -> Claim | None:
        """The job that has waited longest, if any."""
        while True:
            now, token = time.time(), secrets.token_hex(8)
            orphaned = (jobs.c.status == "running") & (jobs.c.heard_at < now - SILENCE_SECONDS)
            unattended = (jobs.c.status == "waiting") | orphaned
            query = select(jobs.c.token, jobs.c.kind, jobs.c.request, jobs.c.attachment, jobs.c.result)
            query = query.add_columns(runs.c.owner, runs.c.id).select_from(jobs.join(runs))
            with self.engine.begin() as connection:
                row = connection.execute(query.where(unattended).order_by(jobs.c.heard_at).limit(1)).first()
                if row is None:
                    return None
                taking = update(jobs).where(jobs.c.token == row.token, unattended)
                taken = connection.execute(taking.values(token=token, status="running", started_at=now, heard_at=now))
            if taken.rowcount and (run := RunStore(self.engine).find(row.owner, row.id)):  # which upgrades it
                return Claim(token, row.kind, row.request, run.config, row.attachment, row.result)

    def report(self, claim: Claim, **changes: object) -> bool:
        """Store news of a job. Gives False if the claim no longer holds, and the work should stop."""
        statement = update(jobs).where(jobs.c.token == claim.token, jobs.c.status == "running")
        with self.engine.begin() as connection:
            return connection.execute(statement.values(heard_at=time.time(), **changes)).rowcount > 0


def _of(run: Run, kind: str) -> ColumnElement[bool]:
    return (jobs.c.run_id == run.id) & (jobs.c.kind == kind)
