"""Bigger loads, extra rest, the day off and the dragon, in cases worked out by hand. The oracle has the rest."""

import io
import json

import openpyxl
import pytest
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import SEVEN_TEXT, changing_companies, company
from tests.simulations.gold.test_manual_play import played
from tests.simulations.gold.test_reports import report
from webapp.formats.problems import Refusal
from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline
from webapp.simulations.gold.engine import follow
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import FURTHER_RULES
from webapp.simulations.gold.saved import check_plan, managers_run, saved_form
from webapp.simulations.gold.schedule import Plan
from webapp.simulations.gold.shortcut import simulate
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary
from webapp.simulations.gold.toml_format import write_toml

# The one dwarf is back from pot 0 on day 2, and rests. The dragon takes pot 1's coins on days 1 and 3.
ROBBED = company(1, 1, [(1, 2), (2, 1)], dragon_every=2)


def test_a_team_brings_a_full_load_or_what_is_left():
    assert list(simulate(company(2, 2, [(13, 1)], carry=3)).coins) == [6, 6, 1]


@pytest.mark.parametrize(
    ("rest_days", "trip", "leaves_again"), [(1, 2, 4), (1, 3, 6), (1, 7, 11), (0, 2, 2), (0, 3, 5)]
)
def test_each_full_three_days_of_a_trip_earn_a_rest_day(rest_days, trip, leaves_again):
    schedule = simulate(company(1, 1, [(2, trip)], rest_days=rest_days, extra_rest_every=3))
    assert list(schedule.left) == [0, leaves_again]


def test_on_a_day_off_teams_come_back_and_rest_counts_but_nobody_leaves():
    assert list(simulate(company(1, 1, [(4, 1)], rest_days=0, day_off_every=3)).left) == [0, 1, 3, 4]
    assert list(simulate(company(1, 1, [(2, 1)], day_off_every=3)).left) == [0, 3]


def test_a_player_and_a_plan_cannot_send_a_team_on_a_day_off():
    with pytest.raises(Refusal, match="Day 1 is a day off"):
        played(company(day_off_every=2), "next", "send 0")
    with pytest.raises(Refusal, match="on day 1, which is a day off"):
        follow(company(1, 1, [(1, 1)], day_off_every=2), Plan([0], [1]))


def test_the_run_ends_on_the_day_when_the_dragon_takes_the_last_coin():
    schedule = simulate(ROBBED)
    assert (list(schedule.thefts), schedule.last_day) == ([(1, 1), (3, 1)], 3)
    assert [(pot.stolen, pot.finished_on, pot.days_waited) for pot in Summary(schedule).pots] == [(0, 2, 0), (2, 3, 4)]
    assert story.status(Snapshot(schedule, 3)) == "Day 3: completed, 1 of 3 coins in the vault."


def test_days_on_which_the_dragon_finds_nothing_are_skipped():
    """Day by day, these 100 million days would not finish."""
    assert simulate(company(1, 1, [(10_000, 10_000)], rest_days=0, dragon_every=1)).last_day == 10**8


def test_the_transcript_has_a_line_for_a_day_off_and_for_each_theft():
    day_1 = report(company(1, 1, [(1, 2), (2, 1), (2, 1)], day_off_every=2, dragon_every=2), "transcript").decode()
    assert day_1.split("\n\n")[1].splitlines()[3:] == [
        "Doing job assignments for the day...",
        "Today is a day off. No team leaves.",
        "The dragon took a coin from pot: 1",
        "The dragon took a coin from pot: 2",
        "Glad to report our vaults contain 0 gold coins so far.",
    ]


def test_the_other_reports_account_for_the_dragons_coins():
    result = json.loads(report(ROBBED, "json"))
    assert (result["hoard"], result["thefts"]) == (2, [{"day": 1, "pot": 1}, {"day": 3, "pot": 1}])
    book = openpyxl.load_workbook(io.BytesIO(report(ROBBED, "xlsx")))
    assert [row[-1] for row in book["Days"].values] == ["Dragon’s hoard", 0, 1, 1, 2]
    assert "The dragon’s hoard</dt><dd><b>2</b>" in report(ROBBED, "html").decode()


