"""A database of schema 2, with browsers that were shut out, a run without a browser, and solved challenges."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import create_engine, text

from tests.visitor import Visitor, page_of
from tests.web.test_devices import code_of, join, runs_of
from webapp.settings import Settings
from webapp.storage import database
from webapp.web.app import create_app

FOLDER = Path(__file__).parent / "released" / "owners2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
RUNS = EXPECTED["runs"]


@pytest.fixture
def browsers(database_url, monkeypatch):
    """The fixture's rows are copied into the old schema, so that PostgreSQL migrates them too."""
    engine = create_engine(database_url.replace("postgresql:", "postgresql+psycopg:"))
    with engine.begin() as connection:
        for table in ("achievements", "parts", "jobs", "runs", "turns", "device_codes", "browsers", "alembic_version"):
            connection.exec_driver_sql(f"DROP TABLE IF EXISTS {table}")
    upgrade = command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "2"))
        database.open_database(database_url).dispose()
    address = f"{(FOLDER / 'runs.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as old, engine.begin() as connection:
        old.row_factory = sqlite3.Row
        for table in ("runs", "device_codes", "browsers"):
            rows = list(map(dict, old.execute(f"SELECT * FROM {table}")))
            connection.execute(text(f"INSERT INTO {table} VALUES (:{', :'.join(rows[0])})"), rows)
    engine.dispose()
    app = create_app(Settings(database_url, "for tests"))
    app.config["PERMANENT_SESSION_LIFETIME"] = 100 * 365 * 86400  # nothing renews these cookies
    yield {name: Visitor(app, cookie) for name, cookie in EXPECTED["cookies"].items()}
    app.extensions["runs"].engine.dispose()


def test_browsers_that_were_shut_out_are_alone_and_others_stay_together(browsers):
    join(browsers["shut out"], code_of(browsers["owner"]))
    assert (runs_of(browsers["shut out"]), runs_of(browsers["also shut out"])) == ({RUNS["kept"]}, set())
    for name in ("solver", "coder"):
        assert browsers[name].start("/mastermind") in runs_of(browsers[f"{name}'s phone"])


def test_a_run_that_was_made_while_its_browser_joined_another_comes_back(browsers):
    assert runs_of(browsers["joiner"]) == runs_of(browsers["host"]) == {RUNS["hosted"], RUNS["orphan"]}


def test_solved_challenges_are_kept_even_when_their_runs_go(browsers):
    for name in ("with hints", "unaided"):
        assert browsers["solver"].post(f"{RUNS[name]}/delete").status_code == 200
    marks = page_of(browsers["solver's phone"].get("/challenges")).select(".challenge .badge")
    assert [mark.text for mark in marks] == ["Solved with hints", "Solved"]
