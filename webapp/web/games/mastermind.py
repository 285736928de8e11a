"""Mastermind's part of the table."""

from flask import request

from webapp.simulations.mastermind import hints
from webapp.simulations.mastermind.rules import COLOURS, GUESSES, Game, Settings, digits
from webapp.web.frame.admission import admit
from webapp.web.games.pages import Table

_CODES_PER_SECOND = 100_000  # for the cost of a hint or a review


def _wants_a_hint() -> bool:
    return request.form.get("move") == "hint"


def _move_sent() -> str | None:
    return None if _wants_a_hint() else "".join(filter(str.isprintable, request.form.get("guess", "")[:20]))


def _view(game: Game) -> dict[str, object]:
    if game.outcome or _wants_a_hint():
        admit(game.settings.colours**game.settings.pegs / _CODES_PER_SECOND)
    hint = hints.hint(game.settings, tuple(game.turns)) if _wants_a_hint() and not game.outcome else None
    return {
        "colours": COLOURS,
        "guesses": GUESSES,
        "hint": hint,
        "hinted": digits(hint.guess) if hint else "",
        "review": hints.review(game.settings, game.turns) if game.outcome else [],
    }


TABLE = Table("mastermind", "Mastermind", "/mastermind", Settings, Game, _move_sent, _view)
