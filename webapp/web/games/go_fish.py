"""The parts of the game pages that are specific to Go Fish. The templates show only what the player can see."""

from flask import request

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.go_fish import cards, story
from webapp.simulations.go_fish.rules import Game, Settings
from webapp.web.games.pages import GamePages

MAX_REPLAYED_EVENTS = 30


def _read_move() -> list[int]:
    """Read from the form whom the player asks and for which rank, as `[seat, rank]`."""
    with as_refusal():
        asked = values.whole_number(request.form.get("opponent"), "a player to ask", 1, 3)
        return [asked, values.whole_number(request.form.get("rank"), "a rank", 0, len(cards.FACES) - 1)]


def _template_variables(game: Game) -> dict[str, object]:
    """Return the variables for Go Fish's templates.

    `recent` holds the snapshots since the player's last question, which the page replays one by one.
    """
    events = len(game.snapshots)
    start = events - 1 if game.outcome else max(game.latest_move, events - MAX_REPLAYED_EVENTS)
    recent = game.snapshots[start:]
    held_in: dict[cards.Card, list[int]] = {}
    for scene, snapshot in enumerate(recent):
        for card in snapshot.hand:
            held_in.setdefault(card, []).append(scene)
    last_asked = getattr(game.snapshots[game.latest_move].event, "asked", 1)
    seats = range(1, game.settings.opponents + 1)
    askable = [seat for seat in seats if recent[-1].hand_sizes[seat]] or list(seats)
    return {
        "recent": recent,
        "earlier": game.snapshots[:start],
        "held_in": held_in,
        "askable": askable,
        "opponent": last_asked if last_asked in askable else askable[0],
        "cards": cards,
        "story": story,
    }


PAGES = GamePages("go_fish", "Go Fish", "/go-fish", Settings, Game, _read_move, _template_variables)
