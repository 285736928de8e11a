"""Go Fish's part of the table. Its templates show only what the player can see."""

from flask import request

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.go_fish import cards, story
from webapp.simulations.go_fish.rules import Game, Settings
from webapp.web.games.pages import Table

MOST_REPLAYED = 30


def _move_sent() -> list[int]:
    with as_refusal():
        asked = values.whole_number(request.form.get("opponent"), "a player to ask", 1, 3)
        return [asked, values.whole_number(request.form.get("rank"), "a rank", 0, len(cards.FACES) - 1)]


def _view(game: Game) -> dict[str, object]:
    """`recent` are the events since the player's last question, which the page shows one by one."""
    start = len(game.sights) - 1 if game.outcome else max(game.latest_move, len(game.sights) - MOST_REPLAYED)
    recent = game.sights[start:]
    held_in: dict[cards.Card, list[int]] = {}
    for scene, sight in enumerate(recent):
        for card in sight.hand:
            held_in.setdefault(card, []).append(scene)
    last_asked = getattr(game.sights[game.latest_move].event, "asked", 1)
    seats = range(1, game.settings.opponents + 1)
    askable = [seat for seat in seats if recent[-1].hand_sizes[seat]] or list(seats)
    return {
        "recent": recent,
        "earlier": game.sights[:start],
        "held_in": held_in,
        "askable": askable,
        "opponent": last_asked if last_asked in askable else askable[0],
        "cards": cards,
        "story": story,
    }


TABLE = Table("go_fish", "Go Fish", "/go-fish", Settings, Game, _move_sent, _view)
