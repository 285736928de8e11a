"""Mastermind, Go Fish and Over/Under 7 in the browser."""

from webapp.web.games import go_fish, mastermind, over_under

SIMULATIONS = tuple(game.TABLE.simulation() for game in (mastermind, go_fish, over_under))
