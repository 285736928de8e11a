"""Every write to the database goes through here."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, Engine, Executable
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as Timeout

QUEUE_SECONDS = 30
RESERVE_BYTES = 8 * 1024 * 1024

# SQLite's writers don't queue: each sleeps ever longer and tries again, so in a crowd one may never get its turn.
_sqlite_writer = Lock()


def write(engine: Engine, statement: Executable, values: Mapping[str, object] | None = None) -> int:
    """Run one statement that writes, and return the number of rows that it changed."""
    with _in_turn(engine) as connection:
        return connection.execute(statement, values).rowcount


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Open a transaction for several writes. It is committed at the end, or rolled back after an error."""
    with _in_turn(engine) as connection, connection.begin():
        connection.exec_driver_sql("BEGIN IMMEDIATE" if engine.dialect.name == "sqlite" else "BEGIN")
        yield connection


def free(engine: Engine, deletion: Executable) -> int:
    """Run a DELETE, even on a full disk, and return the number of rows deleted.

    SQLite needs room even to delete, so on a full disk the reserve file is removed first.
    """
    try:
        return write(engine, deletion)
    except OperationalError as error:
        if not _is_full(error):
            raise
    _reserve_of(engine).unlink(missing_ok=True)
    deleted = write(engine, deletion)
    _empty_the_log(engine)
    return deleted


def keep_a_reserve(engine: Engine) -> None:
    """Create the reserve file beside a SQLite database. It holds disk space for `free` to use."""
    if engine.dialect.name == "sqlite" and not _reserve_of(engine).exists():
        with suppress(OSError):
            _reserve_of(engine).write_bytes(bytes(RESERVE_BYTES))


def _reserve_of(engine: Engine) -> Path:
    """The path of the reserve file of a SQLite database."""
    return Path(f"{engine.url.database}-reserve")


@contextmanager
def _in_turn(engine: Engine) -> Iterator[Connection]:
    """Open a connection for writing. With SQLite, first wait until no other thread of this process is writing."""
    takes_turns = engine.dialect.name == "sqlite"
    if takes_turns and not _sqlite_writer.acquire(timeout=QUEUE_SECONDS):
        raise Timeout("The database is locked.")
    try:
        with engine.connect() as connection:
            yield connection
    except OperationalError as error:
        if _is_full(error):
            _empty_the_log(engine)
        raise
    finally:
        if takes_turns:
            _sqlite_writer.release()


def _is_full(error: OperationalError) -> bool:
    """Whether the error says that SQLite has no room on the disk."""
    return getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL


def _empty_the_log(engine: Engine) -> None:
    """Move SQLite's write-ahead log into the database, so that the log's space can be used again.

    SQLite does this by itself only when the log reaches 4 MB, which never happens on a full disk.
    """
    with suppress(SQLAlchemyError), engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(RESTART)")
