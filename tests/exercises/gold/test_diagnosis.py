"""The mistakes beyond the commonest, the aspects, and what is said first."""

import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from tests.exercises.gold.checks import check, judged
from tests.simulations.gold.companies import companies, company
from tests.simulations.gold.student import FORMATS, fewest_trips_first, outputs
from tests.sizes import examples, size
from webapp.checking.mistakes import can_combine
from webapp.checking.search import find_explanations
from webapp.countdown import countdown
from webapp.exercises.gold import pack
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.exercises.gold.auditing.own_run import OwnRun
from webapp.exercises.gold.auditing.replay import OwnSnapshot, schedule_of
from webapp.exercises.gold.explaining.beginner_printing import Printing
from webapp.exercises.gold.explaining.beginner_program import Logic
from webapp.exercises.gold.explaining.matcher import Budget, Target, TextMatcher
from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, RunCache
from webapp.exercises.gold.explaining.report_and_transcript import cross_check
from webapp.exercises.gold.judge import GoldJudge
from webapp.exercises.gold.mistakes import HARMLESS, MISTAKES, VARIANTS_BY_FORMAT, variants_under
from webapp.exercises.gold.mistakes.further_rules import RULE_OF
from webapp.exercises.gold.output_review import ONLY_THE_PRINTING
from webapp.exercises.gold.reading.output_format import CELL_BREAK
from webapp.simulations.gold.engine import follow
from webapp.simulations.gold.planning.best import improvements
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.shortcut import simulate
from webapp.web.gold.map import Map

SEVEN = company()
TELLING = company(dwarves=8, pots=[(11, 2), (8, 1), (4, 3), (13, 4)])
FURTHER = company(
    dwarves=8, pots=[(23, 2), (17, 1), (14, 3), (26, 7)], carry=2, extra_rest_every=3, day_off_every=4, dragon_every=3
)
CASES = Path(__file__).parent / "bugs"


def written_by(variants, format_name, config=TELLING, strict=True):
    """Of a run that goes on and on, 300 days."""
    return "".join(
        islice(MistakenOutputs(RunCache(config), config, format_name, strict=strict).day_texts(variants, 301), 300)
    )


def can_stand_for(other, code, text, format_name, config):
    """Whether another mistake writes the very same text, so that nobody could tell the two apart."""
    if (other, code) == ("pots-misread", "pot-not-read"):  # it is read off the output, and has no variants to play
        return True
    variants = [variant for variant in MISTAKES[other].variants if variant in variants_under(config, format_name)]
    return any(
        written_by((variant,), format_name, config, strict=False).replace(CELL_BREAK, ",") == text
        for variant in variants
    )


def failing(result):
    return [aspect for aspect in ASPECTS if result.aspects[aspect] is False]


def test_every_variant_replaces_rules_that_exist():
    rules = {name for mistake in [*MISTAKES.values(), HARMLESS] for each in mistake.variants for name in each.rules}
    assert rules <= {*Logic._fields, *Printing._fields}


@examples(150, quick=10)
@given(companies())
def test_the_beginners_program_gives_the_engines_run_with_any_harmless_variant(config):
    right = {"report": course_csv.rows, "transcript": transcript.lines}
    for format_name in FORMATS:
        expected = "".join(right[format_name](simulate(config)))
        if simulate(config).last_day < 60:
            assert check(expected, config).verdict == "match"
            for variants in [(), *zip(HARMLESS.variants)]:
                assert check(written_by(variants, format_name, config), config, strict=True).verdict == "match"


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("code", [code for code, mistake in MISTAKES.items() if mistake.variants])
@pytest.mark.sample(20)
def test_every_variant_is_named_and_can_be_watched(code, format_name):
    config = FURTHER if MISTAKES[code] in RULE_OF else TELLING
    exercise = GoldJudge(config)
    for variant in [variant for variant in MISTAKES[code].variants if variant in variants_under(config, format_name)]:
        text = written_by((variant,), format_name, config, strict=False).replace(CELL_BREAK, ",")
        result = judged(exercise, text)
        if not (result.passes or text == "0,0\n"):  # which could be anything
            assert [len(codes) for codes in result.explanations[:1]] == [1], variant.detail
            named = [codes[0] for codes in result.explanations if len(codes) == 1]
            assert code in named or all(can_stand_for(other, code, text, format_name, config) for other in named), (
                variant.detail
            )
        if result.verdict == "mismatch":
            assert failing(result)
            assert result.fault_day is not None
        if result.own_run:
            own = OwnRun.model_validate(json.loads(json.dumps(result.own_run)))
            schedule = schedule_of(config, own)
            for day in range(-1, min(own.last_day, 12) + 1):
                now = OwnSnapshot(schedule, own, day)
                assert len(Map(now, range(4), range(8)).lanes) == 4
                assert bool(now.events()) == (day >= 0)


