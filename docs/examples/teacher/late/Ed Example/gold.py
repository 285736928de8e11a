"""A program with a bug: its report counts the days from 1, not from 0."""

import sys
from pathlib import Path

config = iter(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())
size = int(next(config))
dwarves = [[next(config), 0] for _ in range(int(next(config)))]  # name, first free day
pots = [[*map(int, next(config).split()), 0] for _ in range(int(next(config)))]  # coins, days, day of return

report = ""
day, vault = 1, 0
while any(pot[0] for pot in pots):
    report += str(day)
    for pot in pots:
        load = min(size, pot[0]) if pot[2] == day else 0
        pot[0] -= load
        vault += load
        report += ",true" if load else ",false"
    for pot in pots:
        free = [dwarf for dwarf in dwarves if dwarf[1] <= day]
        if pot[0] and pot[2] <= day and len(free) >= size:
            pot[2] = day + pot[1]
            for dwarf in free[:size]:
                dwarf[1] = pot[2] + 2
                report += "," + dwarf[0]
        else:
            report += "," * size
    report += f",{vault}\n"
    day += 1
Path(sys.argv[2]).write_text(report, encoding="utf-8")
