"""Fixtures for every test: a fresh app and database, visitors, the command, and the reference files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import Postgres
from tests.visitor import Visitor
from webapp.settings import Settings
from webapp.web.app import create_app

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Run every test at its full size, not on a sample.")
    parser.addoption("--postgres", action="store_true", help="Start a PostgreSQL, and run the tests that store on it.")
    parser.addoption("--other-browsers", action="store_true", help="Run the main journey in Firefox and WebKit.")
    parser.addoption("--programs", action="store_true", help="Build and run real programs, with a JDK and bubblewrap.")


def pytest_collection_modifyitems(config, items):
    def applies(test):
        if test.get_closest_marker("full") and not config.option.full:
            return False
        if (test.path.parent.name == "other_browsers") != config.option.other_browsers:
            return False
        if (test.path.parent.name == "real_programs") != config.option.programs:
            return False
        only_on = test.get_closest_marker("only_on")
        if only_on:
            return only_on.args[0] == ("postgresql" if config.option.postgres else "sqlite")
        return not config.option.postgres or "database_url" in test.fixturenames

    config.hook.pytest_deselected(items=[test for test in items if not applies(test)])
    items[:] = filter(applies, items)


@pytest.fixture(scope="session")
def full(request):
    """Whether --full was given. Without it, a test tries a small sample of its cases."""
    return request.config.option.full


@pytest.fixture
def reference():
    """Other people's files with their right answers. They carry no licence, so they are not in the project."""
    if not REFERENCE.is_dir():
        why = "The reference files are not beside this checkout."
        if os.environ.get("REQUIRE_REFERENCE_FILES"):
            pytest.fail(why)
        pytest.skip(why)
    return REFERENCE


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def database_url(request, tmp_path):
    if request.config.option.postgres:
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path / 'runs.sqlite3'}"


@pytest.fixture
def app(database_url):
    app = create_app(Settings(database_url, secret_key="for tests"))
    yield app
    app.extensions["runs"].engine.dispose()


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def stranger(app):
    return Visitor(app)


@pytest.fixture
def goldfetchers(tmp_path):
    """Runs the real command in an empty folder. Its output stays bytes."""

    def run(*arguments, env=None, python=(), **options):
        return subprocess.run(
            [sys.executable, *python, "-m", "webapp", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "GOLDFETCHERS_DATA_DIR": str(tmp_path / "data"), **(env or {})},
            capture_output=True,
            timeout=120,
            check=False,
            **options,
        )

    return run
