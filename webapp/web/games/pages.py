"""The pages that the three games share: start one, play it, and download its history once it is over."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from webapp.formats.problems import Refusal
from webapp.formats.validation import validate
from webapp.simulations.playing import Game
from webapp.storage.store import Run
from webapp.storage.upgrades import Export, Part
from webapp.web.frame.moves import Json, MoveLoop
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.replies import download_csv, requested_format
from webapp.web.frame.simulation import Simulation
from webapp.web.frame.visitor import owner, store

Played = TypeVar("Played", bound=Game)

_MAX_MOVE_LENGTH = 1_000
_PROGRESS = {None: "Under way", "won": "Won", "lost": "Lost", "even": "Broke even"}


@dataclass(frozen=True)
class GamePages(MoveLoop[Played]):
    """The pages of one of the three games. The fields hold everything that differs between the games."""

    key: str
    title: str
    path: str
    settings: type[BaseModel]
    new_game: Callable[[Any, int], Played]
    read_move: Callable[[], object | None]
    game_view: Callable[[Played], Json]  # returns the game's own template variables

    def simulation(self) -> Simulation:
        """Build this game's routes, and the `Simulation` that registers it with the app."""
        blueprint = Blueprint(self.key, __name__)
        blueprint.get(self.path)(self.home)
        blueprint.post(self.path, endpoint="start")(self.start_game)
        views = self.check_import, self.show, self.move, self.report
        return Simulation(self.key, self.title, blueprint, f"{self.key}.home", *views, exported_parts=_exported_parts)

    def start(self, config: Json, seed: int) -> Played:
        """Create the game with these stored settings and this seed, before any move."""
        return self.new_game(self.settings.model_validate(config), seed)

    def apply(self, state: Played, move: Any) -> Played:
        """Play a move on the game, in place, and return the game. Raise a Refusal if the move is not allowed."""
        state.play(move)
        return state

    def is_over(self, state: Played) -> bool:
        return state.outcome is not None

    def progress(self, state: Played) -> str:
        """Return the game's label in the list of runs, such as "Under way" or "Won"."""
        return _PROGRESS[state.outcome]

    def posted_move(self, state: Played) -> object | None:
        """Read the move from the request. Return None for a button that makes no move, such as Hint."""
        return self.read_move()

    def view(self, run: Run, state: Played, refusal: Refusal | None) -> Json:
        """Return the template variables of a game's page."""
        can_move, is_finished = not state.outcome and not run.is_read_only, run.progress != _PROGRESS[None]
        return {"table": self, "game": state, "can_move": can_move, "is_finished": is_finished} | self.game_view(state)

    def validate_config(self, config: Json) -> Json:
        """Validate a game's settings, and return them as they are stored."""
        return validate(self.settings, config).model_dump()

    def validate_move(self, state: Played, move: Any) -> object:
        """Return an imported move unchanged. Raise a ValueError if it is too long to store."""
        if len(json.dumps(move)) > _MAX_MOVE_LENGTH:
            raise ValueError(move)
        return move

    def check_import(self, run: Export) -> tuple[Export, str]:
        """Validate an imported game, which must be finished. Label it as a copy, so it counts as no win or loss."""
        checked, progress = super().check_import(run)
        if progress == _PROGRESS[None]:
            raise Refusal.because("This game is not over, and only finished games can be imported.")
        return checked, "A finished game’s copy"

    def home(self, refusal: Refusal | None = None) -> str:
        """Render the page on which the player chooses the settings of a new game."""
        chosen = self.settings().model_dump() | self._read_settings()
        return render_template(f"{self.key}/home.html", table=self, chosen=chosen, refusal=refusal)

    def start_game(self) -> ResponseReturnValue:
        """Start a game with the submitted settings, or show the form again with the problems."""
        try:
            settings = self.validate_config(self._read_settings())
            return go_to_run(new_run(self.key, self.title, settings, {"moves": []}, _PROGRESS[None]))
        except Refusal as refusal:
            return self.home(refusal), 422

    def _read_settings(self) -> dict[str, str]:
        """Return the game's settings that are in the submitted form, as text."""
        return {name: request.form[name] for name in self.settings.model_fields if name in request.form}

    def report(self, run: Run) -> ResponseReturnValue:
        """Send the history of a finished game as a CSV download."""
        requested_format("csv")
        _refuse_if_unfinished(run)
        return download_csv(self.replay(run).history(), run.title)

    def record(self) -> Counter[str]:
        """Count this visitor's games of this kind by their label, such as "Won" or "Lost"."""
        return store().progress_counts(owner(), self.key)


def _refuse_if_unfinished(run: Run) -> None:
    """Abort with status 409 if the game is not over, because its data would reveal the secret."""
    if run.progress == _PROGRESS[None]:
        abort(409, "A game can be downloaded or copied only after it is over, because the file reveals its secret.")


def _exported_parts(run: Run, parts: list[Part]) -> list[Part]:
    """Return a run's parts unchanged for export, but abort if the game is not over."""
    _refuse_if_unfinished(run)
    return parts
