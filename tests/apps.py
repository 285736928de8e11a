"""A quick way to a fresh app. Building its routes and loading its templates takes longer than most tests do."""

import shutil
from contextlib import suppress
from copy import copy
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import delete, make_url
from sqlalchemy.exc import SQLAlchemyError

from webapp.jobs.runner import JobRunner
from webapp.jobs.store import JobStore
from webapp.settings import Settings
from webapp.storage.database import open_database
from webapp.storage.store import RunStore
from webapp.storage.tables import jobs
from webapp.web.app import create_app
from webapp.web.frame.cookie import CachedSessions

SECRET_KEY = "for tests"


class Apps:
    """Makes apps that share their routes and templates. Each has its own config, database, jobs and files."""

    def __init__(self, folder):
        self._folder, self._migrated = folder, folder / "migrated.sqlite3"
        self._model = create_app(Settings(f"sqlite:///{self._migrated}", SECRET_KEY))
        self._model.extensions.pop("runs").engine.dispose()
        self._tasks = self._model.extensions.pop("jobs").tasks

    def new(self, database_url):
        url = make_url(database_url)
        if url.get_backend_name() == "sqlite" and not Path(url.database).exists():
            shutil.copyfile(self._migrated, url.database)
        engine, folder = open_database(url), Path(mkdtemp(dir=self._folder))
        app = copy(self._model)
        app.config, app.session_interface = copy(app.config), CachedSessions()
        app.extensions = app.extensions | {
            "runs": RunStore(engine),
            "jobs": JobRunner(JobStore(engine), self._tasks, folder),
            "shared_folder": folder,
        }
        return app


def close(app):
    """Stop the app's jobs, which would slow the next tests down, and close its database."""
    engine = app.extensions["runs"].engine
    with suppress(SQLAlchemyError), engine.connect() as connection:  # some tests damage the database
        connection.execute(delete(jobs))
    engine.dispose()
