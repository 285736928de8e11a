"""Open the database, creating or migrating it on the way."""

from pathlib import Path
from sqlite3 import Connection

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Engine, create_engine, event
from sqlalchemy.exc import SQLAlchemyError

from webapp.settings import SetupError

_MIGRATIONS = Path(__file__).parent / "migrations"


def open_database(url: str) -> Engine:
    try:
        engine = create_engine(url)
        if engine.dialect.name == "sqlite":
            event.listen(engine, "connect", _tune_sqlite)
        _migrate(engine)
    except CommandError:
        raise SetupError("The database was made by a newer Gold Fetchers. Upgrade this one to open it.") from None
    except (SQLAlchemyError, ImportError) as error:
        raise SetupError(f"Can't open the database: {getattr(error, 'orig', error)}") from None
    return engine


def _tune_sqlite(connection: Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")  # readers never wait for a writer
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged move outlives even a power cut


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # The driver opens no transaction for schema changes; without one, a kill could leave half a schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
