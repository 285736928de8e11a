"""Give checks their own tables, and move each check there from the JSON of its job.

A job that has not ended starts again from its uploads, with a request in the new form.
"""

import json
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

Json = dict[str, Any]

_OPTIONS = "strict", "any_order", "tests", "plan", "title", "plans", "steps", "about", "cells"
_FIRST, _LATE = 0, -1
_THE_JOB = "run_id = :run AND kind = 'check'"


def upgrade() -> None:
    checks, check_rows = _create_tables()
    op.execute(
        "UPDATE jobs SET status = 'waiting', progress = 0, started_at = NULL"
        " WHERE kind = 'check' AND status IN ('waiting', 'running')"
    )
    connection = op.get_bind()
    # One at a time, as a job's uploads may be large.
    for run in connection.scalars(
        sa.text("SELECT run_id FROM jobs JOIN runs ON id = run_id WHERE kind = 'check'")
    ).all():
        query = "SELECT simulation, config, request, status, result, attachment FROM jobs JOIN runs ON id = run_id"
        job = connection.execute(sa.text(f"{query} WHERE {_THE_JOB}"), {"run": run}).one()
        request, is_active = json.loads(job.request), job.status == "waiting"
        check, rows, late_rows = _converted(request, json.loads(job.result or "{}"), is_active=is_active)
        connection.execute(checks.insert(), check | {"run_id": run, "revision": 1})
        for added_in, some in ((_FIRST, rows), (_LATE, late_rows)):
            for number, row in enumerate(some):
                connection.execute(check_rows.insert(), row | {"run_id": run, "number": number, "added_in": added_in})
        grouping = ("late students" if request.get("of_students") else "late files") if late_rows else "outputs"
        new = {"exercise": job.simulation, "grouping": grouping, "adds_if_sure": bool(late_rows)}
        connection.execute(
            sa.text(f"UPDATE jobs SET request = :new, result = NULL, attachment = :attachment WHERE {_THE_JOB}"),
            {"run": run, "new": json.dumps(new), "attachment": _attachment(job, request) if is_active else None},
        )


def _create_tables() -> tuple[sa.Table, sa.Table]:
    """Create the three tables, and return `checks` and `check_rows`."""

    def run_id(target: str) -> sa.Column[str]:
        return sa.Column("run_id", sa.String(32), sa.ForeignKey(target, ondelete="CASCADE"), primary_key=True)

    checks = op.create_table(
        "checks",
        run_id("runs.id"),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("is_class", sa.Boolean, nullable=False),
        sa.Column("has_students", sa.Boolean, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
    )
    check_rows = op.create_table(
        "check_rows",
        run_id("checks.run_id"),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("added_in", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("removed_in", sa.Integer),
        sa.Column("outputs", sa.Integer, nullable=False),
        sa.Column("student", sa.Text),
        sa.Column("student_id", sa.Text, nullable=False),
        sa.Column("location", sa.Text, nullable=False),
        sa.Column("clues", sa.Text, nullable=False),
        sa.Column("results", sa.Text, nullable=False),
    )
    op.create_table(
        "check_changes",
        run_id("checks.run_id"),
        sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("description", sa.Text, nullable=False),
    )
    return checks, check_rows


def _converted(request: Json, result: Json, *, is_active: bool) -> tuple[Json, list[Json], list[Json]]:
    """Convert an old job's request and result to a check, the rows of its table, and its waiting late rows."""
    results, size, has_students = result.get("rows", []), request["files"], bool(request.get("students"))
    is_class = size > 1 if has_students else size > 2 and "tests" not in request
    options = {key: request[key] for key in _OPTIONS if key in request}
    check = {"is_class": is_class, "has_students": has_students, "options": json.dumps(options)}
    # The first release kept no names of uploads, and no count of those that were done.
    names = request.get("names") or [f"File {number + 1}" for number in range(size)]
    uploaded: list[tuple[str, str]] = list(zip(request.get("whose", names), names, strict=True))
    is_late = bool(request.get("earlier")) or size > len(names)
    if is_active and not is_late:
        return check, [_unchecked_row(each, has_students) for each in uploaded], []
    not_judged = uploaded[result.get("done", len(results)) :]
    # Late work that has not been judged stays beside the table, where it replaces nothing.
    late = uploaded if is_active else [each for each in not_judged if each[0] in request.get("earlier", [])]
    unchecked = [*request.get("left_over", []), *(each for each in not_judged if each not in late)]
    rows = _judged_rows(results, is_class=is_class) + [_unchecked_row(each, has_students) for each in unchecked]
    return check, rows, [_unchecked_row(each, has_students) for each in late]


def _judged_rows(results: list[Json], *, is_class: bool) -> list[Json]:
    """Group an old check's results into a row for each student. In a class, each loose file has its own row."""
    groups: dict[object, list[Json]] = {}
    for position, result in enumerate(results):
        key = result.get("student_id") or result.get("student") or position if is_class else 0
        groups.setdefault(key, []).append(result)
    return [
        _row(group[0].get("student"), group[0].get("student_id", ""), group[0].get("file", ""), group)
        for group in groups.values()
    ]


def _unchecked_row(upload: Sequence[str], has_students: bool) -> Json:
    """A row without results, for an old job's pair of a key and a location. The key is an id, a name or a path."""
    key, location = upload
    is_loose_file = not has_students or (location.endswith(key) and "." in key)
    if is_loose_file:
        return _row(None, "", location, [])
    if location.rpartition("/")[2].startswith(key):
        return _row(key, "", location, [])
    return _row(None, key, location, [])


def _row(student: str | None, student_id: str, location: str, results: list[Json]) -> Json:
    """The columns of one row of `check_rows`, apart from its key."""

    def storable(text: str) -> str:
        return text.encode(errors="replace").decode().replace("\0", "?")

    who = {"student": student and storable(student), "student_id": storable(student_id), "location": storable(location)}
    return who | {"clues": "{}", "outputs": len(results), "results": json.dumps(results)}


def _attachment(job: sa.Row[Any], request: Json) -> str:
    """The new attachment of an unfinished job: its uploads, and its exercise's settings for each test."""
    old, config = json.loads(job.attachment), json.loads(job.config)
    if job.simulation == "life":
        settings = {"": {"world": old["world"], "steps": request["steps"]}}
    elif job.simulation == "hatchery":
        settings = {"": {"config": config["hatchery"], "plans": request["plans"]}}
    else:
        flags = {"strict": request["strict"], "any_order": request.get("any_order", False)}
        configs = request.get("tests") or {"": config["company"]}
        settings = {test: {"config": company} | flags for test, company in configs.items()}
    return json.dumps({"uploads": old["uploads"], "settings": settings})
