"""Companies that change in mid-run."""

import csv
import json

import pytest
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import changing_companies
from webapp.formats.problems import Refusal
from webapp.resources import SAMPLES
from webapp.simulations.gold.engine import play
from webapp.simulations.gold.entries import daily_entries
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.saved import managers_run
from webapp.simulations.gold.summary import Summary
from webapp.simulations.gold.toml_format import write_toml

UNION = SAMPLES / "gold" / "the_union_arrives.toml"
START = 'team_size = 1\ndwarves = ["Ori", "Nori"]\npots = [{ coins = 2, days = 3 }]\n[[changes]]\n'


def report(config, kind):
    return b"".join(FORMATS[kind].write(managers_run(config), "")).decode()


@given(changing_companies())
def test_the_managers_run_agrees_with_the_oracle_and_its_record_with_the_engine(config):
    hall, schedule, entries = oracle.Hall(config), managers_run(config), list(play(config))
    hall.let_the_manager()
    assert (list(schedule), schedule.last_day, list(schedule.thefts)) == (hall.trips, hall.day, hall.thefts)
    assert list(daily_entries(schedule)) == entries
    assert Summary(schedule).days_waited == sum(len(entry.waiting) for entry in entries)
    assert sum(pot.days_waited for pot in Summary(schedule).pots) == schedule.days_waited


def test_the_union_arrives():
    config = read_config(UNION.read_text(encoding="utf-8"))
    assert read_config(write_toml(config.model_dump())) == config
    rows = list(csv.reader(report(config, "csv").splitlines()))
    assert {len(row) for row in rows} == {1 + 4 + 4 * 3 + 1}
    assert rows[0][5:14] == ["Azaghâl", "", "", "Balin", "", "", "Dís", "", ""]
    assert rows[-1][-1] == "32"
    day_4 = report(config, "transcript").split("Simulating day ")[5]
    assert ("Dwarf returned" in day_4, "Assigned a team" in day_4, "Assigned a dwarf" in day_4) == (True, True, False)
    assert json.loads(report(config, "json"))["changes"][0] == {"day": 4, "team_size": 3, "rest_days": 1}


def test_a_run_goes_on_until_its_last_change_and_changes_may_stand_in_any_order():
    config = read_config(f"{START}day = 40\nrest_days = 0\n[[changes]]\nday = 3\nlet_go = ['Ori']")
    assert (managers_run(config).last_day, [mission.team for mission in managers_run(config)]) == (40, [(0,), (1,)])


def test_of_two_who_share_a_name_the_one_who_is_home_is_let_go():
    config = read_config(START.replace("Nori", "Ori") + "day = 1\nlet_go = ['Ori']")
    assert list(managers_run(config).let_go) == [1]


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        ("rest_days = 0", 4, 'Expected the key "day"'),
        ("day = -1\nrest_days = 0", 5, "the day of the change"),
        ("day = 2", 4, "changes nothing"),
        ("day = 2\nteamsize = 2", 6, 'Did you mean "team_size"'),
        ("day = 2\nteam_size = 3", 6, "No team could leave"),
        ("day = 9\nlet_go = ['Ori', 'Nori']", 6, "No team could leave"),
        ("day = 2\nlet_go = [\n'Dori']", 7, 'No dwarf called "Dori" works here on day 2'),
        ("day = 2\nlet_go = ['Ori']", 6, "Ori is away on day 2, and only a dwarf who is home can be let go. Try day 3"),
        ("day = 2\nhire = 'Dori'", 6, "a list of dwarves"),
        ("day = 2\npots = [{ coins = 1, dayz = 1 }]", 6, 'Did you mean "days"'),
        ("day = 2\npots = [{ coins = 300000, days = 1 }]", 4, "at most 300,000 coins"),
        ("day = 2\ncrew = 'fair'\n" + "[[changes]]\nday = 2\ncrew = 'fair'\n" * 100, 4, "at most 100 changes"),
    ],
)
def test_a_bad_change_is_refused_at_its_line(change, line, words):
    with pytest.raises(Refusal) as refusal:
        read_config(START + change)
    assert [(problem.line, words in problem.message) for problem in refusal.value.problems] == [(line, True)]


@pytest.mark.parametrize("command", [["sweep"], ["best"], ["check", UNION]])
def test_commands_that_cannot_follow_changes_say_so(goldfetchers, command):
    result = goldfetchers(command[0], UNION, *command[1:])
    assert (result.returncode, b"this one changes on day 4" in result.stderr) == (2, True)
