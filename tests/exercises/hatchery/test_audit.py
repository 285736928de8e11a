"""A console is audited on its own decisions and figures, line by line."""

import json
import random
import re
from pathlib import Path

import pytest

from tests.exercises.hatchery import messy
from tests.exercises.hatchery.messy import CONFIG, bugs_of, free_game
from tests.sizes import size
from webapp.checking.verdicts import check
from webapp.exercises.hatchery.auditing.findings import ASPECTS
from webapp.exercises.hatchery.exercise import EXERCISE
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.plans import make_test_plans, play_plans
from webapp.exercises.hatchery.reading.cash import says_bankrupt
from webapp.exercises.hatchery.reading.ledger import Corrections
from webapp.exercises.hatchery.reading.lines import LineReader
from webapp.exercises.hatchery.reading.name_lists import read_name_list
from webapp.formats.archives import in_memory
from webapp.resources import SAMPLES
from webapp.simulations.hatchery.config import read_config

CONSOLES = Path(__file__).with_name("consoles")
EXPECTED = json.loads((CONSOLES / "expected.json").read_text("utf-8"))
PLANS = make_test_plans(CONFIG)
ANY_GAME = HatcheryJudge(CONFIG, [])
# These print a figure for every aspect, so each of their bugs can be placed.
TALKATIVE = [f"tuned_{name}" for name in "a1 b1 b2 c1 d2 e1 e2 g1 g2 h1 j3 m1 m2 o1 q1 q2 r3".split()]


def judged(text, judge=ANY_GAME):
    return check(judge, in_memory("console.txt", text.encode() if isinstance(text, str) else text))


def sample(name):
    return (CONSOLES / name).read_text("utf-8")


def wrong_aspects(aspects):
    return [name for name, holds in aspects.items() if holds is False]


def wrong_lines(result):
    return [(it["quarter"], it["label"], it["line"]) for it in result.details["lines"] if it["status"] == "wrong"]


def plain_console(config, plans):
    """The console of a right program, written from the game's own rules."""
    lines, staff = [f"How many quarters? {len(plans)}"], ()
    for quarter, plan in zip(play_plans(config, plans).quarters, plans, strict=False):
        lines += [f"Quarter {quarter.number}", f"How many technicians to add? {len(plan.technicians) - len(staff)}"]
        lines += [f"Who leaves? {each.name}" for each in staff if each not in plan.technicians]
        lines += [f"Name: {it.name}\nSpecialty: {it.specialty}" for it in plan.technicians if it not in staff]
        for sale in quarter.sales:
            asked = plan.sell.get(sale.species, 0)
            lines += [f"How many {sale.species}? {asked}", *(["Refused."] if asked > sale.units else [])]
        lines += [f"Supplier? {plan.supplier}"] if quarter.reaches_restocking else []
        lines += [f"Cash: {float(quarter.closing_cash):.2f}", *(["Bankrupt."] if quarter.bankruptcy else [])]
        staff = plan.technicians
    return "\n".join(lines)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_console_gets_its_verdict_and_aspects_without_a_plan(name):
    result, expected = judged(sample(name)), EXPECTED[name]
    assert result.verdict == expected["verdict"]
    assert result.aspects == {aspect: aspect not in expected["wrong"] for aspect in ASPECTS}


@pytest.mark.parametrize(
    ("name", "verdict", "named", "not_named"),
    [
        ("stray-quarter-number.trade", "match", [], []),
        ("goes-on-but-passes.restocking", "mismatch", ["goes-on-unpaid"], []),
        ("any-cash-passes.restocking", "mismatch", [], ["priced-by-the-gram"]),
        ("inherited-specialty.limits", "mismatch", ["specialty-inherited", "everyone-speeds-up"], []),
        ("bankrupt-without-cash.limits", "mismatch", ["no-speed-up"], ["stops-early"]),
        ("never-charged-never-refilled.restocking", "mismatch", ["restocking-free"], []),
    ],
)
def test_a_console_with_only_cash_is_judged_by_its_plan(name, verdict, named, not_named):
    result = judged(sample(f"{name}.txt"), HatcheryJudge(CONFIG, PLANS[name.partition(".")[2]]))
    assert result.verdict == verdict
    assert [code for code in (*named, *not_named) if code in result.diagnosis] == named


def test_each_error_is_charged_once_at_its_own_line_with_its_own_cause():
    result = judged(sample("totals-only.txt"))
    assert wrong_lines(result)[:3] == [(1, "Fugue Flounder", 15), (1, "Storage", 21), (1, "Restocking", 26)]
    causes = {it["label"]: it["causes"] for it in result.details["lines"] if it["quarter"] == 1}
    assert (causes["Storage"], causes["Restocking"]) == (["priced-by-the-gram"], ["wrong-supplier"])
    assert "limit-ignored" in causes["Fugue Flounder"]
    assert [it["status"] for it in result.details["lines"] if it["label"] == "Closing cash"] == ["right", "right"]


