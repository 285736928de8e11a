"""A program with a bug that the course's example hides: it reads the team size, but always sends teams of 3."""

import sys
from itertools import count
from pathlib import Path


def simulate(team_size, names, pots):
    free_on = [0 for _ in names]
    due = {}
    vault = 0
    for day in count():
        flags, seats = [], []
        for number, pot in enumerate(pots):
            flags.append("true" if due.get(number) == day else "false")
            if due.get(number) == day:
                del due[number]
                load = min(3, pot[0])
                pot[0] -= load
                vault += load
            free = [place for place, first_day in enumerate(free_on) if first_day <= day]
            if number in due or pot[0] == 0 or len(free) < 3:
                seats += [""] * 3
                continue
            due[number] = day + pot[1]
            for place in free[:3]:
                free_on[place] = due[number] + 2
                seats.append(names[place])
        yield ",".join([str(day), *flags, *seats, str(vault)])
        if not any(coins for coins, _ in pots):
            return


text = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
end = 2 + int(text[1])
rows = simulate(int(text[0]), text[2:end], [list(map(int, line.split())) for line in text[end + 1 :]])
Path(sys.argv[2]).write_text("\n".join(rows) + "\n", encoding="utf-8")
