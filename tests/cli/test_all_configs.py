"""`test` names the mistakes that fit all of a program's configs, and says the same everywhere."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.classes import RIGHT, marks_in, written
from tests.simulations.gold.companies import company
from webapp.simulations.gold.course_format import write_course_format

FULL_LOAD = "min(team_size, coins[p])", "team_size"
LARGER_LOAD = "min(team_size, coins[p])", "max(team_size, coins[p])"
RESTS_AT_START = "rest_left = [0]", "rest_left = [2]"
SHORT_REST = "rest_left[member] = 2", "rest_left[member] = 1"
NO_REST = "rest_left[member] = 2", "pass"
LAST_ONE_RESTS = "    rest_left[member] = 2", "rest_left[member] = 2"
NEVER_DRAINED = "coins[p] -= load", "pass"
DIGITS = '["false"] * pot_count', '["0"] * pot_count', 'came_back[p] = "true"', 'came_back[p] = "1"'
SMALL_ARRAY = "days_left = [0] * pot_count", "days_left = [0] * 5"
ONLY_IN_FIVES = "rest_left[member] = 2", "rest_left[member] = 1 if team_size == 5 else 2"


def program(*edits):
    """The right Python solution, with each old text replaced by the one after it."""
    source = RIGHT["gold.py"]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return {"gold.py": source}


@pytest.fixture
def tested(goldfetchers, tmp_path):
    return lambda files, *options: json.loads(
        goldfetchers("test", written(tmp_path / "mine", files), "--json", *options).stdout
    )


@pytest.fixture
def words(goldfetchers, tmp_path):
    return lambda files, *options: " ".join(
        goldfetchers("test", written(tmp_path / "mine", files), *options).stdout.decode().split()
    )


def broken_aspects(found):
    return {aspect for each in found["configs"] for aspect, holds in each["aspects"].items() if not holds}


@pytest.mark.parametrize(
    ("edits", "codes", "aspects"),
    [
        (FULL_LOAD, ["full-load"], {"vault"}),
        (RESTS_AT_START + LARGER_LOAD, ["rest-at-start", "wrong-load"], {"rest", "vault"}),
        (NO_REST + LARGER_LOAD, ["no-rest", "wrong-load"], {"rest", "vault"}),
        (LAST_ONE_RESTS + NEVER_DRAINED, ["rest-for-some", "pot-not-drained"], {"rest", "teams", "vault"}),
        (SHORT_REST + DIGITS, ["rest-short", "flag-wrong"], {"rest", "format"}),
    ],
    ids=["ends early too", "hidden by a tiny config", "a rarer one fits too", "at the same place", "in the format too"],
)
@pytest.mark.full
def test_each_bug_is_named_once(tested, edits, codes, aspects):
    found = tested(program(*edits))
    assert (found["diagnosis"], found["pair"], broken_aspects(found)) == (codes, len(codes) > 1, aspects)
    assert found["smallest"]["result"]["diagnosis"] == codes
    assert {code for each in found["configs"] for code in each["diagnosis"]} == set(codes)
    assert "Your schedule is right" not in json.dumps(found)


@pytest.mark.full
def test_a_mistake_that_a_passing_config_rules_out_is_only_a_clue(words):
    said = words(program(*ONLY_IN_FIVES))
    assert (
        said.index("No known mistake, alone or with others, fits")
        < said.index("only a clue")
        < said.index("rest-short")
    )


@pytest.mark.full
def test_a_crash_on_the_larger_company_alone_points_to_an_array(words):
    assert "array of a fixed size that is too small" in words(program(*SMALL_ARRAY))


@pytest.mark.full
def test_a_crash_does_not_hide_a_bug_in_the_other_configs(tested):
    assert tested(program(*SMALL_ARRAY, *SHORT_REST))["diagnosis"] == ["crash", "rest-short"]


@pytest.mark.full
def test_the_terminal_gradescope_and_the_feedback_page_tell_the_same(goldfetchers, words, tmp_path):
    """Each of the two configs shows only one of the two bugs."""
    configs = {"rest.txt": company(1, 1, pots=[(2, 1)]), "load.txt": company(2, 2, pots=[(1, 1)])}
    written(tmp_path, {name: write_course_format(config) for name, config in configs.items()})
    files = program(*SHORT_REST, "vault += load", "vault += team_size")
    written(tmp_path / "class/durin", files)
    terminal = words(files, "--config", *configs, "--gradescope", "results.json")
    goldfetchers("grade", "class", "--out", "marks", "--unsandboxed", "--config", *configs)
    page = BeautifulSoup(next((tmp_path / "marks/feedback").iterdir()).read_bytes(), "lxml")
    assert marks_in(tmp_path / "marks")["durin"]["diagnosis"] == "rest-short and full-load"
    for said in (terminal, json.loads((tmp_path / "results.json").read_bytes())["output"], page.text):
        said = " ".join(said.split())
        assert said.index("rest-short") < said.index("full-load") < said.index("Evidence") < said.index("Line 1 is")


@pytest.mark.parametrize("name", ["", "can_work"])
def test_a_hint_has_the_courses_name_only_if_the_program_has_it(words, tmp_path, name):
    written(tmp_path, {"one.txt": write_course_format(company(1, 1, pots=[(2, 1)]))})
    said = words(program(*SHORT_REST, "vault = 0", f"vault = {name or 'unused'} = 0"), "--config", "one.txt")
    assert ("who can work (can_work)" in said, "canWork" in said) == (bool(name), False)
