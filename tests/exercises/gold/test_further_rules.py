"""Outputs under the further rules. They come from a student's own program, which shares no code with the checker."""

import json
import sys
from contextlib import redirect_stdout
from io import StringIO
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import given

from tests.classes import solution_with
from tests.exercises.gold.checks import check
from tests.simulations.gold.companies import SEVEN_TEXT, companies, company
from tests.simulations.gold.student import FORMATS
from tests.sizes import examples
from webapp.countdown import countdown
from webapp.exercises.gold import rule_configs, suite
from webapp.exercises.gold.auditing.own_run import OwnRun
from webapp.exercises.gold.auditing.replay import OwnSnapshot, schedule_of
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.bad_input import BadInput
from webapp.simulations.gold.config import with_rules
from webapp.simulations.gold.course_format import write_course_format

RULES = {"carry": 2, "extra_rest_every": 3, "day_off_every": 7, "dragon_every": 5}
LACKS = dict(zip(RULES, ["lacks-carry", "lacks-extra-rest", "lacks-day-off", "lacks-dragon"], strict=True))
VARIANT = company(dwarves=7, pots=[(23, 2), (17, 1), (14, 3), (26, 7), (30, 6)], **RULES)
LAST_FIRST = "teams[pot] = ready[:team_size]", "teams[pot] = ready[-team_size:]"


def outputs(config, *edits, lacks=()):
    """The report and the transcript of a solution with the config's rules, after replacing some of its code."""
    source = solution_with({rule: getattr(config, rule) for rule in RULES if rule not in lacks})["gold.py"]
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    report = []
    files = iter([StringIO(write_course_format(config)), SimpleNamespace(write=report.append, close=list)])
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(StringIO()) as printed:
        patch.setattr(sys, "argv", ["gold.py", "config", "output"])
        exec(source, {"open": lambda *_, **__: next(files)})
    return {"report": "".join(report), "transcript": printed.getvalue()}


def failing(result):
    return {aspect for aspect, is_right in result.aspects.items() if is_right is False}


@examples(100, quick=15)
@given(companies(rest_days=1, pot_order="listed", crew="roster").filter(lambda config: config.total_coins))
def test_a_right_program_passes_whoever_it_picks(config):
    right, others = outputs(config), outputs(config, LAST_FIRST)
    for name in FORMATS:
        assert check(right[name], config).verdict == "match"
        assert check(others[name], config).verdict == ("match" if others[name] == right[name] else "valid")


@pytest.mark.parametrize("edits", [(), (LAST_FIRST,)], ids=["the manager's teams", "other teams"])
@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("lacks", [some for size in range(1, 5) for some in combinations(RULES, size)], ids=" ".join)
@pytest.mark.sample(16)
def test_an_output_is_told_each_rule_that_it_lacks(lacks, format_name, edits):
    result = check(outputs(VARIANT, *edits, lacks=lacks)[format_name], VARIANT)
    assert result.explanations == [tuple(LACKS[rule] for rule in lacks)]
    assert failing(result) == {"vault" if rule in ("carry", "dragon_every") else "rest" for rule in lacks}
    assert any(row.differs and row.expected != row.actual for row in result.excerpts[0].rows)


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("rest-short", "rest_left[member] = 2", "rest_left[member] = 1"),
        ("vault-overwritten", "vault += load", "vault = load"),
    ],
)
def test_a_mistake_is_named_beside_four_lacking_rules(code, old, new):
    result = check(outputs(VARIANT, (old, new), lacks=RULES)["report"], VARIANT)
    assert set(result.diagnosis) == {code, *LACKS.values()}


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("code", "old", "new", "words"),
    [
        ("carry-wrong", "team_size * CARRY", "team_size + CARRY", "up to 2 coins"),
        ("full-load", "min(team_size * CARRY, coins[p])", "team_size * CARRY", "up to 2 coins"),
        ("extra-rest-wrong", "distance[p] //", "(distance[p] + 2) //", "each full 3 days"),
        ("day-off-wrong-day", "(day + 1) % DAY_OFF", "day % DAY_OFF", "days 6, 13, 20"),
        ("day-off-stops-rest", "if rest_left[d] > 0:", "if rest_left[d] > 0 and day % 7:", "days 6, 13, 20"),
        ("dragon-wrong-day", "(day + 1) % DRAGON", "day % DRAGON", "days 4, 9, 14"),
        ("dragon-wrong-pots", 'from pot:", pot)', 'from pot:", pot); break', "the first pot"),
    ],
)
def test_a_slip_in_a_rule_is_named_and_the_rule_is_stated(code, old, new, words, format_name):
    result = check(outputs(VARIANT, (old, new))[format_name], VARIANT)
    assert code in result.diagnosis
    assert words in result.hints[code]


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("day-off-not-printed", 'print("Today is a day off. No team leaves.")', "pass"),
        ("theft-misprinted", 'print("The dragon took a coin from pot:", pot)', "pass"),
        ("own-wording", "Today is a day off. No team leaves.", "Holiday!"),
        ("own-wording", "The dragon took a coin from pot:", "Smaug stole from"),
    ],
)
def test_a_slip_in_a_new_line_fails_only_the_format(code, old, new):
    result = check(outputs(VARIANT, (old, new))["transcript"], VARIANT)
    assert (result.diagnosis, failing(result)) == ([code], {"format"})


