"""The parts of the game pages that are specific to Mastermind."""

from flask import request

from webapp.simulations.mastermind import hints
from webapp.simulations.mastermind.rules import COLOURS, GUESSES, Game, Settings, digits
from webapp.web.frame.admission import admit
from webapp.web.games.pages import GamePages

_CODES_PER_SECOND = 100_000  # for the cost of a hint or a review


def _wants_a_hint() -> bool:
    """Whether the player pressed the Hint button in this request."""
    return request.form.get("move") == "hint"


def _read_move() -> str | None:
    """Read the guess from the form. Return None if the player asked for a hint."""
    return None if _wants_a_hint() else "".join(filter(str.isprintable, request.form.get("guess", "")[:20]))


def _template_variables(game: Game) -> dict[str, object]:
    """Return the variables for Mastermind's templates, with a hint if one was asked for, and a review at the end."""
    if game.outcome or _wants_a_hint():
        admit(game.settings.colours**game.settings.pegs / _CODES_PER_SECOND)
    hint = hints.best_guess(game.settings, tuple(game.turns)) if _wants_a_hint() and not game.outcome else None
    return {
        "colours": COLOURS,
        "guesses": GUESSES,
        "hint": hint,
        "hinted": digits(hint.guess) if hint else "",
        "review": hints.review(game.settings, game.turns) if game.outcome else [],
    }


PAGES = GamePages("mastermind", "Mastermind", "/mastermind", Settings, Game, _read_move, _template_variables)
