"""A student's Gold Fetchers program, with one bug. Run it as: python3 gold.py seven_dwarves.txt out.csv"""

import sys
from pathlib import Path


class Dwarf:
    def __init__(self, name):
        self.name = name
        self.is_away = False
        self.ready_on = 0  # the first day on which this dwarf may leave


class Pot:
    def __init__(self, coins, days):
        self.coins = coins
        self.days = days
        self.team = []
        self.left_on = None


def read_config(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    dwarf_count = int(lines[1])
    dwarves = [Dwarf(name) for name in lines[2 : 2 + dwarf_count]]
    pots = [Pot(*map(int, line.split())) for line in lines[3 + dwarf_count :]]
    return int(lines[0]), dwarves, pots


def bring_team_back(pot, today):
    """Return the coins that the pot's team hands in today."""
    if not pot.team or today < pot.left_on + pot.days:
        return 0
    load = min(len(pot.team), pot.coins)
    pot.coins -= load
    for dwarf in pot.team:
        dwarf.is_away = False
        dwarf.ready_on = today + 1
    pot.team = []
    return load


def send_team(pot, dwarves, team_size, today):
    """Return the names of the dwarves who leave for the pot today."""
    ready = [dwarf for dwarf in dwarves if not dwarf.is_away and dwarf.ready_on <= today]
    if pot.team or pot.coins == 0 or len(ready) < team_size:
        return [""] * team_size
    pot.team = ready[:team_size]
    pot.left_on = today
    for dwarf in pot.team:
        dwarf.is_away = True
    return [dwarf.name for dwarf in pot.team]


def main():
    team_size, dwarves, pots = read_config(sys.argv[1])
    today = vault = 0
    with Path(sys.argv[2]).open("w", encoding="utf-8") as report:
        while any(pot.coins > 0 for pot in pots):
            row = [str(today)]
            for pot in pots:
                load = bring_team_back(pot, today)
                vault += load
                row.append("true" if load else "false")
            for pot in pots:
                row += send_team(pot, dwarves, team_size, today)
            print(*row, vault, sep=",", file=report)
            today += 1


main()
