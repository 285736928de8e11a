"""Orders given by hand, hints, the look back, and the challenges."""

import re
from copy import deepcopy
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import changing_companies, companies, company
from tests.simulations.gold.test_best import brute_force
from tests.sizes import examples
from webapp.countdown import countdown
from webapp.formats.problems import Refusal
from webapp.simulations.gold.challenges import LEVELS, NUMBERED, from_seed, numbered_challenge
from webapp.simulations.gold.manual_play import Past, Play
from webapp.simulations.gold.planning.advice import hint, hint_baseline, review
from webapp.simulations.gold.planning.best import best_from
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.rules import POT_ORDERS
from webapp.simulations.gold.saved import managers_run
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.shortcut import last_day
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary

FROM_DAY_0 = Past(day=0, manager_until=0)


def played(config, *moves):
    play = Play.taken_over(config, FROM_DAY_0)
    for move in moves:
        play = play.after(move)
    return play


def all_that_shows(schedule):
    days = [Snapshot(schedule, day) for day in range(-1, schedule.last_day + 1)]
    pots, dwarves = range(len(schedule.config.pots)), range(len(schedule.config.dwarves))
    figures = [(now.vault, now.in_hand, now.ready, now.resting, now.pots_waiting, list(now.returns)) for now in days]
    return list(schedule), figures, [[*map(now.pot, pots), *map(now.dwarf, dwarves)] for now in days]


@given(changing_companies(), st.randoms(use_true_random=True), st.integers(0, 40))
def test_random_orders_and_changes_agree_with_the_oracle_and_leave_each_earlier_play_as_it_was(config, chance, moves):
    hall, plays = oracle.Hall(config), [played(config)]
    before = all_that_shows(plays[0].schedule)
    while len(plays) <= moves and not hall.is_over():
        if hall.can_send() and chance.random() < 0.7:
            pot, size = chance.choice(hall.waiting()), hall.rules["team_size"]
            picked = chance.sample(hall.ready(), chance.randint(0, size))
            hall.send(pot, [*picked, *[dwarf for dwarf in hall.ready() if dwarf not in picked]][:size])
            move = " ".join(map(str, ["send", pot, *picked]))
        else:
            move = "next" if hall.can_send() or chance.random() < 0.5 else "skip"
            hall.next_day()
            while move == "skip" and not hall.can_send() and not hall.is_over():
                hall.next_day()
        plays.append(play := plays[-1].after(move))
        now = Snapshot(play.schedule, play.schedule.last_day)
        assert (now.day, now.is_over, now.vault, now.ready) == (
            hall.day,
            hall.is_over(),
            hall.vault(),
            len(hall.ready()),
        )
        assert (sorted(now.waiting_pots()), now.pots_waiting) == (sorted(hall.waiting()), len(hall.waiting()))
        pots = sum(now.pot(pot).coins for pot in range(len(now.config.pots)))
        assert pots + now.in_hand + now.vault + now.hoard == play.schedule.total_coins
        assert sum(dwarf.coins for dwarf in Summary(play.schedule).dwarves) == now.vault
    grown, company_now = plays[-1].schedule, plays[-1].company
    assert list(grown.thefts) == hall.thefts
    afresh = Schedule.of(config, hall.trips, by_manager=False)
    afresh = afresh.as_of(grown.let_go, grown.today, company_now.coins, company_now.thefts)
    assert all_that_shows(grown) == all_that_shows(afresh)
    assert all_that_shows(plays[0].schedule) == before
    hall.let_the_manager()
    finished = plays[-1].after("finish").schedule
    assert (list(finished), finished.last_day, list(finished.thefts)) == (hall.trips, hall.day, hall.thefts)
    day = chance.randint(0, hall.day)
    again = Play.taken_over(config, Past.of(finished, managers_run(config), day)).schedule
    assert (list(again), again.last_day) == ([trip for trip in hall.trips if trip[2] < day], day)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["send 0", "send 0"], "Pot 0 has a team until day 2. A pot has one team at a time."),
        (["send 0", "send 1", "send 2"], "A team is always 3 dwarves, and only 1 is ready."),
        (["send 1", "next", "send 1"], "Pot 1 is empty"),
        (["send 1", "next", "send 2 0"], "Azaghâl is not ready"),
        (["send 1 0 1 2 3"], "you have picked 4"),
        (["send 3"], "no such pot"),
        (["send 1 7"], "no such pot or dwarf"),
        (["send ²"], "A move is one of"),
    ],
)
def test_an_order_that_breaks_a_rule_is_refused_in_its_words(moves, words):
    with pytest.raises(Refusal, match=words):
        played(company(), *moves)


def test_an_unfinished_run_has_all_six_reports_as_far_as_today():
    schedule = played(company(), "send 2", "send 1", "next").schedule
    reports = {name: b"".join(kind.write(schedule, "")) for name, kind in FORMATS.items()}
    assert reports["csv"].count(b"\n") == 2
    assert b"completed!" not in reports["transcript"]
    assert (b'"completed": false' in reports["json"], b"Not completed" in reports["html"]) == (True, True)


