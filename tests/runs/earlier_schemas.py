"""Fill the test's database from a released one, in the schema of that time, so that PostgreSQL migrates it too."""

import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

from alembic import command
from sqlalchemy import MetaData, create_engine

from webapp.settings import Settings
from webapp.storage import database
from webapp.web.app import create_app


@contextmanager
def app_with_rows_of(folder, database_url):
    """An app that has migrated the folder's `runs.sqlite3`. The test's database must be empty."""
    address = f"{(folder / 'runs.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as old:
        old.row_factory = sqlite3.Row
        (version,), upgrade = old.execute("SELECT version_num FROM alembic_version").fetchone(), command.upgrade
        with patch.object(command, "upgrade", lambda config, _: upgrade(config, version)):
            database.open_database(database_url).dispose()
        engine, schema = create_engine(database_url.replace("postgresql:", "postgresql+psycopg:")), MetaData()
        with engine.begin() as connection:
            schema.reflect(connection)
            for table in schema.sorted_tables:
                rows = list(map(dict, old.execute(f"SELECT * FROM {table.name}")))
                if rows and table.name != "alembic_version":
                    connection.execute(table.insert(), rows)
        engine.dispose()
    app = create_app(Settings(database_url, "for tests"))
    app.config["PERMANENT_SESSION_LIFETIME"] = 100 * 365 * 86400  # nothing renews the fixture's cookies
    yield app
    app.extensions["runs"].engine.dispose()
