"""Any day, looked up at once, is the day that the oracle plays its way to."""

from collections import Counter

import pytest
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import companies, company
from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline
from webapp.simulations.gold.shortcut import simulate
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary

SEVEN = simulate(company())


@given(companies())
def test_every_day_matches_the_oracle(config):
    schedule = simulate(config)
    for today in oracle.play(config):
        now = Snapshot(schedule, today.day)
        states = [now.dwarf(dwarf).state for dwarf in range(len(config.dwarves))]
        waiting = sorted(pot for pot, team in today.assignments if not team and today.coins[pot])
        assert (now.vault, now.thefts, now.is_day_off) == (today.vault, today.thefts, today.is_day_off)
        assert {dwarf for dwarf, state in enumerate(states) if state == "away"} == today.away
        assert {dwarf for dwarf, state in enumerate(states) if state == "resting"} == today.resting
        assert (now.away, now.resting, now.ready) == tuple(map(states.count, ("away", "resting", "ready")))
        assert (list(now.waiting_pots()), now.pots_waiting) == (waiting, len(waiting))


@given(companies())
def test_pots_hands_vault_and_hoard_add_up_to_the_total(config):
    schedule = simulate(config)
    for day in range(-1, schedule.last_day + 1):
        now = Snapshot(schedule, day)
        in_pots = sum(now.pot(pot).coins for pot in range(len(config.pots)))
        in_hand = sum(trip.coins for trip in schedule if (trip.left + trip.returned) / 2 <= day < trip.returned)
        assert (now.in_pots, now.in_hand) == (in_pots, in_hand)
        assert in_pots + in_hand + now.vault + now.hoard == config.total_coins


@given(companies())
def test_the_summary_matches_the_oracle(config):
    summary, trips = Summary(simulate(config)), oracle.missions(config)
    waits = Counter(pot for today in oracle.play(config) for pot, team in today.assignments if not team)
    assert [pot.days_waited for pot in summary.pots] == [waits[pot] for pot in range(len(config.pots))]
    for dwarf in summary.dwarves:
        own = [trip for trip in trips if dwarf.index in trip[1]]
        assert dwarf.trips == len(own)
        assert dwarf.days_away == sum(returned - left for _, _, left, returned, _ in own)
        assert dwarf.coins == sum((team * coins)[:coins].count(dwarf.index) for _, team, _, _, coins in own)


@pytest.mark.parametrize(
    ("day", "dwarf", "reason"),
    [
        (2, 3, "Back on day 1, rests until day 3"),
        (1, 0, "Walking home from pot 0 with a coin"),
        (4, 3, "Walking to pot 2. Left on day 3, due back on day 6."),
        (8, 1, "with empty hands, as the pot ran short"),
        (1, 6, "Ready, but a team needs 3 dwarves and only 1 is ready (3 away, 3 resting)"),
        (9, 6, "Never worked"),
    ],
)
def test_a_dwarf_says_why(day, dwarf, reason):
    now = Snapshot(SEVEN, day)
    assert reason in story.dwarf_today(now, now.dwarf(dwarf))


def test_a_waiting_pot_says_why():
    now = Snapshot(SEVEN, 0)
    assert story.pot_today(now, now.pot(2)) == (
        "Holds 4 of its 4 coins. Waiting since day 0: a team needs 3 dwarves and only 1 is ready (6 away). "
        "Pots are served as listed, so pot 0 and pot 1 came first. It gets a team on day 3."
    )


def test_the_events_of_a_day():
    assert [event.text for event in story.events(Snapshot(SEVEN, 6))] == [
        "Durin, Gimli and Náin brought 3 coins from pot 2. Resting until day 8.",
        "Azaghâl, Balin and Dís left for pot 2, due back on day 9.",
    ]


def test_the_timeline_shows_trips_rest_and_waiting():
    timeline = Timeline(SEVEN, 0, 10)
    assert [(bar.kind, bar.x, bar.width) for bar in timeline.pot_bars(2)] == [
        ("wait", 0, 30), ("trip", 30, 30), ("trip", 60, 30)
    ]  # fmt: skip
    assert [(bar.kind, bar.x, bar.width) for bar in timeline.dwarf_bars(timeline.missions_of(3))] == [
        ("trip", 0, 10), ("rest", 10, 20), ("trip", 30, 30), ("rest", 60, 20)
    ]  # fmt: skip
