"""Live classes in the database: their codes, what they show, their members, their rounds and the answers."""

import time
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Engine, Select, Update, bindparam, func, insert, select, true, update

from webapp.storage.owners import new_code
from webapp.storage.tables import class_answers, class_members, class_rounds, classes, runs
from webapp.storage.writing import insert_into, transaction, write

CODE_LENGTH = 8
HOURS = 12  # after which a class ends by itself
MAX_MEMBERS = 1_000


class LiveClass(NamedTuple):
    """A class as one browser finds it. The fields about the shown run are None if there is none."""

    id: str
    owner: str
    code: str
    ends_at: float
    revision: int  # rises with each change that the members must hear of
    shown_run: str | None
    shown_simulation: str | None
    shown_revision: int | None
    member: int | None  # the browser's number in the class, if it has joined
    is_removed: bool | None

    @property
    def has_ended(self) -> bool:
        return time.time() >= self.ends_at


class Round(NamedTuple):
    """A question or a challenge. Its `content` is JSON."""

    number: int
    kind: str
    content: str


_shown = runs.alias("shown")
_FIND = (
    select(
        *(classes.c.run_id, runs.c.owner, classes.c.code, classes.c.ends_at, classes.c.revision),
        *(_shown.c.id, _shown.c.simulation, _shown.c.revision),
        *(class_members.c.number, class_members.c.is_removed),
    )
    .join_from(classes, runs, runs.c.id == classes.c.run_id)
    .outerjoin(_shown, _shown.c.id == classes.c.shown_run)
    .outerjoin(
        class_members, (class_members.c.run_id == classes.c.run_id) & (class_members.c.browser == bindparam("browser"))
    )
)
# Built once, as each phone's request runs them.
_BY_ID, _BY_CODE = _FIND.where(classes.c.run_id == bindparam("key")), _FIND.where(classes.c.code == bindparam("key"))
_LATEST_BY_OWNER = _FIND.where(runs.c.owner == bindparam("key")).order_by(classes.c.ends_at.desc()).limit(1)
_ANSWER = select(class_answers.c.content).where(*(key == bindparam(key.name) for key in class_answers.primary_key))


def is_shown_to(run_id: str, browser: str | None) -> ColumnElement[bool]:
    """The SQL condition that a class which has not ended shows this run, to this browser or else to anyone."""
    members = class_members.c
    has_joined = select(members.number).where(
        members.run_id == classes.c.run_id, members.browser == browser, ~members.is_removed
    )
    shows_it = (classes.c.shown_run == run_id) & (classes.c.ends_at > time.time())
    return select(classes.c.run_id).where(shows_it, true() if browser is None else has_joined.exists()).exists()


