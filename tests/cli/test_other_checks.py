import json
import re

import pytest

from tests.classes import written
from tests.exercises.hatchery.messy import CONFIG, bugs_of, console
from tests.web.hatchery.consoles import RIGHT, WRONG
from webapp.exercises.hatchery.plans import make_test_plans
from webapp.resources import SAMPLES


@pytest.mark.full
def test_the_hatchery_gives_decisions_and_checks_several_outputs(goldfetchers, tmp_path):
    plan = SAMPLES / "hatchery/two_quarters_plan.toml"
    written(tmp_path, {"ours.txt": goldfetchers("hatchery", "--plan", plan).stdout, "typed.txt": "1.23"})
    done = goldfetchers("hatchery", "--plan", plan, "--check", "ours.txt", "typed.txt", "--json")
    found = [(each["file"], each["verdict"], each["first_quarter"]) for each in json.loads(done.stdout)]
    assert (done.returncode, found) == (1, [("ours.txt", "match", None), ("typed.txt", "mismatch", 1)])
    assert b"Our ledger for quarter 1" in goldfetchers("hatchery", "--plan", "trade", "--check", "typed.txt").stdout
    assert b"specialist in" in goldfetchers("hatchery", "--plan", "limits", "--decisions").stdout


def test_the_hatchery_audits_consoles_without_a_plan(goldfetchers, tmp_path):
    written(tmp_path, {"right.txt": RIGHT, "wrong.txt": WRONG})
    done = goldfetchers("hatchery", "--check", "right.txt", "wrong.txt", "--json")
    right, wrong = json.loads(done.stdout)
    assert (done.returncode, right["verdict"], wrong["verdict"]) == (1, "match", "mismatch")
    assert list(wrong["aspects"]) == ["sales", "pay", "storage", "restocking", "ending"]
    assert (wrong["aspects"]["pay"], wrong["aspects"]["storage"]) == (True, False)
    assert "console" not in wrong
    shown = goldfetchers("hatchery", "--check", "wrong.txt").stdout.decode()
    assert re.search(r"Storage +£157.00 +£274.47 +line 86", shown)


def test_the_hatchery_audits_a_console_for_a_plan(goldfetchers, tmp_path):
    written(tmp_path, {"out.txt": console("tuned_a1", make_test_plans(CONFIG)["trade"], bugs_of("tuned_a1"))})
    (found,) = json.loads(goldfetchers("hatchery", "--check", "out.txt", "--plan", "trade", "--json").stdout)
    assert (found["verdict"], found["aspects"]["storage"]) == ("mismatch", False)


@pytest.mark.parametrize("flags", [[], ["--decisions"], ["--check", "out.txt", "--best"]])
def test_the_hatchery_refuses_flags_that_dont_go_together(goldfetchers, tmp_path, flags):
    written(tmp_path, {"out.txt": RIGHT})
    assert goldfetchers("hatchery", *flags).returncode == 2


def test_life_checks_saved_worlds(goldfetchers, tmp_path):
    start = "life", SAMPLES / "life/test_world_2.csv", "--border", "looping"
    written(tmp_path, {f"{n}.csv": goldfetchers(*start, "--steps", n, "--format", "csv").stdout for n in (2, 3)})
    done = goldfetchers(*start, "--check", "2.csv", "3.csv", "--steps", 2, "--json")
    found = [(each["verdict"], each["differing_cells"] > 0, each["diagnosis"]) for each in json.loads(done.stdout)]
    assert (done.returncode, found) == (1, [("match", False, []), ("mismatch", True, ["step-too-many"])])
    assert goldfetchers(*start, "--steps", 2, "--check", "2.csv").returncode == 0


def test_life_gives_and_checks_a_test_world_in_any_size(goldfetchers, tmp_path):
    start = "life", "test2", "--size", "30x20"
    written(tmp_path, {"world.csv": goldfetchers(*start, "--format", "csv").stdout})
    for border, diagnosis in [("looping", []), ("closed", ["other-border"])]:
        run = goldfetchers("life", "world.csv", "--steps", 1, "--border", border, "--format", "csv")
        written(tmp_path, {"out.csv": run.stdout})
        (found,) = json.loads(goldfetchers(*start, "--steps", 1, "--check", "out.csv", "--json").stdout)
        assert (found["verdict"] == "match", found["diagnosis"], found["notes"]) == (not diagnosis, diagnosis, [])
    assert goldfetchers("life", "test1", "--format", "csv").stdout.count(b"\n") == 100
    assert goldfetchers("life", "test1", "--size", "9").returncode == 2
    written(tmp_path, {"test1": "1;0\n0;1\n"})
    assert goldfetchers("life", "test1", "--format", "csv").stdout == b"1;0\n0;1\n"
