"""Store each run's check: its rows, the late work that waits to be added, and the changes that can be undone.

A change never overwrites a row. It marks the old version as removed and adds a new one, so Undo can reverse it.
Every write raises the check's revision, and is refused if it was made for an earlier revision.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy
from pydantic import BaseModel
from sqlalchemy import Connection, Engine, delete, func, insert, select, update

from webapp.checking.records import Check, Edit, Identity, Row, TableChange
from webapp.formats.problems import Problem, Refusal
from webapp.storage.store import Run
from webapp.storage.tables import check_changes, check_rows, checks, jobs, runs
from webapp.storage.writing import transaction

JOB_KIND = "check"
MAX_UNDOS = 20

_FIRST, _LATE = 0, -1  # `added_in` for the rows of the first upload, and for late work that is not in the table yet


class Outdated(Refusal):
    """The error for a change that was made for an earlier revision of the check."""

    def __init__(self) -> None:
        message = "The table has changed since that page was shown, so nothing more was done. Here it is as it is now."
        super().__init__([Problem(message)])


class CheckHeading(NamedTuple):
    """What a list of runs shows of a check."""

    is_class: bool
    has_students: bool
    rows: int
    checked_rows: int


def find(engine: Engine, run: Run) -> Check | None:
    """Load a run's check with all its rows. None if the run has no check."""
    current = select(check_rows).where(check_rows.c.run_id == run.id, check_rows.c.removed_in.is_(None))
    with engine.connect() as connection:
        if not (check := connection.execute(select(checks).where(checks.c.run_id == run.id)).first()):
            return None
        rows = connection.execute(current.order_by(check_rows.c.number)).all()
        last_change = next(iter(_changes(connection, run)), None)
    return Check(
        revision=check.revision,
        options=json.loads(check.options),
        is_class=check.is_class,
        has_students=check.has_students,
        rows=[_read_row(row) for row in rows if row.added_in != _LATE],
        late_rows=[_read_row(row) for row in rows if row.added_in == _LATE],
        last_change=last_change,
        changed_rows={row.number for row in rows if last_change and row.added_in == last_change.revision},
    )


def revision_of(engine: Engine, run: Run) -> int | None:
    """The revision of a run's check, or None if it has no check."""
    with engine.connect() as connection:
        revision: int | None = connection.scalar(select(checks.c.revision).where(checks.c.run_id == run.id))
    return revision


def headings(engine: Engine, owner: str) -> dict[str, CheckHeading]:
    """The headings of all an owner's checks, by the ids of their runs."""
    in_table = (
        (check_rows.c.run_id == checks.c.run_id) & check_rows.c.removed_in.is_(None) & (check_rows.c.added_in != _LATE)
    )
    columns = checks.c.run_id, checks.c.is_class, checks.c.has_students
    query = (
        select(*columns, func.count(check_rows.c.number), func.count(func.nullif(check_rows.c.outputs, 0)))
        .select_from(checks.join(runs).outerjoin(check_rows, in_table))
        .where(runs.c.owner == owner)
        .group_by(*columns)
    )
    with engine.connect() as connection:
        return {row.run_id: CheckHeading._make(row[1:]) for row in connection.execute(query)}


def start(connection: Connection, run: Run, options: BaseModel, rows: Sequence[Row]) -> None:
    """Store a new check in place of the run's last one. Raises Outdated if that one is a class's."""
    is_the_runs = checks.c.run_id == run.id
    last = connection.execute(select(checks.c.revision, checks.c.is_class).where(is_the_runs).with_for_update()).first()
    if last and last.is_class:
        raise Outdated
    connection.execute(delete(checks).where(is_the_runs))
    values = {"run_id": run.id, "revision": last.revision + 1 if last else 1, "options": options.model_dump_json()}
    connection.execute(insert(checks), values | _kind_of_table(rows))
    _insert_rows(connection, run, rows, _FIRST)


def start_late_work(connection: Connection, run: Run, revision: int, rows: Sequence[Row]) -> None:
    """Store the rows of late work beside the table. They join it only through `apply`."""
    _next_revision(connection, run, revision)
    _replace_rows(connection, run, rows, _LATE)


def store_results(engine: Engine, run: Run, check: Check) -> None:
    """Store the rows that the check's job has judged, and drop the job's own copy of them."""
    with transaction(engine) as connection:
        _next_revision(connection, run, check.revision)
        if check.late_rows:
            _replace_rows(connection, run, check.late_rows, _LATE)
        else:
            _replace_rows(connection, run, check.rows, _FIRST)
            connection.execute(update(checks).where(checks.c.run_id == run.id).values(_kind_of_table(check.rows)))
        connection.execute(update(jobs).where(jobs.c.run_id == run.id, jobs.c.kind == JOB_KIND).values(result=None))


