"""Testing a whole program under all four further rules."""

import json

import pytest

from tests.classes import RIGHT, solution_with, written
from tests.exercises.gold.test_further_rules import LACKS, RULES

FLAGS = [f"--{rule.replace('_', '-')}={setting}" for rule, setting in RULES.items()]


@pytest.mark.parametrize(
    "lacks", [(), *zip(RULES), ("carry", "day_off_every"), ("extra_rest_every", "dragon_every")], ids=" ".join
)
@pytest.mark.sample(lacks=[(), ("extra_rest_every", "dragon_every")])
def test_a_program_passes_only_with_every_rule_and_is_told_which_it_lacks(goldfetchers, tmp_path, lacks):
    written(tmp_path / "mine", solution_with({rule: setting for rule, setting in RULES.items() if rule not in lacks}))
    done = goldfetchers("test", "mine", "--json", *FLAGS)
    assert (done.returncode, json.loads(done.stdout)["diagnosis"]) == (bool(lacks), [LACKS[rule] for rule in lacks])


def test_a_solution_of_the_courses_assignment_lacks_all_four(goldfetchers, tmp_path):
    written(tmp_path / "mine", RIGHT)
    found = json.loads(goldfetchers("test", "mine", "--json", *FLAGS).stdout)
    assert (found["verdict"], found["diagnosis"], found["pair"]) == ("fail", list(LACKS.values()), True)
