"""The best plan, its bounds, its reasons and the hints, under bigger loads, extra rest, days off and a dragon."""

import re
from itertools import product
from math import ceil
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exercises.gold.checks import check
from tests.simulations.gold import oracle
from tests.simulations.gold.companies import company
from tests.simulations.gold.test_best import brute_force, checked
from tests.simulations.gold.test_manual_play import best_by_brute_force, following_hints, hint_for, played
from tests.sizes import examples
from webapp.countdown import countdown
from webapp.formats.problems import Refusal
from webapp.simulations.gold.planning import integer_program
from webapp.simulations.gold.planning.advice import review
from webapp.simulations.gold.planning.best import best_from, improvements, lower_bound
from webapp.simulations.gold.planning.days_off import days_lost
from webapp.simulations.gold.planning.depth_first import DepthFirstSearch
from webapp.simulations.gold.planning.list_scheduler import position_after
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.planning.reasons import why_not_sooner
from webapp.simulations.gold.reports import course_csv
from webapp.simulations.gold.shortcut import simulate

RULE_SETS = [
    names
    for chosen in product((False, True), repeat=3)
    if (
        names := [
            name for name, is_on in zip(("carry", "extra_rest_every", "day_off_every"), chosen, strict=True) if is_on
        ]
    )
]
SEEDS = st.integers(0, 10**9)


def busy_company(seed, names, most_pots=4, longest_trip=5):
    """A company with these rules in force, and mostly with more pots than teams, so that the orders matter."""
    chance = Random(seed)
    values = {"carry": 2, "extra_rest_every": chance.randint(1, 4), "day_off_every": chance.randint(2, 6)}
    rules, size = {name: values[name] for name in names}, chance.randint(1, 2)
    load = size * rules.get("carry", 1)
    pots = [
        (chance.randint(1, 2 * load + 1), chance.randint(1, longest_trip)) for _ in range(chance.randint(2, most_pots))
    ]
    return company(size, chance.randint(size, 3 * size), pots, rest_days=chance.randint(0, 2), **rules)


def solvers(position):
    yield DepthFirstSearch(position).finish_by
    yield lambda day, seconds_left: integer_program.finish_by(position, day, seconds_left)


def assert_the_sums_hold(words, bound):
    """Each sum in a reason is right, and arrives at the bound."""
    if chain := re.search(r"\((?:day (\d+) \+ )?(\d+) × (\d+)(?: \+ (\d+) days? off[^=]*)? = day (\d+)\)", words):
        start, trips, days, lost, end = (int(number or 0) for number in chain.groups())
        assert start + trips * days + lost == end == bound
    if work := re.search(
        r"(?:from day (\d+) )?the (?:team has|(\d+) teams share) \D*(\d+) days? of work \((.*?)\)", words
    ):
        assert sum(map(int, re.findall(r"-?\d+", work[4]))) == int(work[3])
        assert int(work[1] or 0) + ceil(int(work[3]) / int(work[2] or 1)) == bound
    assert chain or work or not re.search("×|of work", words)


@pytest.mark.parametrize("names", RULE_SETS, ids="+".join)
@examples(40, quick=8)
@given(seed=SEEDS)
def test_each_solver_and_bound_agrees_with_brute_force(names, seed):
    config = busy_company(seed, names)
    best, position = checked(config), Position.at_the_start(config)
    assert lower_bound(config) <= best.lower_bound == best.last_day == brute_force(config)
    assert_the_sums_hold(why_not_sooner(config, position, best.last_day), best.last_day)
    for finish_by in solvers(position):
        assert finish_by(best.last_day - 1, countdown(60)) == "impossible"
        end = position_after(position, finish_by(best.last_day, countdown(60)))
        assert (end.busy_until, any(end.trips)) == (best.last_day, False)


