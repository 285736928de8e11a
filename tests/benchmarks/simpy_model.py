"""Gold Fetchers as a SimPy user would write it: the baseline for the engine's speed."""

from heapq import heappop, heappush

import simpy


def idiomatic(config):
    """A manager, a process for each mission, and the ready dwarves in SimPy's PriorityStore."""
    env = simpy.Environment()
    hall = simpy.PriorityStore(env)
    hall.items = list(range(len(config.dwarves)))
    coins = [pot.coins for pot in config.pots]
    waiting = {pot for pot, held in enumerate(coins) if held}
    missions = []

    def mission(pot, team, left):
        load = min(len(team), coins[pot])
        coins[pot] -= load
        missions.append((pot, team, left, left + config.pots[pot].days, load))
        yield env.timeout(config.pots[pot].days - 0.5)  # back in the morning, before the manager's noon
        if coins[pot]:
            waiting.add(pot)
        yield env.timeout(config.turnaround)
        for dwarf in team:
            yield hall.put(dwarf)

    def manager():
        while any(coins):
            for pot in sorted(waiting):
                if len(hall.items) < config.team_size:
                    break
                team = []
                for _ in range(config.team_size):
                    team.append((yield hall.get()))
                waiting.remove(pot)
                env.process(mission(pot, tuple(team), int(env.now)))
            yield env.timeout(1)

    env.process(manager())
    env.run()
    return missions


def lean(config):
    """The same, tuned by hand: the dwarves are in a plain heap, so that taking one is no SimPy event."""
    env = simpy.Environment()
    hall = list(range(len(config.dwarves)))
    coins = [pot.coins for pot in config.pots]
    days = [pot.days for pot in config.pots]
    size, turnaround = config.team_size, config.turnaround
    waiting = {pot for pot, held in enumerate(coins) if held}
    missions = []

    def mission(pot, team):
        yield env.timeout(days[pot] - 0.5)
        if coins[pot]:
            waiting.add(pot)
        yield env.timeout(turnaround)
        for dwarf in team:
            heappush(hall, dwarf)

    def manager():
        while any(coins):
            for pot in sorted(waiting)[: len(hall) // size]:
                team, load, day = tuple([heappop(hall) for _ in range(size)]), min(size, coins[pot]), int(env.now)
                coins[pot] -= load
                waiting.remove(pot)
                missions.append((pot, team, day, day + days[pot], load))
                env.process(mission(pot, team))
            yield env.timeout(1)

    env.process(manager())
    env.run()
    return missions
