"""A database of schema 2, with browsers that were shut out, a run without a browser, and solved challenges."""

import json
from pathlib import Path

import pytest

from tests.runs.earlier_schemas import app_with_rows_of
from tests.visitor import Visitor, page_of
from tests.web.test_devices import code_of, join, runs_of

FOLDER = Path(__file__).parent / "released" / "owners2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
RUNS = EXPECTED["runs"]


@pytest.fixture
def browsers(database_url):
    with app_with_rows_of(FOLDER, database_url) as app:
        yield {name: Visitor(app, cookie) for name, cookie in EXPECTED["cookies"].items()}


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
