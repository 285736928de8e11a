"""A program with a bug: a team always brings a full load, even from a pot that has fewer coins."""

import csv
import sys
from pathlib import Path

team_size, dwarf_count, *rest = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
team_size, dwarf_count = int(team_size), int(dwarf_count)
roster = rest[:dwarf_count]
pots = [[int(word) for word in line.split()] for line in rest[dwarf_count + 1 :]]

missions = []  # each is (pot's number, day of return, team)
table = []
vault = 0
while any(coins > 0 for coins, _ in pots):
    today = len(table)
    arrived = [number for number, back, _ in missions if back == today]
    for number in arrived:
        pots[number][0] -= team_size
        vault += team_size
    cells = [today] + ["true" if number in arrived else "false" for number in range(len(pots))]
    for number, (coins, days) in enumerate(pots):
        missions = [mission for mission in missions if mission[1] + 1 >= today]
        tired = {dwarf for _, _, team in missions for dwarf in team}
        team = [dwarf for dwarf in range(dwarf_count) if dwarf not in tired][:team_size]
        is_taken = any(pot == number and back > today for pot, back, _ in missions)
        if coins > 0 and not is_taken and len(team) == team_size:
            missions.append((number, today + days, team))
            cells += [roster[dwarf] for dwarf in team]
        else:
            cells += [""] * team_size
    table.append([*cells, vault])

with Path(sys.argv[2]).open("w", encoding="utf-8", newline="") as file:
    csv.writer(file, lineterminator="\n").writerows(table)
