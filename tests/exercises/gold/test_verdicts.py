from itertools import combinations, zip_longest
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exercises.gold.checks import check
from tests.simulations.gold.companies import companies, company
from tests.simulations.gold.student import CODES, FORMATS, fewest_trips_first, outputs
from tests.sizes import examples, size, some
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.rules import DEFAULT_RULES
from webapp.simulations.gold.shortcut import simulate

SEVEN = company()
TELLING = company(dwarves=8, pots=[(11, 2), (8, 1), (4, 3), (13, 4)])  # every mistake shows in it
AS_THE_COURSE = companies(**{name: value for name, value in DEFAULT_RULES.items() if name != "rest_days"})
PAIRS = [pair for pair in combinations(CODES, 2) if not all("rest" in code for code in pair)]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("code", CODES)
def test_each_mistake_is_named(code, format_name):
    result = check(outputs(TELLING, code)[format_name], TELLING)
    assert (result.verdict, result.format, result.diagnosis) == ("mismatch", format_name, [code])
    assert list(MISTAKES)[: len(CODES)] == CODES


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.sample(1)
def test_every_pair_of_mistakes_is_named_unless_one_of_them_explains_it_alone(format_name):
    for pair in some(PAIRS, 6):
        text = outputs(TELLING, *pair)[format_name]
        alone = [(code,) for code in CODES if outputs(TELLING, code)[format_name] == text]
        explanations = check(text, TELLING).explanations
        assert explanations == alone if alone else pair in explanations, pair


@given(AS_THE_COURSE, st.sets(st.sampled_from(CODES), max_size=3), st.sampled_from(FORMATS))
def test_a_diagnosis_reproduces_the_output_and_the_first_day_is_the_first_that_differs(config, mistakes, format_name):
    right, text = outputs(config)[format_name], outputs(config, *mistakes)[format_name]
    result = check(text, config)
    assert (result.verdict == "match") == (text == right)
    if result.verdict == "mismatch":
        days = (
            each.removesuffix(transcript.END).split("\n" if format_name == "report" else "\n\n")
            for each in (right, text)
        )
        assert result.first_day == next(day for day, (a, b) in enumerate(zip_longest(*days)) if a != b)
        assert all(any(row.differs for row in excerpt.rows) for excerpt in result.excerpts)
        assert result.explanations or len(mistakes) == 3 or sum("rest" in code for code in mistakes) > 1
    for codes in result.explanations:
        played = outputs(config, *set(codes) - {"stops-early"})[format_name]
        if "stops-early" in codes:
            assert played.startswith(text.removesuffix(transcript.END))
        elif "incomplete-team" not in codes:  # which has a second form, with a whole team's load
            assert played == text


@given(companies())
def test_our_own_outputs_match_even_strictly_under_any_rules(config):
    schedule = simulate(config)
    for text in (course_csv.rows(schedule), transcript.lines(schedule)):
        assert check("".join(text), config, strict=True).verdict == "match"


@examples(80)
@given(AS_THE_COURSE, st.integers(0, 99), st.sampled_from(FORMATS), st.booleans())
def test_any_choice_of_free_dwarves_is_valid(config, seed, format_name, strict):
    text = outputs(config, pick=lambda free, _: Random(seed).sample(free, len(free)))[format_name]
    assert check(text, config, strict=strict).verdict == ("match" if text == outputs(config)[format_name] else "valid")


@pytest.mark.parametrize("format_name", FORMATS)
def test_valid_says_whether_everyone_worked(format_name):
    fair = check(outputs(SEVEN, pick=fewest_trips_first)[format_name])
    assert (fair.verdict, fair.never_worked, fair.message[-16:]) == ("valid", [], "Everyone worked.")
    assert check(outputs(SEVEN, pick=lambda free, _: free[::-1])[format_name]).never_worked == ["Azaghâl"]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("code", "day", "words"),
    [
        ("rest-short", 2, "Durin came back on day 1 and left on day 2; the earliest is day 3."),
        ("rest-long", 3, "On day 3, pot 2 has 4 coins and no team, and Durin, Gimli, Náin and Thrór are ready."),
        ("full-load", 9, "Pot 2 had only 1 coin left, so its team brings 1."),
        ("one-coin", 1, "The team from pot 1 brings one coin for each dwarf, which makes 3."),
        ("incomplete-team", 0, "A team left for pot 2 on day 0 with 1 dwarf, but a team is always 3."),
        ("trip-long", 1, "Durin, Gimli and Náin left for pot 1 on day 0, on a round trip of 1 day. That ends on day 1"),
        ("days-from-one", 0, "Days count from 0"),
        ("stops-early", 9, "The output stops before day 9 is complete."),
    ],
)
def test_the_broken_rule_is_put_in_plain_words(code, day, words, format_name):
    result = check(outputs(SEVEN, code)[format_name])
    assert (result.first_day, result.message[: len(words)]) == (day, words)


