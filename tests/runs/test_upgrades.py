"""What must hold on the day that the format or the schema changes."""

import json
import shutil
from io import BytesIO
from pathlib import Path

import pytest

from tests.visitor import text_of
from tests.web.played import PLAYED, shown
from webapp.jobs.store import JobStore
from webapp.storage import database, upgrades
from webapp.storage.store import RunStore

EXPECTED = json.loads((Path(__file__).parent / "released" / "format1" / "expected.json").read_text(encoding="utf-8"))

BATCH_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"


def upgrade():
    with op.batch_alter_table("runs", recreate="{recreate}") as runs:
        runs.add_column(sa.Column("note", sa.Text))
"""


@pytest.fixture
def newer_format(monkeypatch):
    """Two versions on. The first step takes a Gold run a day further, so that any second application would show."""

    def start():
        monkeypatch.setattr(upgrades, "FORMAT_VERSION", upgrades.FORMAT_VERSION + 2)
        step = lambda run: run._replace(state={"day": run.state["day"] + 1})  # noqa: E731
        monkeypatch.setitem(upgrades.STEPS, ("gold", upgrades.FORMAT_VERSION - 2), step)

    return start


@pytest.mark.parametrize("name", ["gold", "life", "hatchery"])
def test_a_version_1_export_is_upgraded_on_import(visitor, newer_format, name):
    newer_format()
    old = EXPECTED["runs"][name]
    run = visitor.start("/import", {"run": (BytesIO(old["export"].encode()), "run.json")})
    expected = old["shown"] | ({"status": "Day 7: 18 of 75 coins in the vault."} if name == "gold" else {})
    assert shown(visitor, run, name) == expected


def test_a_stored_run_is_upgraded_once_when_it_is_read(visitor, newer_format):
    gold, life = PLAYED["gold"](visitor), PLAYED["life"](visitor)
    before = shown(visitor, life, "life")
    newer_format()
    assert [text_of(visitor.get(gold), "#status")[:6] for _ in range(2)] == ["Day 7:"] * 2
    assert shown(visitor, life, "life") == before
    assert visitor.get(f"{life}/export").json["version"] == upgrades.FORMAT_VERSION


def test_a_job_that_was_queued_before_an_upgrade_gets_the_new_format(database_url, monkeypatch):
    store = RunStore(database.open_database(database_url))
    jobs = JobStore(store.engine)
    jobs.put(store.create("ann", "gold", "Hers", "{}", {}, ""), "compare", {})
    monkeypatch.setitem(upgrades.STEPS, ("gold", upgrades.FORMAT_VERSION), lambda run: run._replace(config={"new": 1}))
    monkeypatch.setattr(upgrades, "FORMAT_VERSION", upgrades.FORMAT_VERSION + 1)
    assert json.loads(jobs.claim().config) == {"new": 1}
    store.engine.dispose()


def test_a_batch_migration_of_runs_keeps_their_parts(database_url, tmp_path, monkeypatch):
    store = RunStore(database.open_database(database_url))
    run = store.create("ann", "life", "Hers", "{}", {}, "", {("start", 0): b"a world"})
    with store.engine.connect() as connection:
        head = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
    store.engine.dispose()
    migrations = shutil.copytree(database._MIGRATIONS, tmp_path / "migrations")
    recreate = "always" if database_url.startswith("sqlite") else "auto"
    (migrations / "versions" / "later.py").write_text(BATCH_MIGRATION.format(head=head, recreate=recreate))
    monkeypatch.setattr(database, "_MIGRATIONS", migrations)

    store = RunStore(database.open_database(database_url))
    with store.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT note FROM runs").all() == [(None,)]
    assert store.parts(run, [("start", 0)]) == {("start", 0): b"a world"}
    store.delete(run)
    assert store.part_sizes(run) == {}  # so deleting cascades again afterwards
    store.engine.dispose()
