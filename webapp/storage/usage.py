"""What each owner uses: runs, bytes and heavy requests. It is kept in the database, so every process sees it."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from webapp.storage.tables import check_rows, jobs, parts, runs, turns
from webapp.storage.writing import transaction, write

TURN_SECONDS = 60  # after this, the turn of a process that was killed is free again


class Usage(NamedTuple):
    """The number of runs that an owner has, and the bytes that they take."""

    runs: int
    bytes: int


class HeavyRequest(NamedTuple):
    """A record that one of an owner's heavy requests is in progress."""

    owner: str
    number: int
    expires_at: float


def usage_of(engine: Engine, owner: str) -> Usage:
    """Count an owner's runs, and the bytes of those runs with their parts, jobs and checks."""

    def total(*columns: ColumnElement[Any]) -> ColumnElement[Any]:
        """The SQL expression for the total length of these columns over all rows."""
        return func.coalesce(func.sum(sum(func.coalesce(func.length(column), 0) for column in columns)), 0)

    own = runs.c.owner == owner
    with engine.connect() as connection:
        count, size = connection.execute(select(func.count(), total(runs.c.config, runs.c.state)).where(own)).one()
        for columns in ([parts.c.data], [jobs.c.result, jobs.c.attachment], [check_rows.c.results]):
            of_own_runs = select(total(*columns)).where(columns[0].table.c.run_id == runs.c.id, own)
            size += connection.execute(of_own_runs).scalar_one()
    return Usage(count, int(size))


def take_turn(engine: Engine, owner: str, limit: int) -> HeavyRequest | None:
    """Record that an owner starts a heavy request, and return the record. Returns None if `limit` is reached."""
    now = time.time()
    for number in range(limit):
        turn = HeavyRequest(owner, number, now + TURN_SECONDS)
        with suppress(IntegrityError), transaction(engine) as connection:
            connection.execute(delete(turns).where(turns.c.expires_at < now))
            connection.execute(insert(turns), turn._asdict())
            return turn
    return None


def end_turn(engine: Engine, turn: HeavyRequest) -> None:
    """Record that a heavy request has ended."""
    write(engine, delete(turns).where(*[turns.c[name] == value for name, value in turn._asdict().items()]))
