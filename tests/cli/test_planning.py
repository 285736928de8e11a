import csv
import json

import pytest

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import NAMES, SEVEN_TEXT, company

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


@pytest.mark.parametrize("arguments", ["sweep - --team-size 7-1", "best - --seconds nan", "best - --team-size 8"])
def test_bad_flags_exit_2(goldfetchers, arguments):
    result = goldfetchers(*arguments.split(), input=SEVEN)
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"Expected" in result.stderr
