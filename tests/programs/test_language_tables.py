"""The tables [languages.NAME] of an assignment file."""

import pytest

from webapp.exercises.assignment_file import read_assignment, write_assignment
from webapp.formats.problems import Refusal
from webapp.programs.languages import find_program, languages_with

PLAIN = 'exercise = "mastermind"\n'
NODE = '[languages.node]\nfiles = ["*.js"]\nrun = "node main.js"\n'


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('["*.js"]', '"*.js"', 3, "a list of patterns"),
        ('["*.js"]', "[]", 3, "1 to 20 patterns"),
        ("*.js", ".js", 3, "such as *.js"),
        ("run =", "runs =", 4, 'Did you mean "run"'),
        ('run = "node main.js"', "", 2, '"run", but it is missing'),
        ("node main.js", " ", 4, "a command in quotes"),
        ("main.js", "main.js {confg}", 4, "has {confg}, but"),
        (NODE, "[languages]\nnode = 1", 3, "the keys files, build, run"),
    ],
)
def test_a_bad_table_is_refused_by_line_and_cause(old, new, line, words):
    with pytest.raises(Refusal) as raised:
        read_assignment(PLAIN + NODE.replace(old, new))
    assert [(problem.line, words in problem.message) for problem in raised.value.problems] == [(line, True)]


def test_a_table_is_written_back_and_counts_among_the_tests_only_if_it_is_given():
    assignment = read_assignment(PLAIN + NODE)
    assert read_assignment(write_assignment(assignment)) == assignment
    assert read_assignment(PLAIN).tests_key() == []
    assert assignment.tests_key() != read_assignment(PLAIN + NODE.replace("main", "gold")).tests_key()


@pytest.mark.parametrize(
    ("table", "sources", "name"),
    [
        (NODE, {"main.js": "x", "check.py": "x"}, "node"),
        (NODE, {"docs/jquery.js": "x" * 999, "gold.py": "x"}, "python"),
        (NODE.replace("*.js", "*.py"), {"a.py": "x", "b.py": "y"}, "node"),
        (NODE.replace("s.node", "s.Python"), {"main.js": "x", "gold.py": "x" * 999}, "python"),
    ],
)
def test_a_table_adds_a_language_or_replaces_ours(table, sources, name):
    assert find_program(sources, languages_with(read_assignment(PLAIN + table).languages))[0].name == name
