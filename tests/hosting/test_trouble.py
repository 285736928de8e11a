"""Trouble with the database is called what it is, and the run goes on once it has passed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.visitor import Visitor, text_of
from webapp.settings import Settings, SetupError
from webapp.storage import database
from webapp.storage.store import RunStore
from webapp.web.app import create_app


def click(visitor, run, revision):
    return visitor.post(f"{run}/move", {"revision": revision, "move": "next"})


def assert_told(reply, cause):
    assert reply.status_code == 503
    assert cause in text_of(reply, "[role=alert]")


@pytest.mark.full
def test_a_locked_database(database_url, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 1)
    app = create_app(Settings(database_url, "for tests"))
    visitor = Visitor(app)
    run = visitor.start("/gold/samples/seven-dwarves")
    with app.extensions["runs"].engine.connect() as other:
        other.exec_driver_sql("BEGIN")
        other.exec_driver_sql("UPDATE runs SET title = title")
        assert_told(click(visitor, run, 0), "locked by other work")
        assert visitor.get(run).status_code == 200
    assert text_of(click(visitor, run, 0), "#status").startswith("Day 0")
    app.extensions["runs"].engine.dispose()


@pytest.mark.only_on("sqlite")
def test_writers_in_a_crowd_all_get_their_turn(app, monkeypatch, database_url):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0)  # so any two that met in SQLite would fail
    store = RunStore(database.open_database(database_url))
    runs = [app.extensions["runs"].create("ann", "gold", "", "{}", {}, "") for _ in range(8)]
    for _ in range(25):
        with ThreadPoolExecutor(len(runs)) as pool:
            runs = list(pool.map(lambda run: store.move(run, run.revision, {}, ""), runs))
    assert {store.find("ann", run.id).revision for run in runs} == {25}
    store.engine.dispose()


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("first_asked", ["/healthz", "/"])
def test_a_damaged_table_is_called_damaged(app, visitor, tmp_path, first_asked):
    engine, run = app.extensions["runs"].engine, visitor.start("/gold/samples/seven-dwarves")
    with engine.connect() as connection:
        page = connection.exec_driver_sql("SELECT rootpage FROM sqlite_master WHERE name = 'runs'").scalar_one()
        size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
    engine.dispose()
    with (tmp_path / "runs.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert visitor.get(first_asked).status_code == 503
    assert_told(reply := visitor.get(run), "database is damaged")
    assert "runs are safe" not in reply.text
    assert visitor.get("/healthz").text == "The database is damaged.\n"


@pytest.mark.only_on("sqlite")
def test_a_read_only_database_stops_the_start(app, tmp_path):
    with pytest.raises(SetupError, match="readonly"):
        database.open_database(f"sqlite:///file:{(tmp_path / 'runs.sqlite3').as_posix()}?mode=ro&uri=true")


@pytest.mark.parametrize("read", ["part_sizes", "parts"])
def test_a_life_run_that_is_deleted_while_it_is_read_is_not_found(app, visitor, monkeypatch, read):
    store, run = app.extensions["runs"], visitor.start("/life/samples/glider")
    usual = getattr(store, read)
    monkeypatch.setattr(store, read, lambda its_run, which: store.delete(its_run) or usual(its_run, which))
    assert visitor.get(run).status_code == 404


@pytest.mark.only_on("postgresql")
def test_a_database_made_under_lang_c_keeps_accents(postgres):
    app = create_app(Settings(postgres.new_database("ENCODING SQL_ASCII TEMPLATE template0"), "for tests"))
    visitor = Visitor(app)
    assert "Azaghâl" in visitor.get(visitor.start("/gold/samples/seven-dwarves")).text
    app.extensions["runs"].engine.dispose()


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