@pytest.mark.parametrize("program", TALKATIVE)
@pytest.mark.sample(3)
def test_all_bugs_of_a_messy_program_are_placed_and_nothing_else(program):
    for plans in [PLANS["trade"], free_game(1)]:
        run = messy.run(program, plans, bugs_of(program))
        found = wrong_aspects(judged(run.console).aspects)
        assert [each for each in found if run.aspects[each] is not None] == wrong_aspects(run.aspects)


@pytest.mark.parametrize("program", messy.programs("tuned"))
@pytest.mark.sample(6)
def test_no_mended_program_fails(program):
    games = [PLANS["trade"], PLANS["restocking"], PLANS["wages"], free_game(3)]
    expected = ["match"] * len(games)
    if program == "tuned_l9":  # with no sales it names no species, so we can't know that none was ordered
        expected[2] = "unreadable"
    assert [judged(messy.console(program, plans, [])).verdict for plans in games] == expected


@pytest.mark.parametrize(
    "program", ["tuned_c3", "tuned_a4", "tuned_a5", "tuned_c2", "tuned_c5", "tuned_n1", "tuned_t1"]
)
@pytest.mark.sample(1)
def test_one_kind_of_line_in_unknown_words_does_not_fail_a_right_program(program):
    for plans in (PLANS["restocking"], free_game(1)):
        verdicts = {words: judged(text).verdict for words, text in messy.reworded(messy.console(program, plans, []))}
        assert [words for words, verdict in verdicts.items() if verdict == "mismatch"] == []
        assert "match" in verdicts.values()


@pytest.mark.parametrize("program", TALKATIVE[:5])
@pytest.mark.sample(1)
def test_a_plan_supplies_what_a_redirected_run_does_not_show(program):
    run = messy.run(program, PLANS["trade"], bugs_of(program), echoes=False)
    found = wrong_aspects(judged(run.console, HatcheryJudge(CONFIG, PLANS["trade"])).aspects)
    assert [each for each in found if run.aspects[each] is not None] == wrong_aspects(run.aspects)


def test_right_games_pass_and_no_change_to_a_closing_cash_does():
    chance = random.Random(5)
    for seed in range(size(6, 60)):
        lines = plain_console(CONFIG, free_game(seed)).split("\n")
        assert judged("\n".join(lines)).verdict == "match", seed
        changed = chance.choice([number for number, line in enumerate(lines) if line.startswith("Cash")])
        lines[changed] = f"Cash: {float(lines[changed][6:]) + chance.choice([-1, 1]) * chance.uniform(0.05, 900):.2f}"
        assert not judged("\n".join(lines)).passes, seed


def test_quarters_that_are_counted_by_year_are_one_run():
    text = plain_console(CONFIG, PLANS["trade"][:2] * 3)
    by_year = re.sub(
        r"Quarter (\d)", lambda it: f"Year {(int(it[1]) + 3) // 4} Quarter {(int(it[1]) - 1) % 4 + 1}", text
    )
    result = judged(by_year)
    assert (result.verdict, len(result.details["read"]), result.notes) == ("match", 6, [])


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("Staff: Ada, Bo (Modal Bass)", {"Ada": None, "Bo": "Modal Bass"}),
        ("Who arrives? (with commas) Ada:Plagal Cod", {"Ada": "Plagal Cod"}),
        ("2 techs ['Ada', 'Bo']", {"Ada": None, "Bo": None}),
        ("Team: Ada and Bo", {"Ada": None, "Bo": None}),
        ("Staff menu: Hire, Fire, Continue", None),
        ("Name? Ada Lovelace", None),
        ("Staff may know: Clef Fins, Modal Bass", None),
    ],
)
def test_a_list_of_people_is_told_from_other_lists(line, people):
    found = read_name_list(next(LineReader(CONFIG).read([line])))
    assert (found and found.people) == people


def test_another_configs_names_and_seasons_are_read():
    config = read_config((SAMPLES / "hatchery/four_seasons.toml").read_text("utf-8"))
    text = plain_console(config, make_test_plans(config)["trade"])
    assert judged(text, HatcheryJudge(config, [])).verdict == "match"
    assert not judged(text).passes


def test_a_plan_that_was_not_typed_is_ignored():
    result = judged(sample("glued-answers.txt"), HatcheryJudge(CONFIG, PLANS["trade"]))
    assert (result.verdict, "not those of the plan" in result.notes[0]) == ("match", True)


def test_what_cant_be_seen_is_said_and_never_passes():
    text = "Quarter 1\nHow many technicians? 2\nSold 41 fish for 17850\nWages: 12000\nRent: 1500\nCash: 13911.45"
    result = judged(text)
    assert (result.verdict, result.aspects["sales"], result.aspects["pay"]) == ("unreadable", None, True)
    assert "Print the number that is sold of each species" in result.message


