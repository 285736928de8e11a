"""Create, find, move, rename and delete runs. Every lookup names the owner or a share key."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Row,
    bindparam,
    delete,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from webapp.storage import achievements, upgrades
from webapp.storage.classes import is_shown_to
from webapp.storage.owners import owner_of, owners_locked
from webapp.storage.tables import browsers, parts, runs
from webapp.storage.upgrades import Export, Part, State
from webapp.storage.writing import free, transaction, write, write_directly

PartChanges = Mapping[Part, bytes | None]  # None deletes


@dataclass(frozen=True, slots=True)
class RunHeading:
    """What a list of runs shows."""

    id: str
    simulation: str
    title: str
    progress: str
    updated_at: float
    share_key: str | None


@dataclass(frozen=True, slots=True)
class Run(RunHeading):
    """A stored run. `config` is JSON and never changes. `state` is what the moves so far have led to."""

    owner: str
    format_version: int
    config: str
    seed: int
    state: State
    revision: int
    created_at: float
    is_read_only: bool = False  # opened by its share key


# Built once: clicks run them, and building a statement costs more than running it.
_COLUMNS = runs.c.keys()
_FIND = select(runs).where(runs.c.id == bindparam("run"), runs.c.owner == bindparam("visitor"))
_OWNER = select(browsers.c.owner).where(browsers.c.id == bindparam("visitor")).scalar_subquery()
_IS_THE_BROWSERS = runs.c.owner == func.coalesce(_OWNER, bindparam("visitor"))
_FIND_FOR = select(runs).where(runs.c.id == bindparam("run"), _IS_THE_BROWSERS)
_COMPARE_AND_SET = update(runs).where(runs.c.id == bindparam("run"), runs.c.revision == bindparam("against"))
_COMPARE_AND_SET_FOR = _COMPARE_AND_SET.where(_IS_THE_BROWSERS, runs.c.format_version == bindparam("format"))


class RunStore:
    """Reads and writes the runs in the database."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def create(
        self,
        browser: str,
        simulation: str,
        title: str,
        config: str,
        state: State,
        progress: str,
        its_parts: PartChanges | None = None,
        seed: int | None = None,
    ) -> Run:
        """Store a new run, for whoever owns the browser at that moment."""
        now = time.time()
        run = Run(
            id=secrets.token_hex(8),
            owner=browser,
            simulation=simulation,
            title=title,
            format_version=upgrades.FORMAT_VERSION,
            config=config,
            seed=secrets.randbits(63) if seed is None else seed,
            state=state,
            progress=progress,
            revision=0,
            created_at=now,
            updated_at=now,
            share_key=None,
        )
        with owners_locked(self.engine) as connection:
            run = replace(run, owner=owner_of(connection, browser))
            connection.execute(
                insert(runs),
                {column.name: getattr(run, column.name) for column in runs.c} | {"state": json.dumps(state)},
            )
            _change_parts(connection, run, its_parts or {})
        return run

    def find(self, owner: str, run_id: str, *, by_browser: bool = False) -> Run | None:
        """Find one of an owner's runs by its id. With `by_browser`, `owner` is the id of one of their browsers."""
        with self.engine.connect() as connection:
            row = connection.execute(_FIND_FOR if by_browser else _FIND, {"run": run_id, "visitor": owner}).first()
        return None if row is None else self._current(row)

    def with_config(self, owner: str, simulation: str, config: str) -> list[Run]:
        """List up to 20 of an owner's runs that have exactly this config, the most recently played first."""
        query = (
            select(runs).where(_among(owner, simulation), runs.c.config == config).order_by(runs.c.updated_at.desc())
        )
        with self.engine.connect() as connection:
            rows = connection.execute(query.limit(20)).all()
        return list(map(self._current, rows))

    def find_shared(self, share_key: str) -> Run | None:
        """Find the run that has this share key. It is returned as read-only."""
        with self.engine.connect() as connection:
            row = connection.execute(select(runs).where(runs.c.share_key == share_key)).first()
        return None if row is None else replace(self._current(row), is_read_only=True)

    def find_shown(self, run_id: str, browser: str) -> Run | None:
        """Find a run that a live class is showing, if the browser is in that class. It is returned as read-only."""
        with self.engine.connect() as connection:
            row = connection.execute(select(runs).where(runs.c.id == run_id, is_shown_to(run_id, browser))).first()
        return None if row is None else replace(self._current(row), is_read_only=True)

    def shared_revision(self, share_key: str) -> int | None:
        """The revision of the run that has this share key, or None if no run has it."""
        return self._revision(runs.c.share_key == share_key)

    def shown_revision(self, run_id: str) -> int | None:
        """The revision of a run that a live class is showing, or None if no class shows it."""
        return self._revision((runs.c.id == run_id) & is_shown_to(run_id, None))

    def _revision(self, condition: ColumnElement[bool]) -> int | None:
        """The revision of the run that meets the condition, or None."""
        with self.engine.connect() as connection:
            revision: int | None = connection.scalar(select(runs.c.revision).where(condition))
        return revision

    def _current(self, row: Row[Any]) -> Run:
        """Turn a database row into a Run. A run of an older format is upgraded, and stored in the new format."""
        run = Run(**dict(zip(_COLUMNS, row, strict=True), state=json.loads(row.state)))
        if run.format_version >= upgrades.FORMAT_VERSION:
            return run
        old = self.export(run, self.part_sizes(run))
        new = upgrades.upgraded(old, run.format_version)
        values = {
            "title": new.title,
            "seed": new.seed,
            "config": as_stored(new.config),
            "state": json.dumps(new.state),
            "format_version": upgrades.FORMAT_VERSION,
        }
        unchanged = (runs.c.revision == run.revision) & (runs.c.format_version == run.format_version)
        with transaction(self.engine) as connection:
            if connection.execute(update(runs).where(runs.c.id == run.id, unchanged).values(values)).rowcount:
                _change_parts(connection, run, dict.fromkeys(old.parts) | new.parts)
        return self.find(run.owner, run.id) or run

    def export(self, run: Run, its_parts: Collection[Part]) -> Export:
        """Collect a run's content and the named parts, for an export or a copy."""
        return Export(
            run.simulation, run.title, json.loads(run.config), run.seed, run.state, self.parts(run, its_parts)
        )

    def share(self, run: Run) -> None:
        """Give a run a share key, unless it has one.

        Nothing happens if the run has had a new owner since it was read: the browser that asks may be shut out.
        """
        unshared = update(runs).where(runs.c.id == run.id, runs.c.owner == run.owner, runs.c.share_key.is_(None))
        with owners_locked(self.engine) as connection:
            connection.execute(unshared.values(share_key=secrets.token_hex(16)))

    def revoke(self, run: Run) -> None:
        """Remove a run's share key, so that its share link stops working."""
        write(self.engine, update(runs).where(runs.c.id == run.id).values(share_key=None))

    def move(
        self,
        run: Run,
        against: int,
        state: State,
        progress: str,
        its_parts: PartChanges | None = None,
        *,
        earns: str | None = None,
        browser: str | None = None,
    ) -> Run | None:
        """Store a run's new state, if the run is still at the revision `against`, and return the updated run.

        Otherwise nothing changes, and None is returned. `earns` names an achievement to give the run's owner.
        With `browser`, the run must also still be that browser's, and in the format in which it was read.
        """
        if run.is_read_only:
            raise PermissionError("A shared run can't be moved.")
        if against != run.revision:
            return None
        changes: dict[str, Any] = {"progress": progress, "revision": against + 1, "updated_at": time.time()}
        values = {"run": run.id, "against": against, "state": json.dumps(state), **changes}
        statement = _COMPARE_AND_SET_FOR if browser else _COMPARE_AND_SET
        values |= {"visitor": browser, "format": run.format_version} if browser else {}
        if its_parts or earns:
            with (owners_locked if earns else transaction)(self.engine) as connection:
                if stored := connection.execute(statement, values).rowcount:
                    _change_parts(connection, run, its_parts or {})
                    if earns:
                        owner = connection.execute(select(runs.c.owner).where(runs.c.id == run.id)).scalar_one()
                        achievements.award(connection, owner, earns)
        else:
            stored = write_directly(self.engine, statement, values)
        return replace(run, state=state, **changes) if stored else None

    def part_sizes(self, run: Run, kinds: Collection[str] | None = None) -> dict[Part, int]:
        """The size in bytes of each of a run's parts, or only of the parts of these kinds."""
        query = select(parts.c.kind, parts.c.number, func.length(parts.c.data)).where(parts.c.run_id == run.id)
        query = query.where(parts.c.kind.in_(kinds)) if kinds else query
        with self.engine.connect() as connection:
            return {(kind, number): size for kind, number, size in connection.execute(query)}

    def parts(self, run: Run, wanted: Collection[Part]) -> dict[Part, bytes]:
        """Load the wanted parts of a run. A part that doesn't exist is left out."""
        kinds = {kind for kind, _ in wanted}
        numbers = {kind: [number for its_kind, number in wanted if its_kind == kind] for kind in kinds}
        if not numbers:
            return {}
        among = or_(*[(parts.c.kind == kind) & parts.c.number.in_(its) for kind, its in numbers.items()])
        with self.engine.connect() as connection:
            return {
                (row.kind, row.number): row.data
                for row in connection.execute(select(parts).where(parts.c.run_id == run.id, among))
            }

    def rename(self, run: Run, title: str) -> None:
        write(self.engine, update(runs).where(runs.c.id == run.id).values(title=title))

    def note(self, run: Run, state: State) -> None:
        """Store a new state without raising the revision, so open pages stay valid. Does nothing after a later move."""
        unmoved = update(runs).where(runs.c.id == run.id, runs.c.revision == run.revision)
        write(self.engine, unmoved.values(state=json.dumps(state)))

    def touch(self, run: Run) -> None:
        """Set the time when a run was last played to now."""
        write(self.engine, update(runs).where(runs.c.id == run.id).values(updated_at=time.time()))

    def delete(self, run: Run) -> None:
        """Delete a run with its parts, jobs and check. This works even on a full disk."""
        free(self.engine, delete(runs).where(runs.c.id == run.id))

    def untouched_since(self, moment: float, *, deletes: bool) -> int:
        """Count everyone's runs that were last played before this time. With `deletes`, also delete them."""
        is_old = runs.c.updated_at < moment
        if deletes:
            return free(self.engine, delete(runs).where(is_old))
        with self.engine.connect() as connection:
            return connection.execute(select(func.count()).where(is_old)).scalar_one()

    def count(self, owner: str, simulation: str | None = None) -> int:
        """Count an owner's runs, or only those of one simulation."""
        with self.engine.connect() as connection:
            return connection.execute(select(func.count()).where(_among(owner, simulation))).scalar_one()

    def progress_counts(self, owner: str, simulation: str) -> Counter[str]:
        """Count an owner's runs of one simulation by their text of progress."""
        query = select(runs.c.progress, func.count()).where(_among(owner, simulation)).group_by(runs.c.progress)
        with self.engine.connect() as connection:
            return Counter(dict(connection.execute(query).all()))

    def achievements(self, owner: str) -> set[str]:
        """The names of the achievements that an owner has earned."""
        with self.engine.connect() as connection:
            return achievements.earned_by(connection, owner)

    def headings(self, owner: str, positions: range, simulation: str | None = None) -> list[RunHeading]:
        """List the headings at these positions among an owner's runs, the most recently played first."""
        query = (
            select(*(runs.c[field.name] for field in fields(RunHeading)))
            .where(_among(owner, simulation))
            .order_by(runs.c.updated_at.desc(), runs.c.id)
            .slice(positions.start, positions.stop)
        )
        with self.engine.connect() as connection:
            return [RunHeading(*row) for row in connection.execute(query)]

    def titles(self, owner: str) -> set[str]:
        """The titles of all an owner's runs."""
        with self.engine.connect() as connection:
            return set(connection.scalars(select(runs.c.title).where(runs.c.owner == owner)))

    def ping(self) -> None:
        """Read from the table of runs, so that a database that doesn't work raises an error."""
        with self.engine.connect() as connection:
            connection.execute(select(runs.c.revision).limit(1)).all()  # in no index, so the table is read


def as_stored(config: dict[str, Any]) -> str:
    """Format a config as the compact JSON that the database holds."""
    return json.dumps(config, separators=(",", ":"))


def _change_parts(connection: Connection, run: Run, changes: PartChanges) -> None:
    """Write or replace these parts of a run. A part whose data is None is deleted."""
    rows = [
        {"run_id": run.id, "kind": kind, "number": number, "data": data} for (kind, number), data in changes.items()
    ]
    if rows:
        connection.execute(delete(parts).where(*[key == bindparam(key.name) for key in parts.primary_key]), rows)
    if written := [row for row in rows if row["data"] is not None]:
        connection.execute(insert(parts), written)


def _among(owner: str, simulation: str | None) -> ColumnElement[bool]:
    """The SQL condition for an owner's runs, or only for those of one simulation."""
    return (runs.c.owner == owner) & (runs.c.simulation == simulation if simulation else true())
