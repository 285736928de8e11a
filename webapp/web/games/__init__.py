"""Mastermind, Go Fish and Over/Under 7 in the browser."""

from flask import Blueprint, render_template

from webapp.web.games import go_fish, mastermind, over_under

SIMULATIONS = tuple(game.PAGES.simulation() for game in (mastermind, go_fish, over_under))

blueprint = Blueprint("games", __name__)


@blueprint.get("/games")
def home() -> str:
    """Show the page that lists the three games."""
    return render_template("games.html")