@pytest.mark.parametrize(
    ("day", "pot", "reason"),
    [(0, 3, "next visit is on day 4"), (4, 0, "has a team"), (4, 9, "the last pot is 4")],
)
def test_a_theft_that_no_rule_allows_is_explained(day, pot, reason):
    days = outputs(VARIANT)["transcript"].split("Glad")
    days[day] += f"The dragon took a coin from pot: {pot}\n"
    result = check("Glad".join(days), VARIANT)
    assert (result.verdict, result.fault_day, reason in result.message) == ("mismatch", day, True)


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_coins_of_an_outputs_own_run_add_up_with_the_dragons(format_name):
    texts = outputs(VARIANT, lacks=["day_off_every"])
    own = OwnRun.model_validate(json.loads(json.dumps(check(texts[format_name], VARIANT).own_run)))
    schedule = schedule_of(VARIANT, own)
    days = [OwnSnapshot(schedule, own, day) for day in range(own.last_day + 1)]
    assert days[-1].hoard == texts["transcript"].count("The dragon") > 0
    assert {now.vault + now.in_hand + now.in_pots + now.hoard for now in days} == {VARIANT.total_coins}
    assert "dragon" in days[4].events()[-1].text


def test_any_order_names_no_best_day_under_a_dragon():
    result = check(outputs(VARIANT)["report"], VARIANT, any_order=countdown)
    assert (result.verdict, "can’t follow a dragon" in result.message) == ("match", True)


def test_a_program_is_not_tested_in_any_order_under_a_dragon():
    exercise = EXERCISE.with_flags({"any_order": True, "dragon_every": 5})
    for make_cases in (lambda: exercise.cases(1), lambda: exercise.read_case(SEVEN_TEXT, print)):
        with pytest.raises(BadInput, match="sends nobody"):
            make_cases()


def test_a_transcript_that_is_checked_without_its_rules_is_told_to_give_them():
    notes = " ".join(check(outputs(VARIANT)["transcript"], with_rules(VARIANT, day_off_every=0, dragon_every=0)).notes)
    assert ("--day-off-every" in notes, "--dragon-every" in notes) == (True, True)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("settings", [(2, 1, 2, 1), (2, 3, 7, 5), (3, 2, 2, 2), (9, 30, 45, 60), (2, 20, 30, 1)])
@pytest.mark.sample(seed=[1])
def test_each_rule_has_a_config_whose_report_shows_it(settings, seed):
    configs = suite.configs(seed, dict(zip(RULES, map(str, settings), strict=True)))
    for rule, name in rule_configs.NAMES_OF_CONFIGS.items():
        assert outputs(configs[name], lacks=[rule])["report"] != outputs(configs[name])["report"], rule


@pytest.mark.parametrize(("every", "longest_trip"), [(150, 301), (10_000, 10_000)])
@pytest.mark.sample(every=[150])
def test_the_config_for_very_long_trips_runs_little_longer_than_one_trip(every, longest_trip):
    config = suite.configs(1, {"extra_rest_every": str(every)})["long trips"]
    report = outputs(config)["report"]
    assert report.count("\n") < longest_trip + 20
    assert outputs(config, lacks=["extra_rest_every"])["report"] != report


def test_only_one_long_run_is_tried_for_a_very_rare_day_off(monkeypatch):
    tried, shown_by = [], rule_configs._shown_by
    monkeypatch.setattr(rule_configs, "_shown_by", lambda config, each: tried.append(config) or shown_by(config, each))
    config = suite.configs(1, {"day_off_every": "1500"})["days off"]
    assert tried == [config]
    assert [pot.days for pot in config.pots] == [1499]
    assert outputs(config, lacks=["day_off_every"])["report"] != outputs(config)["report"]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("order", ["nearest", "farthest", "most-work"])
@pytest.mark.parametrize("lacks", [[], list(RULES)], ids=["alone", "with the further rules"])
@pytest.mark.sample(2)
def test_an_output_is_told_that_it_lacks_the_order_of_the_pots(lacks, order, format_name):
    result = check(outputs(VARIANT, lacks=lacks)[format_name], with_rules(VARIANT, pot_order=order))
    assert set(result.diagnosis) == {"lacks-pot-order", *map(LACKS.get, lacks)}
