"""A full disk, a locked database and a restart: each gets a clear error, and the run goes on afterwards."""

import pytest
from sqlalchemy import event

from tests.visitor import Visitor, text_of
from webapp.settings import Settings
from webapp.storage import database
from webapp.web.app import create_app


def click(visitor, run, revision):
    return visitor.post(f"{run}/move", {"revision": revision, "move": "next"})


def assert_told(reply, cause):
    assert reply.status_code == 503
    assert cause in text_of(reply, "[role=alert]")


def test_a_locked_database(database_url, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 1)
    app = create_app(Settings(database_url, "for tests"))
    visitor = Visitor(app)
    run = visitor.start("/gold/samples/seven-dwarves")
    with app.extensions["runs"].engine.connect() as other:
        other.exec_driver_sql("UPDATE runs SET title = title")
        assert_told(click(visitor, run, 0), "locked by other work")
        assert visitor.get(run).status_code == 200
    assert text_of(click(visitor, run, 0), "#status").startswith("Day 0")
    app.extensions["runs"].engine.dispose()


@pytest.mark.only_on("sqlite")
def test_a_full_disk(app, visitor):
    """SQLite gives the same error for a file at its page limit as for a disk with no room."""
    engine, run = app.extensions["runs"].engine, visitor.start("/gold/samples/seven-dwarves")

    def allow_no_growth(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(engine, "checkout", allow_no_growth)
    assert_told(visitor.post("/gold/samples/whole-kingdom"), "disk is full")
    event.remove(engine, "checkout", allow_no_growth)
    engine.dispose()
    visitor.start("/gold/samples/whole-kingdom")
    assert text_of(click(visitor, run, 0), "#status").startswith("Day 0")


@pytest.mark.only_on("postgresql")
def test_a_restart_of_postgresql(postgres, visitor):
    run = visitor.start("/gold/samples/seven-dwarves")
    click(visitor, run, 0)
    postgres.stop()
    try:
        assert_told(click(visitor, run, 1), "does not answer")
        assert visitor.get("/healthz").status_code == 503
    finally:
        postgres.start()
    assert text_of(click(visitor, run, 1), "#status").startswith("Day 1")
    postgres.stop()
    postgres.start()
    assert text_of(click(visitor, run, 2), "#status").startswith("Day 2")  # unnoticed, if no request comes meanwhile
