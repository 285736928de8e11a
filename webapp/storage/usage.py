"""What a visitor takes up: runs, bytes, and turns at heavy work. Every process sees it, in the database."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Engine, delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from webapp.storage.tables import check_rows, jobs, parts, runs, turns
from webapp.storage.writing import transaction, write

TURN_SECONDS = 60  # after this, the turn of a process that was killed is free again


class Usage(NamedTuple):
    runs: int
    bytes: int


class Turn(NamedTuple):
    owner: str
    number: int
    expires_at: float


def usage_of(engine: Engine, owner: str) -> Usage:
    def total(*columns: ColumnElement[Any]) -> ColumnElement[Any]:
        return func.coalesce(func.sum(sum(func.coalesce(func.length(column), 0) for column in columns)), 0)

    own = runs.c.owner == owner
    with engine.connect() as connection:
        count, size = connection.execute(select(func.count(), total(runs.c.config, runs.c.state)).where(own)).one()
        for columns in ([parts.c.data], [jobs.c.result, jobs.c.attachment], [check_rows.c.results]):
            of_own_runs = select(total(*columns)).where(columns[0].table.c.run_id == runs.c.id, own)
            size += connection.execute(of_own_runs).scalar_one()
    return Usage(count, int(size))


def take_turn(engine: Engine, owner: str, at_once: int) -> Turn | None:
    """None if the visitor has them all in use."""
    now = time.time()
    for number in range(at_once):
        turn = Turn(owner, number, now + TURN_SECONDS)
        with suppress(IntegrityError), transaction(engine) as connection:
            connection.execute(delete(turns).where(turns.c.expires_at < now))
            connection.execute(insert(turns), turn._asdict())
            return turn
    return None


def end_turn(engine: Engine, turn: Turn) -> None:
    write(engine, delete(turns).where(*[turns.c[name] == value for name, value in turn._asdict().items()]))
