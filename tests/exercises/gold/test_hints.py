"""No hint states a rule that is not in force, or a name that the program may not have."""

import re
from itertools import islice

import pytest

from tests.exercises.gold.checks import check
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from webapp.exercises.gold.explaining.hints import COURSE_NAMES, add_names_to_hint
from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, RunCache
from webapp.exercises.gold.mistakes import MISTAKES

WORDS = [
    words
    for each in MISTAKES.values()
    for words in (each.title, each.hint, *(variant.detail for variant in each.variants))
]
NAMES_OF_JAVA = {"nextInt", "nextLine", "toString", "PrintWriter", "FileWriter"}
A_RULES_NUMBER = re.compile(r"leave on day \d|(?:\d|one|two|a) rest days?|teams? of \d|collected \d|plus \d")


def test_the_catalogue_has_no_name_from_the_courses_starter():
    in_camel_case = {name for words in WORDS for name in re.findall(r"\b\w*[a-z][A-Z]\w*", words)}
    assert in_camel_case <= NAMES_OF_JAVA


def test_a_hint_that_uses_javas_words_says_so():
    java = re.compile(r"println|Math\.|System\.|this\.\w|static|&&|\|\||toString|nextInt|FileWriter|PrintWriter")
    assert [words for words in WORDS if java.search(words) and "Java" not in words] == []


def test_the_catalogue_has_no_rules_number():
    found = [words for words in WORDS if A_RULES_NUMBER.search(words.replace("is not a rest day", ""))]
    assert found == []


@pytest.mark.parametrize("part", COURSE_NAMES)
def test_a_name_is_added_only_for_a_program_that_has_it(part):
    hints = [words for words in WORDS if part in words.lower()]
    name = COURSE_NAMES[part][0]
    assert hints
    assert [add_names_to_hint(hint, lambda _: False) for hint in hints] == hints
    assert all(f"{part[1:]} ({name})" in add_names_to_hint(hint, name.__eq__) for hint in hints)


@pytest.mark.parametrize(("rest_days", "day"), [(0, 1), (1, 3), (2, 4), (3, 5)])
@pytest.mark.sample(1)
def test_hints_about_rest_state_the_rest_in_force(rest_days, day):
    config = company(dwarves=8, pots=[(11, 2), (8, 1), (4, 3)], rest_days=rest_days)
    programs = MistakenOutputs(RunCache(config), config, "report", strict=True)
    variants = [each.variants[0] for each in MISTAKES.values() if each.family == "rest"]
    results = [check("".join(islice(programs.day_texts((variant,), 100), 100)), config) for variant in variants]
    hints = " ".join(hint for result in results for hint in result.hints.values())
    assert set(re.findall(r"can leave on day (\d+)", hints)) == {str(day)}


@pytest.mark.parametrize("format_name", ["report", "transcript"])
def test_the_starters_output_is_called_that(format_name):
    result = check(outputs(company(team_size=1, rest_days=0))[format_name])
    assert (result.diagnosis, result.aspects["teams"], result.aspects["rest"]) == (["still-the-starter"], False, False)


def test_lab_8_checked_as_the_starter_is_told_to_untick_the_box():
    assert "untick" in " ".join(check(outputs(company())["transcript"], company(team_size=1, rest_days=0)).notes)