@pytest.mark.parametrize("format_name", FORMATS)
def test_any_mistakes_can_be_played_together(format_name):
    chance = Random(1)
    configs = [SEVEN, TELLING, company(1, 1, pots=[(0, 1), (2, 1)]), company(2, 2, pots=[]), company(rest_days=0)]
    configs.append(FURTHER)
    known = [*variants_under(FURTHER, format_name), *HARMLESS.variants * 5]
    programs = [MistakenOutputs(RunCache(config), config, format_name, strict=False) for config in configs]
    played, tries = 0, size(400, 4_000)
    for _ in range(tries):
        if can_combine(variants := tuple(chance.sample(known, 4))):
            played += bool(list(islice(chance.choice(programs).day_texts(variants, 12), 20)))
    assert played > tries / 2


@pytest.mark.parametrize(
    ("case", "file", "codes", "words"),
    [
        ("extra-credit-plus-short-rest", "out.csv", ["rest-short"], "who can work"),
        ("extra-credit-plus-short-rest", "out.txt", ["rest-short"], "who can work"),
        ("file-reopened-daily", "out.csv", ["file-reopened"], "Open it once"),
        ("idle-counts-on-trip", "out.txt", ["rest-on-the-road"], "rest counter"),
        ("idle-starts-zero", "out.csv", ["rest-at-start"], "rest on day 0"),
        ("names-every-day", "out.csv", ["names-every-day"], "as long as it is away"),
        ("nextInt-newline", "out.txt", ["crash"], "nextLine()"),
        ("npe-mid-run", "out.txt", ["crash"], "frees a team"),
        ("null-names", "out.csv", ["null-cells"], "null"),
        ("own-wording", "out.txt", ["own-wording", "extra-lines"], "DEBUG"),
        ("pots-from-one", "out.txt", ["pots-from-one"], "without + 1"),
        ("writer-not-closed", "out.csv", ["file-empty"], "close()"),
    ],
)
def test_what_a_real_program_wrote_leads_to_its_bug(case, file, codes, words):
    result = check((CASES / case / file).read_bytes(), read_config((CASES / case / "config.txt").read_text("utf-8")))
    assert result.diagnosis == codes
    assert words in " ".join(hint for _, _, hint in result.findings(MISTAKES))
    assert (result.headline == ONLY_THE_PRINTING) == (MISTAKES[codes[0]].family == "printing")


def test_a_crash_comes_first_and_is_not_blamed_on_the_ending():
    result = check((CASES / "npe-mid-run" / "out.txt").read_bytes())
    assert result.as_json()["message"].startswith("Your program crashed with NullPointerException")
    assert (result.aspects, result.fault_day) == (dict.fromkeys(ASPECTS), 0)


@pytest.mark.parametrize("format_name", FORMATS)
def test_an_endless_run_is_said_first_and_is_not_called_too_short(format_name):
    text = written_by(MISTAKES["never-returns"].variants[:1], format_name)[:-1]
    result = check(text, TELLING)
    assert result.headline.startswith("Your program doesn’t stop: its output goes on for 300 days")
    assert (result.diagnosis, failing(result), result.aspects["ending"]) == (["never-returns"], ["returns"], None)


def test_a_stop_in_mid_day_is_not_blamed_on_the_loop():
    whole_days, in_mid_day = (
        check(outputs(SEVEN)["transcript"].partition(at)[0]) for at in ("Simulating day 4", "Team")
    )
    assert "ends your loop of days" in whole_days.hints["stops-early"]
    assert "close()" in in_mid_day.hints["stops-early"]
    assert (failing(whole_days), failing(in_mid_day)) == (["ending"], ["format"])


@pytest.mark.parametrize("pick", [lambda free, _: free, fewest_trips_first])
@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("code", "aspect"),
    {
        **dict.fromkeys(("no-rest", "rest-short", "rest-long"), "rest"),
        **dict.fromkeys(("full-load", "one-coin"), "vault"),
        **dict.fromkeys(("incomplete-team", "no-same-day"), "teams"),
        **dict.fromkeys(("trip-doubled", "trip-long"), "returns"),
        "days-from-one": "format",
        "stops-early": "ending",
    }.items(),
)
@pytest.mark.sample(14)
def test_one_mistake_fails_one_aspect_whoever_is_picked(code, aspect, format_name, pick):
    result = check(outputs(TELLING, code, pick=pick)[format_name], TELLING)
    assert (result.diagnosis, result.aspects) == ([code], {each: each != aspect for each in ASPECTS})