def test_a_program_that_is_bankrupt_must_not_restock_first():
    paid = "Quarter 1\nHired Ada\nHired Bo\nSold 0 Clef Fins\nWages: 12000\nRent: 1500\nStorage: 903.00\n"
    assert judged(f"{paid}Bankrupt! Cash: -4403.00").verdict == "match"
    result = judged(f"{paid}Restocking at Slippery Lakes: 9.60\nBankrupt! Cash: -4412.60")
    assert (wrong_aspects(result.aspects), "“−£4,403.00”" in result.message) == (["ending"], True)


@pytest.mark.parametrize(
    ("line", "is_bankrupt"),
    [
        ("OH NO you are bankrupt!!", True),
        ("Game finished with no sign of bankruptcy", False),
        ("No debts and no need for bankruptcy!", False),
    ],
)
def test_a_bankruptcy_is_told_from_its_denial(line, is_bankrupt):
    assert says_bankrupt(line) == is_bankrupt


def test_people_who_may_be_hired_are_not_staff():
    text = plain_console(CONFIG, PLANS["trade"])
    assert judged(text.replace("Quarter 1", "Quarter 1\nTechnicians available to hire: Orla, Tevin")).verdict == "match"


@pytest.mark.parametrize("end", ["", 'Traceback (most recent call last):\n  File "h.py", line 3\nKeyError: 1\n'])
def test_an_earlier_run_of_one_quarter_is_left_out(end):
    run = f"Welcome!\n{plain_console(CONFIG, PLANS['trade'][:1])}\n"
    result = judged(run + end + run)
    assert (result.verdict, len(result.notes), "only the last" in result.notes[0]) == ("match", 1, True)


def test_a_run_of_another_program_before_the_last_is_left_out():
    result = judged(f"{sample('totals-only.txt')}\nHow many quarters? 4\n{plain_console(CONFIG, PLANS['trade'])}")
    assert (result.verdict, "only the last" in result.notes[0]) == ("match", True)


def test_whole_pounds_are_not_enough_to_pass():
    lines = plain_console(CONFIG, PLANS["trade"]).split("\n")
    result = judged("\n".join(line.partition(".")[0] if line.startswith("Cash") else line for line in lines))
    assert (result.verdict, "two decimals" in result.message) == ("unreadable", True)


def test_a_crash_is_named_beside_the_faults_before_it():
    text = sample("totals-only.txt").partition("Takings: 20500")[0]
    result = judged(f'{text}Traceback (most recent call last):\n  File "h.py", line 3\nKeyError: 1')
    assert {"crash", "priced-by-the-gram"} <= set(result.diagnosis)
    assert [quarter for quarter, *_ in wrong_lines(result)] == [1, 1, 1]


def test_a_correction_is_judged_as_if_it_had_been_read():
    text = plain_console(CONFIG, PLANS["limits"]).replace("Specialty: Modal Bass", "Trait: the long one")
    assert wrong_aspects(ANY_GAME.judge_text(text, {}).aspects) == ["sales"]
    corrections = {number: Corrections(specialists={"Modal Bass": 1}) for number in range(1, 5)}
    result = ANY_GAME.judge_text(text, corrections)
    assert (result.verdict, "corrected by hand" in result.notes[-1]) == ("match", True)


def test_a_correction_that_the_cash_contradicts_does_not_pass():
    result = ANY_GAME.judge_text(sample("totals-only.txt"), {1: Corrections(amounts={"storage": 244.25})})
    assert [each for each in wrong_lines(result) if each[0] == 1 and each[1] in ("Restocking", "Closing cash")]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: f"C:\\work> python main.py\n{text}\nProcess finished with exit code 0\n",
        lambda text: text.upper(),
    ],
)
def test_a_console_is_read_however_it_was_saved(saved):
    assert wrong_aspects(judged(saved(sample("dict-dumps.txt"))).aspects) == ["sales", "restocking"]


def test_damaged_consoles_get_a_verdict_and_no_error():
    chance, texts = random.Random(1), [sample(name).split("\n") for name in EXPECTED]
    for _ in range(size(15, 300)):
        lines = [each for each in chance.choice(texts) if chance.random() > 0.1]
        for _ in range(chance.randrange(4)):
            junk = [chance.choice(chance.choice(texts)), "9" * 300, "Cash: 1e99", "Name: ²", "How many Modal Bass? ٣"]
            lines.insert(chance.randrange(len(lines)), chance.choice(junk))
        result = judged("\n".join(lines))
        assert list(json.loads(json.dumps(EXERCISE.as_json(result), allow_nan=False))["aspects"]) == list(ASPECTS)
        assert all(isinstance(line, str) for line in EXERCISE.evidence(result))
