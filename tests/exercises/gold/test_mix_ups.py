"""Outputs that are easily taken for something that they are not."""

import re

import pytest

from tests.exercises.gold.checks import check
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from webapp.countdown import countdown
from webapp.exercises.gold.explaining.report_and_transcript import cross_check
from webapp.formats.archives import unreadable
from webapp.marking.tables import packs

REPORT, TRANSCRIPT = outputs(company())["report"], outputs(company())["transcript"]
TRACE = 'Exception in thread "main" java.lang.NullPointerException\n\tat Main.main(Main.java:9)\n'


@pytest.mark.parametrize("days", [20, 400])
def test_in_any_order_a_run_must_still_fetch_the_coins(days):
    idle = "".join(f"{day},false,false,false,,,,,,,,,,0\n" for day in range(days))
    result = check(idle, any_order=countdown)
    assert (result.verdict, result.aspects["ending"]) == ("mismatch", False)


def test_an_exception_that_was_caught_is_no_crash():
    caught = "java.lang.NullPointerException\n\tat Main.main(Main.java:9)\nSimulating day 3"
    result = check(TRANSCRIPT.replace("Simulating day 3", caught))
    assert (result.verdict, result.diagnosis) == ("mismatch", ["extra-lines"])


def test_a_crash_before_the_last_line_is_not_charged_to_the_printing():
    result = check(TRANSCRIPT.rpartition("Simulation was")[0] + TRACE)
    assert (result.diagnosis, result.aspects["format"]) == (["crash"], True)


def test_a_report_cut_short_by_a_crash_points_at_the_crash():
    crashed = check(TRANSCRIPT.partition("Simulating day 4")[0] + TRACE)
    report, _ = cross_check([check(REPORT.partition("4,false")[0]), crashed])
    assert report.hints["stops-early"].startswith("Fix the crash first. Your program crashed")


def test_two_schedules_are_not_said_to_be_one_run():
    report, _ = cross_check([check(outputs(company(), "rest-short")["report"]), check(TRANSCRIPT)])
    assert "earlier version" in report.notes[0]


@pytest.mark.parametrize(
    "text", [re.sub(r"(?m)(\d)$", r"\1.0", REPORT), TRANSCRIPT.replace(" gold coins", ".0 gold coins")]
)
def test_a_vault_that_is_a_double(text):
    assert check(text).diagnosis == ["decimal-coins"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Main.java:3: error: ';' expected\n  int a\n       ^\n1 error\n", "Main.java:3: error: ';' expected"),
        (
            'Exception in thread "main" java.lang.Error: Unresolved compilation problem: \n\tb is unknown\n',
            "b is unknown",
        ),
        ("  File \"a.py\", line 1\n    if a\nSyntaxError: expected ':'\n", "SyntaxError: expected ':'"),
    ],
)
def test_a_compilers_words_are_known_for_what_they_are(text, error):
    assert check(text).message == f"The program doesn’t compile, so it has not run. Mend the first error: {error}"


def test_a_program_started_without_its_arguments_is_told_so():
    trace = TRACE.replace("NullPointerException", "ArrayIndexOutOfBoundsException: Index 0 out of bounds for length 0")
    assert "without its arguments" in check(trace).hints["crash"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (outputs(company(team_size=1, rest_days=0))["report"], "single dwarves, as the starter does"),
        (TRANSCRIPT[TRANSCRIPT.index("Simulating day 7") :], "middle of the run"),
        (TRANSCRIPT * 2, "more than one run"),
    ],
)
def test_a_slip_in_handing_in_is_pointed_out(text, words):
    assert words in " ".join(check(text).notes)


@pytest.mark.parametrize("name", ["proj3_out2.csv", "out2 (1).csv", "Project3-test2.txt", "2.csv"])
def test_only_a_tests_number_counts_in_a_name(name):
    outputs, _ = packs.by_test([unreadable(name, "")], "123")
    assert [test for test, files in outputs.items() if files] == ["2"]
