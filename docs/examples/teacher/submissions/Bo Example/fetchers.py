"""A correct program with the extra credit: the dwarves with the fewest missions go first."""

import sys
from pathlib import Path

with Path(sys.argv[1]).open(encoding="utf-8") as config:
    team_size = int(next(config))
    dwarves = [{"name": next(config).strip(), "missions": 0, "wait": 0} for _ in range(int(next(config)))]
    pots = []
    for _ in range(int(next(config))):
        coins, days = next(config).split()
        pots.append({"coins": int(coins), "days": int(days), "wait": 0})

with Path(sys.argv[2]).open("w", encoding="utf-8") as report:
    day, vault, goal = 0, 0, sum(pot["coins"] for pot in pots)
    while vault < goal:
        returned = [pot["wait"] == 1 for pot in pots]
        for each in dwarves + pots:
            each["wait"] = max(0, each["wait"] - 1)
        sent = []
        for pot, is_back in zip(pots, returned, strict=True):
            if is_back:
                vault += min(team_size, pot["coins"])
                pot["coins"] = max(0, pot["coins"] - team_size)
            rested = sorted((d for d in dwarves if d["wait"] == 0), key=lambda d: d["missions"])
            if pot["wait"] or not pot["coins"] or len(rested) < team_size:
                sent += [""] * team_size
                continue
            pot["wait"] = pot["days"]
            for dwarf in rested[:team_size]:
                dwarf["missions"] += 1
                dwarf["wait"] = pot["days"] + 2
                sent.append(dwarf["name"])
        print(day, *(str(is_back).lower() for is_back in returned), *sent, vault, sep=",", file=report)
        day += 1
