"""Which browsers have the same runs: joining, leaving and shutting out.

A cookie holds a browser's id and never changes, so no lost or late reply can lose runs. The browser's owner can change
at any moment. So a write never trusts an owner that was read earlier: it looks the owner up inside `owners_locked`.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, Engine, delete, func, insert, select, update

from webapp.storage import achievements
from webapp.storage.tables import browsers, device_codes, runs
from webapp.storage.writing import transaction

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none looks like another
CODE_LENGTH = 20


def new_id() -> str:
    """Make a random id for a browser or an owner."""
    return secrets.token_hex(16)


def new_code(length: int) -> str:
    """Make a random code for a person to type."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


@contextmanager
def owners_locked(engine: Engine, *, exclusive: bool = False) -> Iterator[Connection]:
    """Open a transaction during which no other transaction can give a browser a new owner.

    Pass `exclusive` if this transaction changes an owner itself.
    """
    with transaction(engine) as connection:
        if engine.dialect.name != "sqlite":  # SQLite has one writer at a time anyway
            connection.exec_driver_sql(f"LOCK TABLE browsers IN {'EXCLUSIVE' if exclusive else 'ROW SHARE'} MODE")
        yield connection


def owner_of(connection: Connection, browser: str) -> str:
    """The owner of a browser's runs. A browser that has never joined another is its own owner."""
    owner: str | None = connection.scalar(select(browsers.c.owner).where(browsers.c.id == browser))
    return owner or browser


class Owners:
    """Reads and changes which browsers share an owner, and the codes that let a browser join."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def of(self, browser: str) -> str:
        """The owner of a browser's runs."""
        with self.engine.connect() as connection:
            return owner_of(connection, browser)

    def browser_count(self, owner: str) -> int:
        """Count the browsers that share this owner's runs."""
        with self.engine.connect() as connection:
            return connection.execute(select(func.count()).where(browsers.c.owner == owner)).scalar_one() or 1

    def code_of(self, owner: str) -> str | None:
        """The code that lets other browsers join this owner, if one has been made."""
        return self._look_up(device_codes.c.code, device_codes.c.owner, owner)

    def with_code(self, code: str) -> str | None:
        """The owner who has this code, if anyone has."""
        return self._look_up(device_codes.c.owner, device_codes.c.code, code)

    def make_code(self, browser: str) -> None:
        """Make the code that lets other browsers join this one. An owner who has a code keeps it."""
        code = new_code(CODE_LENGTH)
        with owners_locked(self.engine, exclusive=True) as connection:
            owner = owner_of(connection, browser)
            _give(connection, browser, owner)  # listed from now on, so that it is counted
            if not connection.scalar(select(device_codes.c.code).where(device_codes.c.owner == owner)):
                connection.execute(insert(device_codes), {"owner": owner, "code": code})

    def revoke_code(self, browser: str) -> None:
        """Delete the code of this browser's owner, so that no further browser can join with it."""
        with owners_locked(self.engine) as connection:
            _revoke_code(connection, owner_of(connection, browser))

    def join(self, browser: str, code: str) -> bool:
        """Move this browser, its runs and its other browsers to the code's owner. False if nobody has the code."""
        with owners_locked(self.engine, exclusive=True) as connection:
            former = owner_of(connection, browser)
            owner = connection.scalar(select(device_codes.c.owner).where(device_codes.c.code == code))
            if owner and owner != former:
                connection.execute(update(browsers).where(browsers.c.owner == former).values(owner=owner))
                _hand_over(connection, browser, former, owner)
        return owner is not None

    def shut_others_out(self, browser: str) -> None:
        """Keep everything for this browser. Each other one is then alone, with nothing.

        Share links are revoked too: the other browsers could make them, and could read them all.
        """
        with owners_locked(self.engine, exclusive=True) as connection:
            former = owner_of(connection, browser)
            for other in _others(connection, browser, former):
                _give(connection, other, new_id())
            connection.execute(update(runs).where(runs.c.owner == former).values(share_key=None))
            _hand_over(connection, browser, former, new_id())

    def leave(self, browser: str) -> bool:
        """Make this browser forget its runs. False if no other browser has them, and then nothing changes."""
        with owners_locked(self.engine, exclusive=True) as connection:
            owner = owner_of(connection, browser)
            if not _others(connection, browser, owner):
                return False
            _give(connection, browser, new_id())
            _revoke_code(connection, owner)  # the browser's history may hold it
        return True

    def _look_up(self, wanted: ColumnElement[str], by: ColumnElement[str], value: str) -> str | None:
        """Read the column `wanted` from the row whose column `by` has this value."""
        with self.engine.connect() as connection:
            return connection.scalar(select(wanted).where(by == value))


def _others(connection: Connection, browser: str, owner: str) -> list[str]:
    """List an owner's browsers, apart from this one."""
    return list(connection.scalars(select(browsers.c.id).where(browsers.c.owner == owner, browsers.c.id != browser)))


def _give(connection: Connection, browser: str, owner: str) -> None:
    """Set the owner of a browser."""
    if not connection.execute(update(browsers).where(browsers.c.id == browser).values(owner=owner)).rowcount:
        connection.execute(insert(browsers), {"id": browser, "owner": owner})


def _revoke_code(connection: Connection, owner: str) -> None:
    """Delete an owner's code for joining."""
    connection.execute(delete(device_codes).where(device_codes.c.owner == owner))


def _hand_over(connection: Connection, browser: str, former: str, owner: str) -> None:
    """Move a browser, and its former owner's runs and achievements, to another owner."""
    _give(connection, browser, owner)
    connection.execute(update(runs).where(runs.c.owner == former).values(owner=owner))
    achievements.hand_over(connection, former, owner)
    _revoke_code(connection, former)
