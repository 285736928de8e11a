"""How long the hatchery's adviser takes, and whether it is right: python -m tests.benchmarks.adviser"""

from collections import Counter

from tests.benchmarks.measuring import heading, show, side_by_side
from tests.simulations.hatchery import brute_force
from webapp.countdown import countdown
from webapp.simulations.chance import Chance
from webapp.simulations.hatchery.adviser import advise
from webapp.simulations.hatchery.config import make_config
from webapp.simulations.hatchery.game import Game

SEEDS = 1_000


def largest(chance):
    """As many species, supplies, suppliers and technicians as a config may have."""
    supplies = list("ABCDEF")
    stores = [{"name": name, "main": 3000, "auxiliary": 999, "loss_percent": 15, "storage": 0.3} for name in supplies]

    def each_supply(high):
        return {name: chance.between(1, high) / 100 for name in supplies}

    def species(name):
        figures = {"days": chance.between(5, 40) / 10, "demand": chance.between(20, 200)}
        return {"name": name, "needs": each_supply(1500), "price": chance.between(200, 600), **figures}

    suppliers = [{"name": name, "prices": each_supply(200)} for name in "WXYZ"]
    listed = [species(str(number)) for number in range(12)]
    return make_config({"staff": {"most": 20}, "supplies": stores, "suppliers": suppliers, "species": listed})


def against_brute_force(kind):
    tally = Counter()
    for seed in range(SEEDS):
        config = brute_force.seeded(kind, seed)
        quarter, proven = advise(Game(config), (), countdown(3))
        is_wrong = bool(quarter.shortfalls) or quarter.profit_after_all_dues != brute_force.best_profit(config)
        tally.update(
            {"wrongly proven": int(proven and is_wrong), "not proven": int(not proven), "worse": int(is_wrong)}
        )
    return tally


if __name__ == "__main__":
    configs = {"defaults": make_config({}), **{seed: largest(Chance(seed)) for seed in range(10)}}
    advice = {}
    rivals = {n: lambda n=n: advice.update({n: advise(Game(configs[n]), (), countdown(3))}) for n in configs}
    seconds = side_by_side(rivals, 3)
    heading("Suggest a plan")
    show("The defaults", seconds.pop("defaults"), at_most=1, unit="s")
    show("Ten configs of the largest size: the slowest", max(seconds.values()), unit="s")
    show("Not proven within 3 s", sum(not each.proven for each in advice.values()))
    heading(f"Against brute force, {SEEDS:,} configs of each kind")
    for kind in brute_force.KINDS:
        for outcome, configs in against_brute_force(kind).items():
            show(f"{kind.__name__}: {outcome}", configs, at_most=0 if outcome == "wrongly proven" else None)
