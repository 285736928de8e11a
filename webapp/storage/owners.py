"""One owner's runs in several browsers."""

import secrets
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.storage.tables import device_codes, joined_owners, runs
from webapp.storage.writing import transaction, write

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none looks like another
CODE_LENGTH = 20


def new_owner() -> str:
    return secrets.token_hex(16)


class Owners:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def current(self, owner: str) -> str:
        return self._look_up(joined_owners.c.owner, joined_owners.c.former, owner) or owner

    def code_of(self, owner: str) -> str | None:
        return self._look_up(device_codes.c.code, device_codes.c.owner, owner)

    def with_code(self, code: str) -> str | None:
        return self._look_up(device_codes.c.owner, device_codes.c.code, code)

    def make_code(self, owner: str) -> None:
        """An owner who has one keeps it."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        with suppress(IntegrityError):
            write(self.engine, insert(device_codes), {"owner": owner, "code": code})

    def revoke_code(self, owner: str) -> None:
        write(self.engine, delete(device_codes).where(device_codes.c.owner == owner))

    def join(self, former: str, owner: str) -> None:
        """All of `former`'s runs and browsers become `owner`'s."""
        with suppress(IntegrityError), transaction(self.engine) as connection:  # asked twice at once
            connection.execute(update(joined_owners).where(joined_owners.c.owner == former).values(owner=owner))
            connection.execute(insert(joined_owners), {"former": former, "owner": owner})
            _hand_over(connection, former, owner)

    def shut_others_out(self, former: str) -> str:
        """Gives the runs a new owner, whom no other browser knows."""
        with transaction(self.engine) as connection:
            _hand_over(connection, former, owner := new_owner())
        return owner

    def _look_up(self, wanted: ColumnElement[str], by: ColumnElement[str], value: str) -> str | None:
        with self.engine.connect() as connection:
            return connection.scalar(select(wanted).where(by == value))


def _hand_over(connection: Connection, former: str, owner: str) -> None:
    connection.execute(update(runs).where(runs.c.owner == former).values(owner=owner))
    connection.execute(delete(device_codes).where(device_codes.c.owner == former))
