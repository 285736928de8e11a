# ruff: noqa: PTH123, SIM115
import sys

CARRY = 2
EXTRA_REST_EVERY = 3
DAY_OFF_EVERY = 7
DRAGON_EVERY = 5

config = open(sys.argv[1], encoding="utf-8")
team_size = int(config.readline())
dwarf_count = int(config.readline())
names = []
for _ in range(dwarf_count):
    names.append(config.readline().strip())
pot_count = int(config.readline())
coins = []
distance = []
for _ in range(pot_count):
    parts = config.readline().split()
    coins.append(int(parts[0]))
    distance.append(int(parts[1]))
config.close()

busy = [False] * dwarf_count
rest_left = [0] * dwarf_count
days_left = [0] * pot_count
teams = [[] for _ in range(pot_count)]
vault = 0
day = 0

report = open(sys.argv[2], "w", encoding="utf-8")
while sum(coins) > 0:
    print("Simulating day", day)
    print("One more day of work!")
    came_back = ["false"] * pot_count
    sent = [False] * pot_count

    for d in range(dwarf_count):
        if rest_left[d] > 0:
            rest_left[d] -= 1

    print("Checking if any dwarf is back...")
    for p in range(pot_count):
        if len(teams[p]) > 0:
            days_left[p] -= 1
            if days_left[p] == 0:
                load = min(team_size * CARRY, coins[p])
                coins[p] -= load
                vault += load
                came_back[p] = "true"
                text = "Team: "
                for member in teams[p]:
                    text += names[member] + ", "
                    busy[member] = False
                    rest_left[member] = 2
                    if EXTRA_REST_EVERY > 0:
                        rest_left[member] += distance[p] // EXTRA_REST_EVERY
                teams[p] = []
                print("Team returned from its mission to gold pot:", p)
                print(text, "collected", load, "gold coin(s) today.")

    print("Doing job assignments for the day...")
    day_off = DAY_OFF_EVERY > 0 and (day + 1) % DAY_OFF_EVERY == 0
    if day_off:
        print("Today is a day off. No team leaves.")
    for pot in range(pot_count):
        if not day_off and coins[pot] > 0 and len(teams[pot]) == 0:
            ready = []
            for i in range(dwarf_count):
                if not busy[i] and rest_left[i] == 0:
                    ready.append(i)
            if len(ready) >= team_size:
                teams[pot] = ready[:team_size]
                days_left[pot] = distance[pot]
                sent[pot] = True
                for chosen in teams[pot]:
                    busy[chosen] = True
                    print("Assigning", names[chosen])
                print("Assigned a team to pot:", pot)
            else:
                print("No dwarfs available! No team was assigned to pot:", pot)

    if DRAGON_EVERY > 0 and (day + 1) % DRAGON_EVERY == 0:
        for pot in range(pot_count):
            if coins[pot] > 0 and len(teams[pot]) == 0:
                coins[pot] -= 1
                print("The dragon took a coin from pot:", pot)

    row = [str(day)]
    row.extend(came_back)
    for column in range(pot_count):
        for seat in range(team_size):
            if sent[column]:
                row.append(names[teams[column][seat]])
            else:
                row.append("")
    row.append(str(vault))
    report.write(",".join(row) + "\n")

    print("Glad to report our vaults contain", vault, "gold coins so far.")
    print()
    day += 1

report.close()
print("Simulation was completed!")