def apply(engine: Engine, run: Run, revision: int, edit: Edit) -> None:
    """Change the table, in a way that `undo` can reverse."""
    numbers = [*edit.removed, *(row.number for row in edit.written)]
    with transaction(engine) as connection:
        revision = _next_revision(connection, run, revision)
        if edit.adds_late_work:
            _drop_late_work(connection, run)
        current = update(check_rows).where(
            check_rows.c.run_id == run.id, check_rows.c.removed_in.is_(None), check_rows.c.added_in != _LATE
        )
        connection.execute(current.where(check_rows.c.number.in_(numbers)).values(removed_in=revision))
        _insert_rows(connection, run, edit.written, revision)
        change = {"run_id": run.id, "revision": revision, "description": edit.description}
        connection.execute(insert(check_changes), change)
        for old in _changes(connection, run)[MAX_UNDOS:]:
            _forget(connection, run, old, check_rows.c.removed_in)


def undo(engine: Engine, run: Run, revision: int) -> None:
    """Reverse the latest change to the table, if there is one."""
    with transaction(engine) as connection:
        _next_revision(connection, run, revision)
        for change in _changes(connection, run)[:1]:
            _forget(connection, run, change, check_rows.c.added_in)
            removed = update(check_rows).where(
                check_rows.c.run_id == run.id, check_rows.c.removed_in == change.revision
            )
            connection.execute(removed.values(removed_in=None))


def discard_late_work(engine: Engine, run: Run, revision: int) -> None:
    """Delete the late work that waits to be added. The table stays as it is."""
    with transaction(engine) as connection:
        _next_revision(connection, run, revision)
        _drop_late_work(connection, run)


def _next_revision(connection: Connection, run: Run, revision: int) -> int:
    """Raise the check's revision by one, and return the new one. Raises Outdated if it is no longer `revision`."""
    unchanged = update(checks).where(checks.c.run_id == run.id, checks.c.revision == revision)
    if not connection.execute(unchanged.values(revision=revision + 1)).rowcount:
        raise Outdated
    return revision + 1


def _kind_of_table(first_rows: Sequence[Row]) -> dict[str, bool]:
    """Two database columns of a check, from its first upload: whether it has several rows, and any named student."""
    return {"is_class": len(first_rows) > 1, "has_students": any(row.who.student is not None for row in first_rows)}


def _changes(connection: Connection, run: Run) -> list[TableChange]:
    """List the changes that can be undone, the latest first."""
    query = select(check_changes.c.revision, check_changes.c.description).where(check_changes.c.run_id == run.id)
    return [TableChange(*row) for row in connection.execute(query.order_by(check_changes.c.revision.desc()))]


def _forget(connection: Connection, run: Run, change: TableChange, column: sqlalchemy.Column[int]) -> None:
    """Delete a change, and the rows that have its revision in this column: `added_in` or `removed_in`."""
    for table, revision in ((check_changes, check_changes.c.revision), (check_rows, column)):
        connection.execute(delete(table).where(table.c.run_id == run.id, revision == change.revision))


def _drop_late_work(connection: Connection, run: Run) -> None:
    """Delete the waiting late rows, and the job that judged them."""
    _replace_rows(connection, run, [], _LATE)
    connection.execute(delete(jobs).where(jobs.c.run_id == run.id, jobs.c.kind == JOB_KIND))


def _replace_rows(connection: Connection, run: Run, rows: Iterable[Row], added_in: int) -> None:
    """Store these rows in place of all those that have this `added_in`."""
    connection.execute(delete(check_rows).where(check_rows.c.run_id == run.id, check_rows.c.added_in == added_in))
    _insert_rows(connection, run, rows, added_in)


def _insert_rows(connection: Connection, run: Run, rows: Iterable[Row], added_in: int) -> None:
    """Insert rows of a check, marked with the revision that adds them."""
    values = [
        {
            "run_id": run.id,
            "number": row.number,
            "added_in": added_in,
            "outputs": len(row.results),
            "student": row.who.student,
            "student_id": row.who.id,
            "location": row.who.location,
            "clues": row.who.model_dump_json(include={"possible_names", "paths"}, exclude_defaults=True),
            "results": json.dumps([result.model_dump(exclude_defaults=True) for result in row.results]),
        }
        for row in rows
    ]
    if values:
        connection.execute(insert(check_rows), values)


def _read_row(stored: sqlalchemy.Row[Any]) -> Row:
    """Turn a row of the database into a row of a check."""
    who = Identity(student=stored.student, id=stored.student_id, location=stored.location, **json.loads(stored.clues))
    return Row(number=stored.number, who=who, results=json.loads(stored.results))
