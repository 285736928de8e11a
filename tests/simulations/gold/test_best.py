from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import companies, company
from tests.sizes import examples
from webapp.countdown import countdown
from webapp.simulations.gold.engine import follow
from webapp.simulations.gold.planning import integer_program
from webapp.simulations.gold.planning.best import improvements, lower_bound, verdict
from webapp.simulations.gold.planning.depth_first import DepthFirstSearch
from webapp.simulations.gold.planning.list_scheduler import ListScheduler
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.planning.reasons import where_days_were_lost, why_not_sooner
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.rules import POT_ORDERS
from webapp.simulations.gold.shortcut import last_day, managers_plan, simulate

SMALL = companies(max_dwarves=7, max_pots=4, max_coins=5, max_days=4, dragon_every=0)
NO_DRAGON = companies(dragon_every=0)


def brute_force(config):
    """The earliest finish, by trying every set of departures on every day."""
    days = [pot.days for pot in config.pots]
    rest_days = [oracle.rest_after(trip, config.rest_days, config.extra_rest_every) for trip in days]
    cycles = [trip + rest + (rest > 0) for trip, rest in zip(days, rest_days, strict=True)]

    @cache
    def fits(day, days_left, trips, pots_busy, teams_busy):
        if any(busy + left * trip > days_left for busy, left, trip in zip(pots_busy, trips, days, strict=True)):
            return False
        if not any(trips):
            return True
        free = [pot for pot in range(len(days)) if trips[pot] and not pots_busy[pot]]
        if oracle.is_one_of_every(config.day_off_every, day):
            free = []
        return any(
            fits(
                (day + 1) % (config.day_off_every or 1),
                days_left - 1,
                tuple(left - (pot in sent) for pot, left in enumerate(trips)),
                tuple(days[pot] - 1 if pot in sent else max(0, busy - 1) for pot, busy in enumerate(pots_busy)),
                tuple(sorted(busy - 1 for busy in [*teams_busy, *(cycles[pot] for pot in sent)] if busy > 1)),
            )
            for size in range(len(config.dwarves) // config.team_size - len(teams_busy) + 1)
            for sent in combinations(free, size)
        )

    trips = tuple(-(-pot.coins // (config.team_size * config.carry)) for pot in config.pots)
    return next(day for day in range(1000) if fits(0, day, trips, (0,) * len(days), ()))


def checked(config, seconds=60):
    """The final answer. Every schedule on the way to it must keep the rules and end when it says."""
    found = list(improvements(config, countdown(seconds)))
    for best in found:
        trips = oracle.trips_of(follow(config, best.plan))
        assert oracle.broken_rules(config, trips) == []
        assert best.lower_bound <= best.last_day == max((trip[3] for trip in trips), default=0)
    return found[-1]


def test_the_seven_dwarves_can_be_done_by_day_7():
    best = checked(company())
    assert (last_day(company()), best.last_day, best.proven) == (9, 7, True)


@given(SMALL)
def test_the_best_is_what_brute_force_finds(config):
    best = checked(config)
    assert best.proven
    assert lower_bound(config) <= best.last_day == brute_force(config)


@pytest.mark.parametrize("solver", ["search", "HiGHS"])
@examples(60)
@given(config=SMALL)
def test_each_solver_alone_finds_the_optimum_and_rules_out_a_day_less(solver, config):
    assume(sum(config.trips()) <= 12)
    optimum = brute_force(config)
    assume(optimum > 1)

    def finish_by(day):
        if solver == "search":
            return DepthFirstSearch(Position.at_the_start(config)).finish_by(day, countdown(60))
        return integer_program.finish_by(Position.at_the_start(config), day, countdown(60))

    order = finish_by(optimum)
    assert [order.count(pot) for pot in range(len(config.pots))] == config.trips()
    assert finish_by(optimum - 1) == "impossible"


@examples(25)
@given(SMALL)
def test_highs_gives_the_optimum_when_the_search_gives_nothing(config):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DepthFirstSearch, "finish_by", lambda *_: "unknown")
        assert checked(config).last_day == brute_force(config)


@examples(40)
@given(companies(max_dwarves=30, max_pots=12, max_coins=40, max_days=12, dragon_every=0))
def test_a_search_cut_short_still_keeps_the_rules_and_is_no_worse_than_the_manager(config):
    assert checked(config, seconds=0.02).last_day <= last_day(config)


def test_what_is_not_proven_is_never_called_the_best_possible():
    best = checked(company(team_size=1, dwarves=2, pots=[(1, 5)] * 3, rest_days=0), seconds=0)
    assert (best.last_day, best.lower_bound, best.proven) == (10, 8, False)
    words = verdict(best.last_day, best.lower_bound)
    assert "not proven" in words
    assert "at most 2 more days" in words
    assert "best possible" not in words


def test_a_plan_that_holds_a_team_back_does_not_claim_that_nobody_is_available():
    config = company(team_size=1, dwarves=2, pots=[(1, 1), (1, 1)])
    schedule = follow(config, checked(config).plan._replace(left=[0, 3]))
    text = "".join(transcript.lines(schedule))
    assert "No team was assigned to pot: 1" in text
    assert "No dwarfs available" not in text


@pytest.mark.parametrize("dwarves", [28, 60])
def test_a_long_run_is_proven_by_searching_only_its_ending(dwarves, monkeypatch):
    """With few teams their shared work is the bound, and with more the longest pot."""
    chance = Random(dwarves)
    config = company(2, dwarves, [(chance.randint(20, 120), chance.randint(1, 12)) for _ in range(70)])
    monkeypatch.setattr(DepthFirstSearch, "finish_by", lambda *_: "unknown")
    assert min(last_day(config.model_copy(update={"pot_order": order})) for order in POT_ORDERS) > lower_bound(config)
    assert checked(config).last_day == lower_bound(config)


@pytest.mark.parametrize(
    ("config", "words"),
    [
        (
            company(),
            "the 2 teams share 13 days of work (9 of trips + 4 of rest between them). 13 ÷ 2, rounded up, is 7.",
        ),
        (
            company(1, 4, [(1, 1), (3, 4)], rest_days=0),
            "pot 1 needs three 4-day trips, and has one team at a time (3 × 4",
        ),
        (company(1, 1, [(1, 1), (1, 2)]), "the team has 5 days of work (3 of trips + 2 of rest between them)."),
        (company(1, 2, [(1, 5)] * 3, rest_days=0), "a search has ruled out every schedule that would end on day 9."),
    ],
)
def test_what_stops_it_being_sooner_is_said(config, words):
    assert words in why_not_sooner(config, Position.at_the_start(config), checked(config).lower_bound)


def test_where_the_manager_lost_its_days_is_said():
    best = follow(company(), checked(company()).plan)
    said = where_days_were_lost(simulate(company()), best)
    assert said == "Pot 2 needs two 3-day trips. The manager starts it on day 3, the plan on day 0."
    assert where_days_were_lost(best, best) == ""


@given(NO_DRAGON)
def test_the_list_scheduler_sends_what_the_manager_sends(config):
    scheduler = ListScheduler(Position.at_the_start(config))
    assert list(scheduler.send_by_priority(config.pot_order)) == managers_plan(config).pots
    assert scheduler.position().busy_until == last_day(config)


@given(NO_DRAGON, st.integers(0, 3))
@example(company(2, 8, [(14, 1), (13, 4), (15, 3)]), 0)
@example(company(3, 14, [(8, 3), (2, 5), (8, 4), (3, 4)], rest_days=2), 0)
def test_holding_teams_back_for_a_target_gives_a_plan_that_keeps_the_rules(config, spare_days):
    scheduler = ListScheduler(Position.at_the_start(config))
    sequence = list(scheduler.send_by_priority("most-work", lower_bound(config) + spare_days))
    assert len(sequence) == sum(config.trips())
    assert oracle.broken_rules(config, oracle.trips_of(follow(config, scheduler.plan()))) == []