class ClassStore:
    """Reads and writes the live classes. A class's id is that of the run to which it belongs."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def open(self, class_id: str, shown_run: str) -> None:
        """Start a class with a new code."""
        values = {"code": new_code(CODE_LENGTH), "ends_at": time.time() + HOURS * 3600, "shown_run": shown_run}
        write(self._engine, insert(classes), {"run_id": class_id, "revision": 0, "members_so_far": 0, **values})

    def find(self, class_id: str, browser: str = "") -> LiveClass | None:
        """Find a class by its id, with the browser's place in it."""
        return self._first(_BY_ID, class_id, browser)

    def with_code(self, code: str, browser: str) -> LiveClass | None:
        """Find a class by its code, with the browser's place in it."""
        return self._first(_BY_CODE, code, browser)

    def live_class_of(self, owner: str) -> LiveClass | None:
        """Find the class that an owner has started, unless it has ended."""
        found = self._first(_LATEST_BY_OWNER, owner, "")
        return None if found is None or found.has_ended else found

    def joined_by(self, browser: str) -> list[LiveClass]:
        """List the classes that have not ended, and of which this browser is a member. The newest is first."""
        query = _FIND.where(classes.c.ends_at > time.time(), ~class_members.c.is_removed)
        with self._engine.connect() as connection:
            rows = connection.execute(query.order_by(classes.c.ends_at.desc()), {"browser": browser})
            return list(map(LiveClass._make, rows))

    def _first(self, query: Select[Any], key: str, browser: str) -> LiveClass | None:
        """Run one of the queries for a class."""
        with self._engine.connect() as connection:
            row = connection.execute(query, {"key": key, "browser": browser}).first()
        return None if row is None else LiveClass._make(row)

    def show(self, class_id: str, run_id: str | None) -> None:
        """Let the class see this run, and no longer the last one."""
        write(self._engine, _change(class_id, shown_run=run_id))

    def end(self, class_id: str) -> None:
        """End a class now, so that its code no longer works."""
        write(self._engine, _change(class_id, shown_run=None, ends_at=time.time()))

    def join(self, class_id: str, browser: str) -> bool:
        """Give the browser the next number in the class, unless it has one. False if the class is full."""
        has_room = (classes.c.run_id == class_id) & (classes.c.members_so_far < MAX_MEMBERS)
        counted = update(classes).where(has_room).values(members_so_far=classes.c.members_so_far + 1)
        with transaction(self._engine) as connection:
            if count := connection.scalar(counted.returning(classes.c.members_so_far)):
                member = {"run_id": class_id, "browser": browser, "number": count - 1, "is_removed": False}
                connection.execute(insert_into(class_members, connection).on_conflict_do_nothing(), member)
        return count is not None

    def set_removed(self, class_id: str, member: int, *, is_removed: bool) -> None:
        """Remove a member, or let them back in. While they are removed, their answers don't count."""
        is_that_one = (class_members.c.run_id == class_id) & (class_members.c.number == member)
        with transaction(self._engine) as connection:
            connection.execute(_change(class_id))
            connection.execute(update(class_members).where(is_that_one).values(is_removed=is_removed))

    def members(self, class_id: str, *, removed: bool = False) -> list[int]:
        """The numbers of the members, or else of those who were removed, in the order in which they joined."""
        members = class_members.c
        query = select(members.number).where(members.run_id == class_id, members.is_removed == removed)
        with self._engine.connect() as connection:
            return list(connection.scalars(query.order_by(members.number)))

    def rounds(self, class_id: str, *, only_latest: bool = False) -> list[Round]:
        """The rounds of a class in their order, or only the latest of each kind."""
        rounds = class_rounds.c
        latest = select(func.max(rounds.number)).where(rounds.run_id == class_id).group_by(rounds.kind)
        query = select(rounds.number, rounds.kind, rounds.content).where(
            rounds.run_id == class_id, rounds.number.in_(latest) if only_latest else true()
        )
        with self._engine.connect() as connection:
            return [Round(*row) for row in connection.execute(query.order_by(rounds.number))]

    def add_round(self, class_id: str, new: Round, shown_run: str | None) -> None:
        """Store a round, and show this run with it. A repeated request gives the same number, and so adds nothing."""
        with transaction(self._engine) as connection:
            connection.execute(_change(class_id, shown_run=shown_run))
            unless_there = insert_into(class_rounds, connection).on_conflict_do_nothing()
            connection.execute(unless_there, {"run_id": class_id, **new._asdict()})

    def change_round(self, class_id: str, number: int, content: str) -> None:
        """Replace the content of a round."""
        is_that_one = (class_rounds.c.run_id == class_id) & (class_rounds.c.number == number)
        with transaction(self._engine) as connection:
            connection.execute(_change(class_id))
            connection.execute(update(class_rounds).where(is_that_one).values(content=content))

    def set_answer(self, class_id: str, round_number: int, member: int, content: str) -> None:
        """Store a member's one answer in a round. It replaces their earlier one."""
        values = {"run_id": class_id, "round": round_number, "member": member, "content": content}
        answer = insert_into(class_answers, self._engine).values(values)
        write(
            self._engine,
            answer.on_conflict_do_update(index_elements=class_answers.primary_key, set_={"content": content}),
        )

    def answer(self, class_id: str, round_number: int, member: int) -> str | None:
        """A member's answer in a round, or None."""
        with self._engine.connect() as connection:
            content: str | None = connection.scalar(
                _ANSWER, {"run_id": class_id, "round": round_number, "member": member}
            )
        return content

    def answers(self, class_id: str, round_number: int) -> dict[int, str]:
        """The answers in a round by their members' numbers, without those who were removed."""
        answers, members = class_answers.c, class_members.c
        query = (
            select(answers.member, answers.content)
            .join(class_members, (members.run_id == answers.run_id) & (members.number == answers.member))
            .where(answers.run_id == class_id, answers.round == round_number, ~members.is_removed)
            .order_by(answers.member)
        )
        with self._engine.connect() as connection:
            return dict(connection.execute(query).all())


def _change(class_id: str, **values: object) -> Update:
    """The statement that sets these columns of a class, and raises its revision."""
    return update(classes).where(classes.c.run_id == class_id).values(revision=classes.c.revision + 1, **values)
