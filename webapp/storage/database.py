"""Open the database, SQLite or PostgreSQL, creating or migrating it on the way."""

import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Dialect, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DisconnectionError, SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from webapp.settings import SetupError

PATIENCE_SECONDS = 5  # for a lock or a connection

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x601DFE7C
# A statement stands alone, which halves a click's round trips. `writing.transaction` joins several.
_OPTIONS: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True}
_OPTIONS |= {"pool_size": 8, "max_overflow": 4, "pool_timeout": 6 * PATIENCE_SECONDS, "pool_use_lifo": True}


def open_database(url: str | URL) -> Engine:
    """Connect to the database and migrate it to the newest schema. Raises a SetupError if that fails."""
    try:
        engine = _engine(make_url(url))
        _migrate(engine)
    except CommandError:
        raise SetupError("The database was made by a newer Gold Fetchers. Upgrade this one to open it.") from None
    except ImportError:
        raise SetupError('PostgreSQL needs its driver. Install Gold Fetchers with: pip install ".[postgres]"') from None
    except (SQLAlchemyError, ValueError) as error:
        raise SetupError(f"Can't open the database: {getattr(error, 'orig', error)}") from None
    return engine


def _engine(url: URL) -> Engine:
    """Make the SQLAlchemy engine for a PostgreSQL or SQLite URL. Raises ValueError for any other URL."""
    if url.get_backend_name() in ("postgresql", "postgres"):
        options = {"connect_timeout": PATIENCE_SECONDS, "options": f"-c lock_timeout={PATIENCE_SECONDS}s"}
        options["client_encoding"] = "utf8"  # or a database in SQL_ASCII answers in bytes
        connect_args = {name: value for name, value in options.items() if name not in url.query}
        url = url.set(drivername="postgresql+psycopg")
        engine = create_engine(url, connect_args=connect_args, **_OPTIONS)
        event.listen(engine, "checkout", partial(_ping_if_idle, engine.dialect))
        return engine
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError("Expected a URL that begins with postgresql://, or sqlite:/// and a file.")
    engine = create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **_OPTIONS)
    event.listen(engine, "connect", _tune_sqlite)
    return engine


def _ping_if_idle(dialect: Dialect, connection: DBAPIConnection, record: ConnectionPoolEntry, _proxy: object) -> None:
    """Test a connection that has been idle, so that the pool replaces it if PostgreSQL has restarted.

    SQLAlchemy's `pool_pre_ping` tests every time, which would double a busy server's queries.
    """
    used_at, record.info["used_at"] = record.info.get("used_at"), time.monotonic()
    if used_at and time.monotonic() > used_at + 0.1:
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error as error:
            raise DisconnectionError from error


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    """Set up a new SQLite connection: a write-ahead log, foreign keys, and writes that survive a power cut."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")  # readers never wait for a writer
            break
        except sqlite3.OperationalError as error:  # two first starts at once: this pragma doesn't wait by itself
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = FAST")  # or some builds need as much room to delete a run as it takes
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged move outlives even a power cut
    connection.execute("PRAGMA fullfsync = ON")  # which on macOS takes this too


def _migrate(engine: Engine) -> None:
    """Bring the schema up to date.

    It uses one transaction and a lock, so a killed process leaves no half schema, and two processes take turns.
    """
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying and dropping it, and the drop would cascade to the runs' parts.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("BEGIN")
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.exec_driver_sql("DELETE FROM turns WHERE 0 = 1")  # fails if the database is read-only
        connection.commit()
    engine.dispose()  # so that no request gets that connection
