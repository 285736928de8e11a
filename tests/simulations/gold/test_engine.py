"""The engine, its shortcut, and the record that both leave."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import companies, company
from webapp.formats.problems import Refusal
from webapp.simulations.gold import saved
from webapp.simulations.gold.crews import assign_teams
from webapp.simulations.gold.engine import Company, SendOrder, follow, play, play_day
from webapp.simulations.gold.entries import daily_entries
from webapp.simulations.gold.schedule import Entry, Plan, Schedule
from webapp.simulations.gold.shortcut import managers_plan, simulate
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary


def missions_of(entries):
    return [mission for entry in entries for mission in entry.departures]


@given(companies())
def test_the_engine_agrees_with_the_oracle(config):
    assert oracle.trips_of(missions_of(play(config))) == oracle.missions(config)
    assert [(entry.day, entry.thefts, entry.is_day_off, entry.waiting) for entry in play(config)] == [
        (today.day, today.thefts, today.is_day_off, [pot for pot, team in today.assignments if not team])
        for today in oracle.play(config)
    ]


@given(companies(max_dwarves=30, max_coins=30))
def test_the_shortcut_equals_the_engine(config):
    assert list(daily_entries(simulate(config))) == list(play(config))


@given(companies(max_dwarves=30, max_coins=30, dragon_every=0))
def test_the_managers_plan_gives_the_managers_run(config):
    plan = managers_plan(config)
    assert list(follow(config, plan)) == list(assign_teams(config, plan, by_manager=False)) == list(simulate(config))


def test_a_plan_too_large_for_the_engine_gives_the_same_run(monkeypatch):
    plan = Plan([2, 1, 2, 0], [0, 0, 3, 5])
    monkeypatch.setattr(saved, "ENGINE_LIMIT", 0)
    assert list(saved.planned_run(company(), plan)) == list(follow(company(), plan))


def test_a_plan_with_a_billion_quiet_days_is_followed_at_once():
    assert follow(company(1, 1, [(2, 1)]), Plan([0, 0], [0, 10**9])).last_day == 10**9 + 1


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (SendOrder(0), "A pot has one team at a time"),
        (SendOrder(1), "that pot is empty"),
        (SendOrder(3), "the last is 2"),
        (SendOrder(2), "with 1 dwarf, but a team is always 3"),
        (SendOrder(2, [6, 3]), "Durin came back on day 1"),
        (SendOrder(2, [6, 6]), "Thrór left for pot 2 on day 1, but is already on a trip"),
    ],
)
def test_an_order_that_breaks_a_rule_is_refused_and_changes_nothing(order, words):
    run = Company(company())
    play_day(run)
    run.begin_day()
    with pytest.raises(Refusal, match=words):
        run.send(order)
    assert (run.ready(), run.waiting_pots(), run.coins) == ([6], [2], [0, 0, 4])


@given(companies(day_off_every=0, dragon_every=0), st.randoms(), st.integers(0, 3))
def test_the_record_shows_a_run_that_was_played_by_hand_or_was_wrong(config, chance, later_rest):
    def by_hand(run):
        for pot in chance.sample(run.waiting_pots(), len(run.waiting_pots())):
            if len(run.ready()) >= run.config.team_size and (run.today > 5 or chance.random() < 0.7):
                yield SendOrder(pot, chance.sample(run.ready(), run.config.team_size))

    run, entries, ready = Company(config), [], []
    while not run.is_done:
        if run.today == 3:
            run.config = run.config.model_copy(update={"rest_days": later_rest})
        returns, departures = run.begin_day(), list(map(run.send, by_hand(run)))
        entries.append(Entry(run.today, returns, departures, run.waiting_pots(), run.vault))
        run.today += 1
        ready.append(set(run.ready()))
    schedule = Schedule.of(config, missions_of(entries), by_manager=False)
    for entry, free in zip(entries, ready, strict=True):
        now = Snapshot(schedule, entry.day)
        assert (now.vault, now.ready, set(now.waiting_pots())) == (entry.vault, len(free), set(entry.waiting))
        assert {dwarf for dwarf in range(len(config.dwarves)) if now.dwarf(dwarf).state == "ready"} == free
    assert Summary(schedule).days_waited == sum(len(entry.waiting) for entry in entries)
    assert [entry[:3] for entry in daily_entries(schedule)][: len(entries)] == [entry[:3] for entry in entries]
