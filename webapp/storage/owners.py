"""One owner's runs in several browsers. A cookie never changes for this, so no lost or late reply can lose runs."""

import secrets
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, Engine, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.storage.tables import browsers, device_codes, runs
from webapp.storage.writing import transaction, write

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none looks like another
CODE_LENGTH = 20


def new_id() -> str:
    return secrets.token_hex(16)


class Owners:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def of(self, browser: str) -> str:
        return self._look_up(browsers.c.owner, browsers.c.id, browser) or browser

    def browser_count(self, owner: str) -> int:
        with self.engine.connect() as connection:
            return connection.execute(select(func.count()).where(browsers.c.owner == owner)).scalar_one() or 1

    def code_of(self, owner: str) -> str | None:
        return self._look_up(device_codes.c.code, device_codes.c.owner, owner)

    def with_code(self, code: str) -> str | None:
        return self._look_up(device_codes.c.owner, device_codes.c.code, code)

    def make_code(self, browser: str, owner: str) -> None:
        """An owner who has one keeps it."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        with suppress(IntegrityError), transaction(self.engine) as connection:
            _give(connection, browser, owner)
            connection.execute(insert(device_codes), {"owner": owner, "code": code})

    def revoke_code(self, owner: str) -> None:
        write(self.engine, delete(device_codes).where(device_codes.c.owner == owner))

    def join(self, browser: str, former: str, owner: str) -> None:
        """All of `former`'s runs and browsers become `owner`'s."""
        with suppress(IntegrityError), transaction(self.engine) as connection:  # asked twice at once
            connection.execute(update(browsers).where(browsers.c.owner == former).values(owner=owner))
            _hand_over(connection, browser, former, owner)

    def shut_others_out(self, browser: str, former: str) -> None:
        with transaction(self.engine) as connection:
            connection.execute(update(browsers).where(browsers.c.id == browser).values(id=browser))  # one at a time
            if connection.scalar(select(browsers.c.owner).where(browsers.c.id == browser)) == former:
                _hand_over(connection, browser, former, new_id())

    def leave(self, browser: str, owner: str) -> None:
        """The code goes too, as that browser's history may hold it."""
        with transaction(self.engine) as connection:
            _give(connection, browser, new_id())
            connection.execute(delete(device_codes).where(device_codes.c.owner == owner))

    def _look_up(self, wanted: ColumnElement[str], by: ColumnElement[str], value: str) -> str | None:
        with self.engine.connect() as connection:
            return connection.scalar(select(wanted).where(by == value))


def _give(connection: Connection, browser: str, owner: str) -> None:
    if not connection.execute(update(browsers).where(browsers.c.id == browser).values(owner=owner)).rowcount:
        connection.execute(insert(browsers), {"id": browser, "owner": owner})


def _hand_over(connection: Connection, browser: str, former: str, owner: str) -> None:
    _give(connection, browser, owner)
    connection.execute(update(runs).where(runs.c.owner == former).values(owner=owner))
    connection.execute(delete(device_codes).where(device_codes.c.owner == former))
