"""Questions about tomorrow: the right answer is the oracle's, and each wrong one is what a mistaken program does."""

import re

import pytest
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import SHORTCUT_RULES, changing_companies, companies, company
from tests.simulations.gold.student import CODES, outputs
from webapp.exercises.gold.explaining.beginner_program import Logic
from webapp.exercises.gold.predicting.misunderstandings import MISUNDERSTANDINGS
from webapp.exercises.gold.predicting.questions import next_day_to_ask_about, question_after
from webapp.exercises.gold.predicting.tomorrow import Morning, in_the_run
from webapp.formats.problems import Refusal
from webapp.simulations.gold.manual_play import Past, Play, finish_with_manager
from webapp.simulations.gold.snapshot import Snapshot


def questions_of(config):
    schedule = finish_with_manager(config)
    return filter(None, (question_after(schedule, day) for day in range(-1, min(schedule.last_day, 25))))


def numbers_in(text):
    return list(map(int, re.findall(r"\d+", text)))


@given(companies())
def test_the_one_right_answer_is_the_oracles(config):
    days = oracle.play(config)
    for question in questions_of(config):
        (right,) = [answer.text for answer in question.answers if answer.is_right]
        day = days[question.day]
        assert 2 <= len(question.answers) == len({answer.text for answer in question.answers}) <= 4
        if question.text.startswith("Who"):
            assert numbers_in(right) == sorted(dwarf for _, team in day.assignments for dwarf in team or ())
        elif question.text.startswith("Which"):
            assert numbers_in(right) == sorted(pot for pot, team in day.assignments if team)
        elif "vault" in question.text:
            assert numbers_in(right) == [day.vault]
        else:
            dwarf = numbers_in(question.text)[0]
            (pot,) = [pot for pot, team, _ in day.returns if dwarf in team]
            rest = oracle.rest_after(config.pots[pot].days, config.rest_days, config.extra_rest_every)
            assert numbers_in(right) == [day.day + rest + 1 if rest else day.day]


@given(companies())
def test_a_right_program_that_takes_over_on_any_morning_does_what_the_run_does(config):
    schedule = finish_with_manager(config)
    for day in range(-1, min(schedule.last_day, 25)):
        today = Snapshot(schedule, day)
        assert Morning(today).played_by(Logic()) == in_the_run(today)


@pytest.mark.parametrize("mistake", [it for it in MISUNDERSTANDINGS if it.code in CODES], ids=lambda it: it.code)
@given(config=companies(pot_order="listed", crew="roster", carry=1, **SHORTCUT_RULES))
def test_a_mistake_does_what_a_students_program_does_on_the_first_day_that_it_goes_wrong(mistake, config):
    right, wrong = (outputs(config, *codes)["report"].splitlines() for codes in ((), [mistake.code]))
    day = next((day for day, rows in enumerate(zip(right, wrong, strict=False)) if len(set(rows)) > 1), None)
    if day is not None:
        facts = Morning(Snapshot(finish_with_manager(config), day - 1)).played_by(mistake.logic)
        assert facts.vault == int(wrong[day].rpartition(",")[2])
        assert list(facts.leavers) == sorted(map(int, re.findall(r"D(\d+)", wrong[day])))


@given(changing_companies())
def test_a_company_that_changes_gets_sound_questions_which_state_tomorrows_change(config):
    for question in questions_of(config):
        assert sum(answer.is_right for answer in question.answers) == 1
        assert question.text.startswith("From day") == any(change.day == question.day for change in config.changes)


def test_no_mistake_sends_a_team_to_a_pot_that_is_not_found_yet():
    config = company(team_size=1, changes=[{"day": 5, "pots": [{"coins": 6, "days": 1}]}])
    morning = Morning(Snapshot(finish_with_manager(config), -1))
    assert {pot for each in MISUNDERSTANDINGS for pot in morning.played_by(each.logic).served} == {0, 1, 2}


def test_a_wrong_answer_names_the_dwarf_and_the_rule():
    question = question_after(finish_with_manager(company()), 2)
    assert question.text == "Who leaves on day 3?"
    assert [(answer.text, answer.belief) for answer in question.answers] == [
        ("Nobody", "kept Durin home a day too long"),
        ("Azaghâl, Balin and Dís", "let Azaghâl leave a day early, or gave Azaghâl no rest"),
        ("Durin, Gimli and Náin", ""),
    ]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ({"carry": 2}, "lacks-carry"),
        ({"extra_rest_every": 1}, "lacks-extra-rest"),
        ({"day_off_every": 4}, "lacks-day-off"),
        ({"pot_order": "farthest"}, "lacks-pot-order"),
    ],
)
def test_a_further_rule_gives_wrong_answers_only_where_it_is_in_force(rule, code):
    def codes(**rules):
        asked = questions_of(company(pots=[(30, 2), (30, 1), (40, 3)], **rules))
        return {code for question in asked for answer in question.answers for code in answer.mistakes}

    assert code in codes(**rule) - codes()


def test_the_next_day_to_ask_about_skips_days_on_which_no_common_mistake_shows():
    schedule = finish_with_manager(company(pots=[(3, 9)]))
    assert [next_day_to_ask_about(schedule, day) for day in (0, 8, 9)] == [9, 9, None]


def test_nobody_is_asked_who_leaves_where_the_orders_are_given_by_hand():
    play = Play.taken_over(company(), Past(day=0, manager_until=0))
    for move in ("send 1", "next", "send 0", "next", "next", "next"):
        play = play.after(move)
    texts = [question.text for day in range(-1, 4) if (question := question_after(play.schedule, day))]
    assert texts
    assert not [text for text in texts if text.startswith(("Who", "Which"))]


def test_a_company_that_is_too_large_is_refused():
    with pytest.raises(Refusal, match="at most 100 dwarves and 30 pots"):
        question_after(finish_with_manager(company(dwarves=101)), 0)