def test_files_do_not_mention_a_rule_that_has_its_default():
    config = company()
    files = [json.dumps(saved_form(config)), write_toml(config.model_dump() | config.rule_values())]
    text = "".join([*files, report(config, "json").decode()])
    assert [word for word in (*FURTHER_RULES, "hoard", "thefts") if word in text] == []


@pytest.mark.parametrize(
    ("rule", "coins", "words"),
    [
        ("carry = 0", 1, "the coins that a dwarf carries"),
        ("day_off_every = 1", 1, "No team could ever leave"),
        ("dragon_every = -2", 1, "one visit of the dragon"),
        ("extra_rest_every = 2", 300_000, "with extra rest, a day off or a dragon can have at most 300,000 coins"),
    ],
)
def test_a_bad_value_is_refused_at_its_line(rule, coins, words):
    with pytest.raises(Refusal) as refusal:
        read_config(f"team_size = 1\n{rule}\ndwarves = ['Ori']\npots = [{{ coins = {coins}, days = 1 }}]")
    assert [(problem.line, words in problem.message) for problem in refusal.value.problems] == [(2, True)]


def test_a_flag_that_makes_the_courses_config_too_large_is_refused():
    with pytest.raises(Refusal, match="at most 300,000 coins"):
        read_config(SEVEN_TEXT.replace("4 3", "400000 3"), {"dragon_every": "2"})


def test_an_imported_plan_is_refused_with_a_dragon():
    with pytest.raises(Refusal, match="with a dragon"):
        check_plan(company(1, 1, [(1, 1)], dragon_every=5), {"pots": [0], "left": [0]})


@pytest.mark.parametrize(
    ("config", "day", "words"),
    [
        (company(carry=2, pots=[(5, 2)]), 1, "Walking home from pot 0 with 2 coins"),
        (company(extra_rest_every=2), 3, "demands 2 full days off, including 1 extra for a trip of 2 days"),
        (company(1, 1, [(2, 1)], rest_days=0, day_off_every=2), 1, "Ready, but it is a day off. Leaves on day 2."),
        (ROBBED, 1, "Holds 1 of its 2 coins. The dragon has taken 1 coin. Waiting since day 0"),
        (ROBBED, 1, "The dragon took a coin from pot 1, which had no team."),
        (ROBBED, 3, "Empty: the dragon took its last coin on day 3, and 2 coins in all."),
        (company(1, 1, [(1, 3)], dragon_every=2), 1, "The dragon came, but took nothing"),
        (company(1, 1, [(2, 1)], dragon_every=2), 1, "D0 brought 1 coin from pot 0. "),
    ],
)
def test_the_map_gives_the_reason(config, day, words):
    now = Snapshot(simulate(config), day)
    pots = [story.pot_today(now, now.pot(pot)) for pot in range(len(config.pots))]
    assert words in " ".join([story.dwarf_today(now, now.dwarf(0)), *pots, *(each.text for each in story.events(now))])


def test_the_timeline_marks_thefts_and_days_off():
    timeline = Timeline(simulate(ROBBED), 0, 10)
    assert (timeline.thefts(0), timeline.thefts(1)) == ([], [15, 35])
    assert Timeline(simulate(company(day_off_every=4)), 0, 10).days_off == [(30, 10), (70, 10)]


@given(changing_companies())
def test_through_any_changes_each_pot_keeps_what_neither_a_team_nor_the_dragon_has_taken(config):
    hall, schedule = oracle.Hall(config), managers_run(config)
    hall.let_the_manager()
    for day in range(schedule.last_day + 1):
        now = Snapshot(schedule, day)
        stolen = [pot for robbed_on, pot in hall.thefts if robbed_on <= day]
        for pot, listed in enumerate(hall.pots):
            fetched = sum(trip[4] for trip in hall.trips if trip[0] == pot and trip[2] + trip[3] <= 2 * day)
            assert now.pot(pot).coins == listed.coins - fetched - stolen.count(pot)
            assert story.pot_today(now, now.pot(pot))
        assert (now.hoard, now.pots_waiting) == (len(stolen), len(list(now.waiting_pots())))
