"""Gold Fetchers as a student would write it, with counters and flags, and with any mistakes asked for.

It shares no code with the checker, and prints both outputs itself.
"""

from itertools import count

CODES = (
    "no-rest rest-short rest-long full-load one-coin incomplete-team no-same-day trip-doubled trip-long "
    "days-from-one stops-early"
).split()
FORMATS = ("report", "transcript")


def outputs(config, *mistakes, pick=lambda free, trips: free):
    """The report and the transcript, by name. `pick` orders the free dwarves."""
    names, size = config.dwarves, config.team_size
    solo = size == 1 and config.rest_days == 0
    rest = config.rest_days + 1 if config.rest_days else 0
    rest = 0 if "no-rest" in mistakes else max(0, rest - ("rest-short" in mistakes) + ("rest-long" in mistakes))
    coins = [pot.coins for pot in config.pots]
    teams, walk = [[] for _ in coins], [0] * len(coins)
    pause, trips, vault = [0] * len(names), [0] * len(names), 0
    rows, days = [], []
    for day in count(int("days-from-one" in mistakes)):
        said = [f"Simulating day {day}", "One more day of work!", "Checking if any dwarf is back..."]
        back, sent = [False] * len(coins), [[] for _ in coins]
        pause = [max(0, left - 1) for left in pause]
        for pot, team in enumerate(teams):
            walk[pot] -= 1
            if team and walk[pot] == 0:
                load = len(team) if "full-load" in mistakes else min(len(team), coins[pot])
                load = 1 if "one-coin" in mistakes else load
                coins[pot], vault, back[pot], teams[pot] = coins[pot] - load, vault + load, True, []
                for dwarf in team:
                    pause[dwarf] = rest
                who = names[team[0]] if solo else "Team: " + "".join(f"{names[dwarf]}, " for dwarf in team)
                said += [f"{'Dwarf' if solo else 'Team'} returned from its mission to gold pot: {pot}"]
                said += [f"Dwarf {who} has returned!"] * solo + [f"{who} collected {load} gold coin(s) today."]
        said.append("Doing job assignments for the day...")
        for pot in range(len(coins)):
            if coins[pot] <= 0 or teams[pot] or (back[pot] and "no-same-day" in mistakes):
                continue
            free = [dwarf for dwarf in range(len(names)) if not pause[dwarf] and not any(dwarf in t for t in teams)]
            if len(free) < (1 if "incomplete-team" in mistakes else size):
                said.append(f"No dwarfs available! No {'one' if solo else 'team'} was assigned to pot: {pot}")
                continue
            teams[pot] = sent[pot] = pick(free, trips)[:size]
            walk[pot] = config.pots[pot].days * (2 if "trip-doubled" in mistakes else 1) + ("trip-long" in mistakes)
            for dwarf in teams[pot]:
                trips[dwarf] += 1
                said.append(f"Assigning {names[dwarf]}")
            said.append(f"Assigned a {'dwarf' if solo else 'team'} to pot: {pot}")
        days.append("\n".join([*said, f"Glad to report our vaults contain {vault} gold coins so far.", "", ""]))
        cells = [names[team[place]] if place < len(team) else "" for team in sent for place in range(size)]
        rows.append(",".join([str(day), *(str(flag).lower() for flag in back), *cells, str(vault)]) + "\n")
        if not any(teams) and all(left <= 0 for left in coins):
            break
    kept = max(1, len(rows) - ("stops-early" in mistakes))
    return {"report": "".join(rows[:kept]), "transcript": "".join(days[:kept]) + "Simulation was completed!\n"}


def fewest_trips_first(free, trips):
    """The extra credit."""
    return sorted(free, key=trips.__getitem__)
