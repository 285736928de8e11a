from functools import reduce

from webapp.simulations.hatchery.game import Game


def play(config, plans):
    return reduce(Game.after, plans, Game(config))
