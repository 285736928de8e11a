import re

import pytest

from tests.simulations.gold.companies import company
from webapp.exercises.gold.suite import describe_config
from webapp.simulations.gold.course_format import write_course_format


@pytest.mark.parametrize("config", [company(), company(1, ["Ori"], [(2, 1)]), company(2, ["Ori", "#1", "7"], [])])
def test_each_line_that_is_named_holds_the_number_that_is_explained(config):
    lines, words = write_course_format(config).splitlines(), describe_config(config)
    named = {
        what: (int(line), number) for line, what, number in re.findall(r"Line (\d+) is the (.*?) \((\d+)\)", words)
    }
    assert list(named) == ["team size", "number of dwarves", "number of pots"]
    assert all(lines[line - 1] == number for line, number in named.values())
    assert re.findall("“(.*)” means", words) == lines[named["number of pots"][0] :][:1]
