import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from webapp.settings import SetupError
from webapp.storage.database import open_database
from webapp.storage.store import RunStore
from webapp.storage.tables import metadata


@pytest.fixture
def store(database_url):
    engine = open_database(database_url)
    yield RunStore(engine)
    engine.dispose()


@pytest.fixture
def run(store):
    return store.create("ann", "gold", "'); DROP TABLE runs; --", "{}", {"day": -1}, "Not started")


def test_the_migrations_build_the_declared_schema(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_run_is_found_only_by_its_owner(store, run):
    assert store.find("ann", run.id) == run
    assert store.find("bob", run.id) is None


def test_a_move_outlives_the_process(store, run, database_url):
    moved = store.move(run, 0, {"day": 0}, "Day 0")
    store.engine.dispose()
    assert RunStore(open_database(database_url)).find("ann", run.id) == moved
    assert (moved.revision, moved.state) == (1, {"day": 0})


def test_of_many_moves_against_one_revision_exactly_one_is_stored(store, run):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda day: store.move(run, 0, {"day": day}, ""), range(16)))
    assert [moved for moved in results if moved] == [store.find("ann", run.id)]


def test_runs_are_listed_most_recently_played_first(store, run):
    later = store.create("ann", "gold", "Later", "{}", {}, "")
    store.create("bob", "gold", "Not hers", "{}", {}, "")
    assert [heading.id for heading in store.headings("ann", range(9))] == [later.id, run.id]
    store.move(run, 0, {}, "")
    assert [heading.id for heading in store.headings("ann", range(9))] == [run.id, later.id]


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as database:
        database.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('99')")
    with pytest.raises(SetupError, match="newer Gold Fetchers"):
        open_database(f"sqlite:///{tmp_path / 'newer'}")


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("my notes " * 50)
    with pytest.raises(SetupError, match="not a database"):
        open_database(f"sqlite:///{tmp_path / 'notes'}")
    assert (tmp_path / "notes").read_text() == "my notes " * 50


def test_a_run_opened_by_its_share_key_is_read_only(store, run):
    store.share(run)
    shared = store.find_shared(store.find("ann", run.id).share_key)
    assert (shared.is_read_only, run.is_read_only) == (True, False)
    with pytest.raises(PermissionError):
        store.move(shared, shared.revision, {"day": 0}, "")
