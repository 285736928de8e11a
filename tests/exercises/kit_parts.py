"""Rules with which the kits of the hatchery, Life and Mastermind are tried, and the runners' search for facts."""

import re
import tomllib
from functools import cache

from webapp.exercises import load_runnable

ODD_NAMES = ['a "b" \\u0022 */ \\', "<b>Żółć</b> | *x* 🐟", "[c](d) `e` {{ f }}"]
_ODD_HATCHERY = f"""
cash = 3000
fixed_cost = 250.5
staff = {{ fewest = 0, most = 3, weekly_wage = 120.25, working_weeks = 7.5, specialist_time = "3/7" }}
supplies = [{{ name = 'Ice|*', unit = '<i>', main = 50.5, auxiliary = 30, loss_percent = 12.5, storage = 0.125 }}]
suppliers = [{{ name = '{ODD_NAMES[2]}', prices = {{ 'Ice|*' = [7.5, 9.0125] }} }}]
species = [
  {{ name = '{ODD_NAMES[0]}', needs = {{ 'Ice|*' = 1.5 }}, days = 2.25, demand = [40, 25, 30], price = 160 }},
  {{ name = '{ODD_NAMES[1]}', needs = {{ 'Ice|*' = 2 }}, days = 1, demand = 12, price = [95.5, 110] }},
]
"""
RULES = {
    "hatchery": "",
    "hatchery with odd figures": _ODD_HATCHERY,
    "hatchery with free storage": _ODD_HATCHERY.replace("storage = 0.125", "storage = 0"),
    "life": "",
    "life with a grid": 'rule = "B2/S"\ngrid = "12x16"',
    "mastermind": "",
    "mastermind with more pegs": "pegs = 5\ncolours = 9",
}


@cache
def exercise_of(name):
    return load_runnable(name.split()[0]).with_rules(tomllib.loads(RULES[name]))


@cache
def cases_of(name, seed=1):
    return exercise_of(name).cases(seed)


def missing_fact(output, text):
    """The first fact of a right output that the text lacks, or None."""
    position = 0
    for subject, pattern in output.facts:
        if not (found := re.compile(pattern, re.IGNORECASE | re.MULTILINE).search(text, position)):
            return subject
        position = found.end()
    return None
