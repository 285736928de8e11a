import csv
import json

import pytest

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import NAMES, SEVEN_TEXT, company
from tests.simulations.gold.test_best import brute_force

SEVEN = SEVEN_TEXT.encode()


def test_sweep_prints_a_row_for_each_combination(goldfetchers):
    lists = ["--team-size", "1-8", "--rest-days", "0,1", "--pot-order", "listed,farthest"]
    result = goldfetchers("sweep", "-", *lists, input=SEVEN)
    rows = csv.DictReader(result.stdout.decode().splitlines())
    days = {(row["team_size"], row["rest_days"], row["pot_order"]): row["last_day"] for row in rows}
    assert (result.returncode, len(days)) == (0, 32)
    assert (days["3", "1", "listed"], days["1", "0", "listed"], days["8", "0", "listed"]) == ("9", "12", "")


def test_best_prints_a_proven_schedule_that_keeps_the_rules(goldfetchers):
    best = json.loads(goldfetchers("best", "-", "--json", "--crew", "fair", input=SEVEN).stdout)
    assert (best["last_day"], best["lower_bound"], best["proven"]) == (7, 7, True)
    trips = [
        (trip["pot"], tuple(map(NAMES.index, trip["dwarves"])), trip["left"], trip["returned"], trip["coins"])
        for trip in best["missions"]
    ]
    assert oracle.broken_rules(company(), trips) == []
    assert goldfetchers("best", "-", input=SEVEN).stdout.startswith(b"Day 7 is the best possible")


def test_sweep_keeps_the_further_rules_in_every_combination(goldfetchers):
    rules = {"carry": 2, "extra_rest_every": 2, "day_off_every": 3, "dragon_every": 2}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in rules.items()]
    rows = list(csv.DictReader(goldfetchers("sweep", "-", *flags, input=SEVEN).stdout.decode().splitlines()))
    assert len(rows) == 7 * 3 * 4
    for row in rows:
        config = company(row["team_size"], rest_days=row["rest_days"], pot_order=row["pot_order"], **rules)
        assert (int(row["last_day"]), int(row["stolen"])) == (oracle.play(config)[-1].day, len(oracle.thefts(config)))


def test_best_follows_a_day_off_and_says_that_it_cannot_follow_a_dragon(goldfetchers):
    best = json.loads(goldfetchers("best", "-", "--json", "--day-off-every", "5", input=SEVEN).stdout)
    assert (best["last_day"], best["proven"]) == (brute_force(company(day_off_every=5)), True)
    refused = goldfetchers("best", "-", "--dragon-every", "3", input=SEVEN)
    assert (refused.returncode, refused.stdout) == (2, b"")
    assert "Best possible can’t follow a dragon" in refused.stderr.decode()


@pytest.mark.parametrize(
    "arguments", ["sweep - --team-size 7-1", "sweep - --carry 1-2", "best - --seconds nan", "best - --team-size 8"]
)
def test_bad_flags_exit_2(goldfetchers, arguments):
    result = goldfetchers(*arguments.split(), input=SEVEN)
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"Expected" in result.stderr