def best_by_brute_force(hall, limit):
    """The earliest end, if it is before `limit`."""
    if hall.is_over() or hall.day >= limit:
        return min(hall.day, limit)
    for pot in hall.waiting() if hall.can_send() else ():
        if not hall.trips or hall.trips[-1][2] < hall.day or hall.trips[-1][0] < pot:
            (sent := deepcopy(hall)).send(pot)
            limit = best_by_brute_force(sent, limit)
    hall.next_day()
    return best_by_brute_force(hall, limit)


@examples(40)
@given(
    companies(max_dwarves=5, max_pots=2, max_coins=3, max_days=2, rest_days=1, dragon_every=0),
    st.integers(1, 2),
    st.integers(1, 3),
)
def test_the_best_from_a_position_is_what_brute_force_finds_also_after_a_change(config, day, size):
    config = company(
        **{**config.model_dump(exclude={"pots"}), "pots": [(pot.coins, pot.days) for pot in config.pots]},
        changes=[{"day": day, "team_size": min(size, len(config.dwarves))}],
    )
    hall, schedule = oracle.Hall(config), Play.taken_over(config, Past(day=day, manager_until=day)).schedule
    while hall.day < day:
        while hall.can_send():
            hall.send(hall.waiting()[0])
        hall.next_day()
    best = best_from(Position.of(schedule, day, len(schedule)), countdown(60))
    assert (best.proven, best.last_day) == (True, best_by_brute_force(hall, best.last_day + 1))


def hint_for(schedule, seconds=60):
    return hint(schedule, best_from(hint_baseline(schedule), countdown(seconds)), countdown(seconds))


def following_hints(play):
    best = best_from(hint_baseline(play.schedule), countdown(60))
    while not play.is_over:
        for pot in hint(play.schedule, best, countdown(60)).pots:
            play = play.after(f"send {pot}")
        play = play.after("next")
    return play.schedule.last_day


def best_without_holding_back(hall):
    if hall.is_over():
        return hall.day
    if not hall.can_send():
        hall.next_day()
        return best_without_holding_back(hall)
    tries = [(deepcopy(hall), pot) for pot in hall.waiting()]
    return min(each.send(pot) or best_without_holding_back(each) for each, pot in tries)


@pytest.mark.parametrize("challenge", [*range(1, 13), *[(level, 77) for level in LEVELS]], ids=str)
@pytest.mark.sample(challenge=[1, 4, 7, 10, (1, 77)])
def test_a_challenge_has_a_proven_best_that_hints_reach_and_no_pot_order_does(challenge):
    _, level, config, best_day = numbered_challenge(challenge) if isinstance(challenge, int) else from_seed(*challenge)
    assert best_day == brute_force(config) == following_hints(played(config))
    assert best_day < min(last_day(config.model_copy(update={"pot_order": order})) for order in POT_ORDERS)
    if LEVELS[level].holds_back:
        assert best_day < best_without_holding_back(oracle.Hall(config))


def test_an_address_keeps_its_challenge():
    twelve = [numbered_challenge(number) for number in range(1, len(NUMBERED) + 1)]
    assert [each.best_day for each in twelve] == [5, 7, 9, 7, 10, 14, 12, 13, 18, 10, 12, 18]
    assert [each.config.total_coins for each in twelve] == [8, 10, 18, 21, 24, 24, 20, 22, 33, 24, 14, 21]


def test_a_hint_says_whether_the_best_is_in_reach_and_the_review_when_it_was_lost():
    assert hint_for(played(company()).schedule).words.endswith("You can still finish on day 7, the best possible.")
    late = played(company(), "send 2", "send 1", "skip", "next", "next")
    assert (
        "Day 7, the best possible, is out of reach now. From here the best is day 8." in hint_for(late.schedule).words
    )
    looked = review(late.after("finish").schedule, managers_run(company()), countdown(60))
    assert (looked.best.last_day, looked.planned.last_day, looked.lost_on) == (7, 7, 4)


def test_a_hint_that_is_not_proven_says_so():
    schedule = played(company(1, 2, [(1, 5)] * 3, rest_days=0)).schedule
    assert "not proven" in hint_for(schedule, seconds=0).words


@given(changing_companies(dragon_every=0), st.integers(0, 5))
def test_every_sum_in_a_review_adds_up(config, idle_days):
    play = played(config)
    for _ in range(idle_days):
        play = play if play.is_over else play.after("next")
    looked = review(play.after("finish").schedule, managers_run(config), countdown(0))
    for total, teams, quotient in re.findall(r"(\d+) ÷ (\d+)(?:, rounded up,)? is (\d+)", " ".join(looked.reasons)):
        assert ceil(int(total) / int(teams)) == int(quotient)


def test_a_team_that_is_ready_too_late_has_no_share_in_the_sum():
    config = company(2, 4, [(2, 3), (2, 1)], changes=[{"day": 2, "pots": [{"coins": 2, "days": 1}] * 2}])
    looked = review(played(config, "finish").schedule, managers_run(config), countdown(60))
    assert looked.reasons == [
        "As this run stood on day 2, nothing ends before day 6: "
        "the teams that are ready in time can’t fit the trips into fewer days."
    ]
