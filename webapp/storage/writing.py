"""Every write to the database goes through here."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, Dialect, Engine, Executable, Table, Update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as Timeout

QUEUE_SECONDS = 30
RESERVE_BYTES = 8 * 1024 * 1024

# SQLite's writers don't queue: each sleeps ever longer and tries again, so in a crowd one may never get its turn.
_sqlite_writer = Lock()


def write(engine: Engine, statement: Executable, values: Mapping[str, object] | None = None) -> int:
    """Run one statement that writes, and return the number of rows that it changed."""
    with _turn(engine), engine.connect() as connection:
        return connection.execute(statement, values).rowcount


def write_directly(engine: Engine, statement: Update, values: Mapping[str, str | float]) -> int:
    """Do as `write`, for a statement that is built once and holds no values of its own, as a move's is.

    It goes straight to the driver, because SQLAlchemy's way there costs as much CPU time as the write itself.
    """
    sql, order = _compiled(engine.dialect, statement, tuple(values))
    with _turn(engine), closing(engine.raw_connection()) as connection:
        try:
            cursor = connection.cursor()
            cursor.execute(sql, [values[name] for name in order] if order else values)
            return cursor.rowcount
        except engine.dialect.loaded_dbapi.Error as error:
            if engine.dialect.is_disconnect(error, connection, None):
                connection.invalidate(error)
            raise DBAPIError.instance(sql, None, error, engine.dialect.loaded_dbapi.Error) from error


@lru_cache(maxsize=8)
def _compiled(dialect: Dialect, statement: Update, names: tuple[str, ...]) -> tuple[str, list[str] | None]:
    """A statement's SQL, and the order of its values if the driver takes them by position."""
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    return compiled.string, compiled.positiontup


def insert_into(table: Table, database: Engine | Connection) -> sqlite.Insert | postgresql.Insert:
    """An INSERT in the database's own dialect, which can say what to do if the row is there already."""
    return (sqlite.insert if database.dialect.name == "sqlite" else postgresql.insert)(table)


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Open a transaction for several writes. It is committed at the end, or rolled back after an error."""
    with _turn(engine), engine.connect() as connection, connection.begin():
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
def _turn(engine: Engine) -> Iterator[None]:
    """Take a turn at writing. With SQLite, this waits until no other thread of this process is writing."""
    takes_turns = engine.dialect.name == "sqlite"
    if takes_turns and not _sqlite_writer.acquire(timeout=QUEUE_SECONDS):
        raise Timeout("The database is locked.")
    try:
        yield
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