@pytest.mark.parametrize(
    ("format_name", "right", "wrong", "day", "words"),
    [
        ("report", "Durin,Gimli,Náin,6", "Durin,Gimli,Gimli,6", 3, "Gimli left for pot 2 on day 3, but is already on"),
        ("report", "Durin,Gimli,Náin,6", "Durin,Gimli,Balin,6", 3, "Balin came back on day 2"),
        ("report", "Durin,Gimli,Náin,6", "Durin,Gimli,Bilbo,6", 3, 'No dwarf in the config is called "bilbo"'),
        ("report", "Durin,Gimli,Náin,,,,0", ",,,Durin,Gimli,Náin,0", 0, "pot 1 gets a team before pot 2"),
        ("report", ",,,,,,Durin,Gimli,Náin,6", "Durin,Gimli,Náin,,,,,,,6", 3, "although that pot is empty"),
        ("report", "4,false,false", "4,true,false", 4, "none was out there"),
        ("report", "4,false,false", "4,0,0", 4, 'true or false, for whether a team came back, not "0"'),
        ("report", ",false,false,false,A", ".0,false,false,false,A", 0, "not written as expected"),
        ("report", "4,false,false,", "4,false,", 4, "13 cells where it needs 14"),
        ("report", "\n4,", "\nDEBUG\n4,", 4, "A line between the rows"),
        ("report", ",10\n", ",1\n", 9, "should hold 10 coins on day 9, not 1"),
        ("report", ",10\n", ",10\n10,false,false,false,,,,,,,,,,10\n", 10, "goes on after it"),
        ("transcript", "No dwarfs", "No dwarves", 0, "worded differently"),
        ("transcript", "One more day of work!\n", "", 0, "keeps the rules, but is not written as expected"),
        ("transcript", "Team: Durin", "Team: Thrór", 1, "names other dwarves as coming back"),
        ("transcript", "No dwarfs", "Assigning Thrór\nNo dwarfs", 0, "for dwarves who don’t leave"),
        ("transcript", "team to pot: 1", "team to pot: 3", 0, "pots count from 0"),
        ("transcript", "was completed", "complete", 9, "the ending is not written as expected"),
    ],
)
@pytest.mark.sample(6)
def test_a_damaged_output_gets_its_rule_but_no_guess(format_name, right, wrong, day, words):
    result = check(outputs(SEVEN)[format_name].replace(right, wrong))
    named = {
        "Durin,Gimli,Balin,6": ["rest-on-the-road"],
        "\nDEBUG\n4,": ["extra-lines"],
        ",10\n10,false,false,false,,,,,,,,,,10\n": ["ends-late"],
        "No dwarves": ["own-wording"],
        "": ["line-missing"],
        "Assigning Thrór\nNo dwarfs": ["assigning-too-early"],
        "complete": ["own-wording"],
    }
    assert (result.verdict, result.first_day, result.diagnosis) == ("mismatch", day, named.get(wrong, []))
    assert bool(result.patterns) == (wrong not in named)
    assert words in result.message


def test_mistakes_that_a_config_cannot_tell_apart_are_all_listed():
    config = company(pots=[(3, 1)])
    result = check(outputs(config, "trip-long")["report"], config)
    assert (result.diagnosis, result.is_pair) == (["trip-doubled", "trip-long"], False)


def test_other_dwarves_and_a_later_fault_show_both_days():
    result = check(outputs(SEVEN, "full-load", pick=fewest_trips_first)["report"])
    assert (result.first_day, [excerpt.day for excerpt in result.excerpts], result.diagnosis) == (
        3,
        [3, 9],
        ["full-load"],
    )
    assert result.fault_day == 9


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_file_that_was_never_closed_stops_early_wherever_it_is_cut(format_name):
    data = outputs(SEVEN)[format_name].encode()
    for length in range(70, len(data) - 1, (1 if format_name == "report" else 7) * size(9, 1)):
        assert check(data[:length]).diagnosis == ["stops-early"], data[:length]


def test_dwarves_who_share_a_name_are_told_apart():
    config = company(team_size=1, dwarves=["Ori", "Ori", "Nori"], pots=[(4, 1), (1, 2)])
    assert check(outputs(config, pick=lambda free, _: free[::-1])["transcript"], config).verdict == "valid"
    assert check(outputs(config, "no-rest")["report"], config).verdict == "mismatch"
