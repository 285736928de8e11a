"""A correct program."""

import sys
from pathlib import Path

lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
size, count = int(lines[0]), int(lines[1])
names = lines[2 : 2 + count]
coins = [int(line.split()[0]) for line in lines[3 + count :]]
days = [int(line.split()[1]) for line in lines[3 + count :]]

ready_on = [0] * count
back_on = [None] * len(coins)
day = vault = 0
rows = []
while sum(coins) > 0:
    row = [str(day)]
    for pot in range(len(coins)):
        row.append("true" if back_on[pot] == day else "false")
        if back_on[pot] == day:
            load = min(size, coins[pot])
            coins[pot] -= load
            vault += load
            back_on[pot] = None
    for pot in range(len(coins)):
        team = [dwarf for dwarf in range(count) if ready_on[dwarf] <= day][:size]
        if coins[pot] > 0 and back_on[pot] is None and len(team) == size:
            back_on[pot] = day + days[pot]
            for dwarf in team:
                ready_on[dwarf] = back_on[pot] + 2
                row.append(names[dwarf])
        else:
            row += [""] * size
    rows.append(",".join([*row, str(vault)]) + "\n")
    day += 1
Path(sys.argv[2]).write_text("".join(rows), encoding="utf-8")
