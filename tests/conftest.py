"""Fixtures for every test: a fresh app and database, visitors, the command, and the reference files."""

import compileall
import gc
import os
import signal
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import apps, command, sizes
from tests.postgres import Postgres
from tests.visitor import Visitor
from webapp.exercises.gold import pack
from webapp.repair.benches import java, python
from webapp.settings import Settings
from webapp.web.app import create_app

ROOT = Path(__file__).resolve().parents[1]
REFERENCE = ROOT.parent / "shared" / "reference"


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Run every test at its full size, not on a sample.")
    parser.addoption("--postgres", action="store_true", help="Start a PostgreSQL, and run the tests that store on it.")
    parser.addoption("--other-browsers", action="store_true", help="Run the main journey in Firefox and WebKit.")
    parser.addoption(
        "--programs", action="store_true", help="Build and run real programs, with compilers and bubblewrap."
    )


def pytest_configure(config):
    sizes.is_full = config.option.full
    seeded = {"derandomize": True, "database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
    settings.register_profile("seeded", max_examples=sizes.size(25, 150), **seeded)
    settings.load_profile("seeded")
    os.environ["GOLDFETCHERS_NO_LINES"] = "1"  # or `test` would search each failing program for up to 30 seconds
    gc.set_threshold(50_000)  # with so much loaded, frequent collections are slow
    # In a shell's background job Ctrl-C is ignored, and so it would be in the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not config.option.full:
        pack.cases = cache(pack.cases)  # drawing a test pack takes a second, and many tests use the same one
    if not hasattr(config, "workerinput"):
        # Where PYTHONDONTWRITEBYTECODE is set, every server, job and command would compile the app again.
        compileall.compile_dir(ROOT / "webapp", quiet=2)


def pytest_collection_modifyitems(config, items):
    left_out = set() if config.option.full else sizes.left_out(items)

    def applies(test):
        if test in left_out or (test.get_closest_marker("full") and not config.option.full):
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
    # The tests of the browser's site come first, so that one worker gets them all and builds it once.
    items[:] = sorted(filter(applies, items), key=lambda test: "site" not in test.fixturenames)


@pytest.fixture(scope="session")
def full(request):
    """Whether --full was given. Without it, a test tries a small sample of its cases."""
    return request.config.option.full


@pytest.fixture
def patient_search(monkeypatch):
    """Gives the search for the line at fault and its benches so much time that a slow machine changes nothing."""
    for name, value in {
        "marking.lines.search.PYTHON_SECONDS": 600,
        "marking.lines.search.JAVA_SECONDS": 600,
        "marking.lines.search._LOOKING_ON": 1,
        "marking.testing.one_program.MIN_SHRINKING_SECONDS": 600,  # the search starts from the smallest failing case
        "marking.testing.one_program.MAX_SHRINKING_RUNS": 6,
        "repair.benches.workers._SECONDS_TO_PREPARE": 150,
        "repair.benches.python._LIMITS": python._LIMITS._replace(seconds=30),
        "repair.benches.java._LIMITS": java._LIMITS._replace(seconds=120),
    }.items():
        monkeypatch.setattr(f"webapp.{name}", value)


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


@pytest.fixture(scope="session")
def quick_apps(tmp_path_factory):
    return apps.Apps(tmp_path_factory.mktemp("apps"))


@pytest.fixture
def app(database_url, quick_apps, full):
    app = create_app(Settings(database_url, apps.SECRET_KEY)) if full else quick_apps.new(database_url)
    yield app
    apps.close(app)


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def stranger(app):
    return Visitor(app)


@pytest.fixture
def goldfetchers(tmp_path, full):
    """Runs the command in an empty folder. Its output stays bytes.

    It gets a process of its own with --full, if it needs one, or if the test gives any option but `input`.
    """

    def run(*arguments, **options):
        needs_a_process = not arguments or arguments[0] in command.NEED_A_PROCESS or options.keys() - {"input"}
        env = {"GOLDFETCHERS_DATA_DIR": str(tmp_path / "data"), **(options.pop("env", None) or {})}
        runner = command.in_a_process if full or needs_a_process else command.in_this_process
        return runner([str(each) for each in arguments], tmp_path, env, **options)

    return run