def test_lost_names_fail_the_format_beside_another_mistake_too():
    variants = MISTAKES["trip-long"].variants[0], MISTAKES["names-lost"].variants[0]
    result = check(written_by(variants, "report"), TELLING)
    assert (result.diagnosis, failing(result)) == (["trip-long", "names-lost"], ["format", "returns"])


def test_swapped_columns_fail_the_format_alone():
    rows = [row.split(",") for row in outputs(SEVEN)["report"].splitlines()]
    result = check("".join(",".join([row[0], *row[4:13], *row[1:4], row[13]]) + "\n" for row in rows))
    assert (result.headline, result.diagnosis) == (ONLY_THE_PRINTING, ["columns-swapped"])
    assert result.aspects == {each: each != "format" for each in ASPECTS}


def test_what_nothing_explains_is_described():
    result = check(outputs(SEVEN)["report"].replace(",9\n", ",8\n", 1))
    assert (result.diagnosis, failing(result), result.fault_day) == ([], ["vault"], 6)
    assert result.patterns[0] == "A rule about the vault (the loads and their sum) is broken 2 times, from day 6 on."


def test_trips_and_names_are_read_off_the_output():
    longer = company(pots=[(3, 5), (3, 1), (4, 3)])
    assert "pot 0 take 5 days, and not 2" in check(outputs(longer)["report"]).hints["trip-lengths"]
    clipped = company(dwarves=[name[:-1] for name in SEVEN.dwarves])
    assert check(outputs(clipped)["transcript"]).diagnosis == ["names-changed"]


def test_valid_warns_of_a_dwarf_whom_the_manager_would_have_sent():
    assert "Warning: Azaghâl never worked" in check((CASES / "skips-first-dwarf" / "out.csv").read_bytes()).notes[0]
    assert check(outputs(SEVEN, pick=fewest_trips_first)["report"]).notes == []
    case = CASES / "extra-credit-not-disassembled"
    stuck = check((case / "out.txt").read_bytes(), read_config((case / "config.txt").read_text("utf-8")))
    assert (stuck.never_worked, "are freed" in stuck.notes[0]) == (["Fili"], True)


@pytest.mark.parametrize("write", [course_csv.rows, transcript.lines])
def test_any_order_accepts_the_best_plan_but_no_broken_rule(write):
    *_, best = improvements(SEVEN, countdown(10))
    text = "".join(write(follow(SEVEN, best.plan)))
    assert check(text).verdict == "mismatch"
    result = check(text, any_order=countdown)
    assert (result.verdict, result.message[-45:]) == ("valid", "It ends on day 7, which is the best possible.")
    format_name = "report" if write is course_csv.rows else "transcript"
    assert check(outputs(SEVEN, "rest-long")[format_name], any_order=countdown).message.endswith(
        "best possible is day 7."
    )
    assert check(outputs(SEVEN, "rest-short")[format_name], any_order=countdown).diagnosis == ["rest-short"]


def test_a_report_and_a_transcript_narrow_each_other():
    def both(case):
        return cross_check([check((CASES / case / file).read_bytes()) for file in ("out.csv", "out.txt")])

    assert "transcript is right" in both("null-names")[0].notes[0]
    assert "shows a crash" in both("npe-mid-run")[0].notes[0]
    report, printed = [
        check(written_by(MISTAKES["never-freed"].variants[:1], format_name), TELLING) for format_name in FORMATS
    ]
    report = report.model_copy(update={"explanations": [*report.explanations, ("flag-wrong",)]})
    assert cross_check([report, printed])[0].diagnosis == printed.diagnosis == ["rest-never-ends", "never-freed"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.sample(seed=[1])
def test_a_pack_shows_every_variant_of_every_mistake_that_the_courses_manager_can_show(seed):
    hidden = [*VARIANTS_BY_FORMAT["report"], *VARIANTS_BY_FORMAT["transcript"]]
    for config in pack.cases(seed):
        hidden = pack.hidden_by(config, hidden)
    assert {variant.mistake.code for variant in hidden} == {
        "short-team-kept",
        "rest-after-waiting",
    }  # only with the extra credit


@pytest.mark.parametrize("format_name", FORMATS)
def test_cached_days_cost_a_search_as_much_as_new_ones(format_name):
    variants = MISTAKES["trip-long"].variants[0], MISTAKES["vault-overwritten"].variants[0]
    text = written_by(variants, format_name, strict=False)
    programs = MistakenOutputs(RunCache(TELLING), TELLING, format_name, strict=False)

    def search(days):
        matcher = TextMatcher(programs, Target(text, 40, False, False, False), 40, Budget(days))
        return [set(each.variants) for each in find_explanations(matcher)], days - matcher.budget.days

    found, cost = search(10**6)
    assert found == [set(variants)]
    assert search(10**6) == (found, cost)
    assert search(cost // 10)[0] == []