@examples(100)
@given(SEEDS, st.sampled_from(RULE_SETS), st.integers(1, 8))
def test_after_any_orders_the_best_is_what_brute_force_finds(seed, names, days):
    config, chance = busy_company(seed, names, most_pots=2, longest_trip=2), Random(seed)
    hall, play = oracle.Hall(config), played(config)
    while hall.day < days and not hall.is_over():
        if hall.can_send() and chance.random() < 0.7:
            hall.send(pot := chance.choice(hall.waiting()))
            play = play.after(f"send {pot}")
        else:
            hall.next_day()
            play = play.after("next")
    position = Position.of(play.schedule, hall.day, len(play.schedule))
    best = best_from(position, countdown(60))
    assert best.lower_bound == best.last_day == best_by_brute_force(hall, best.last_day + 1)
    assert_the_sums_hold(why_not_sooner(config, position, best.last_day), best.last_day)
    if best.last_day > position.busy_until:
        for finish_by in solvers(position):
            assert finish_by(best.last_day - 1, countdown(60)) == "impossible"
            assert position_after(position, finish_by(best.last_day, countdown(60))).busy_until == best.last_day


@examples(40)
@given(SEEDS, st.sampled_from(RULE_SETS))
def test_following_the_hints_ends_on_the_best_day(seed, names):
    config = busy_company(seed, names)
    assert following_hints(played(config)) == brute_force(config)


def test_the_days_lost_are_those_of_counting_trip_by_trip():
    for start, days, every in product(range(13), range(1, 14), [0, *range(2, 13)]):
        day = start
        for trips in range(30):
            assert days_lost(start, trips, days, every) == day - start - trips * days
            day += oracle.is_one_of_every(every, day) + days


@pytest.mark.parametrize(
    ("config", "words"),
    [
        (company(1, 2, [(6, 2)], carry=2), "pot 0 needs three 2-day trips"),
        (
            company(1, 2, [(3, 2)], rest_days=0, day_off_every=3),
            "(3 × 2 + 2 days off on which its next team can’t leave = day 8)",
        ),
        (
            company(1, 1, [(1, 4), (2, 1)], extra_rest_every=2),
            "the team has at least 10 days of work (6 of trips + 4 of rest between them).",
        ),
        (
            company(1, 1, [(2, 1), (2, 1)], rest_days=0, day_off_every=2),
            "day 7: the teams can’t fit the trips, and the rest between them, into fewer days if none leaves on a day",
        ),
    ],
)
def test_the_reason_counts_the_rule(config, words):
    assert words in why_not_sooner(config, Position.at_the_start(config), checked(config).lower_bound)


def test_a_hint_on_a_day_off_says_so():
    schedule = played(company(day_off_every=2), "next").schedule
    assert hint_for(schedule).words.startswith("Send nobody today, a day off: the next team leaves on day 2.")


@pytest.mark.parametrize("rules", [{"extra_rest_every": 3}, {"day_off_every": 7}], ids=str)
def test_a_long_run_is_proven_by_searching_only_its_ending(rules, monkeypatch):
    chance = Random(1)
    config = company(2, 16, [(chance.randint(20, 60), chance.randint(1, 12)) for _ in range(40)], **rules)
    monkeypatch.setattr(DepthFirstSearch, "finish_by", lambda *_: "unknown")
    assert checked(config, seconds=0).last_day > checked(config).last_day == lower_bound(config)


@pytest.mark.parametrize(
    "rules",
    [
        {"dragon_every": 3},
        {"changes": [{"day": 4, "dragon_every": 3}]},
        {"dragon_every": 1, "changes": [{"day": 1, "dragon_every": 0}]},
    ],
    ids=["always", "later", "earlier"],
)
def test_no_hint_or_review_is_given_for_a_run_with_a_dragon(rules):
    play = played(company(**rules), "next", "next")
    with pytest.raises(Refusal, match="A hint can’t follow a dragon"):
        hint_for(play.schedule)
    with pytest.raises(Refusal, match="can’t follow a dragon"):
        review(finished := play.after("finish").schedule, finished, countdown(1))


def test_a_check_in_any_order_compares_with_the_best_unless_there_is_a_dragon():
    def message(config):
        return check("".join(course_csv.rows(simulate(config))), config, any_order=countdown).message

    assert message(config := company(day_off_every=5)).endswith(f"the best possible is day {brute_force(config)}.")
    assert "Best possible can’t follow a dragon" in message(company(dragon_every=3))


def test_no_best_plan_is_given_for_a_company_with_a_dragon():
    with pytest.raises(Refusal, match="Best possible can’t follow a dragon"):
        improvements(company(dragon_every=3), countdown(1))
