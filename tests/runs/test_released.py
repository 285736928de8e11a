"""What a release stored must open and replay the same. Add to `released/`; never change what is there."""

import json
import shutil
from io import BytesIO
from pathlib import Path

import pytest

from tests.visitor import Visitor, text_of
from tests.web.played import PLAYED, shown
from webapp.settings import Settings
from webapp.storage.upgrades import FORMAT_VERSION
from webapp.web.app import create_app
from webapp.web.life import cache

FORMATS = sorted((Path(__file__).parent / "released").glob("format*"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def released(request, tmp_path):
    """The visitor whose runs they are, with the cookie of that time, and what each run showed."""
    shutil.copy(request.param / "runs.sqlite3", tmp_path / "old")
    expected = json.loads((request.param / "expected.json").read_text(encoding="utf-8"))
    app = create_app(Settings(f"sqlite:///{tmp_path / 'old'}", "for tests"))
    app.config["PERMANENT_SESSION_LIFETIME"] = 100 * 365 * 86400  # a browser renews its cookie; this one is on ice
    yield Visitor(app, expected["cookie"]), expected
    app.extensions["runs"].engine.dispose()


def test_every_run_replays_the_same_even_without_its_checkpoints(released):
    visitor, expected = released
    with visitor.client.application.extensions["runs"].engine.begin() as connection:
        for name, run in expected["runs"].items():
            assert shown(visitor, run["url"], name) == run["shown"]
        connection.exec_driver_sql("DELETE FROM parts WHERE kind = 'checkpoint'")
    cache.recent.clear()
    life = expected["runs"]["life"]
    assert shown(visitor, life["url"], "life") == life["shown"]


def test_the_newest_fixture_is_of_this_format_and_has_every_kind_of_run():
    runs = json.loads((FORMATS[-1] / "expected.json").read_text(encoding="utf-8"))["runs"]
    assert (FORMATS[-1].name, runs.keys()) == (f"format{FORMAT_VERSION}", PLAYED.keys())


def test_share_links_and_the_results_of_jobs_still_open(released):
    visitor, expected = released
    assert {url: text_of(visitor.get(url), "#status") for url in expected["pages"]} == expected["pages"]


def test_exports_still_import(released):
    visitor, expected = released
    for name, run in expected["runs"].items():
        again = visitor.start("/import", {"run": (BytesIO(run["export"].encode()), "run.json")})
        assert shown(visitor, again, name) == run["shown"]
