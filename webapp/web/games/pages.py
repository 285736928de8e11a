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
from webapp.formats.validation import no_line, validate
from webapp.simulations.playing import Game
from webapp.storage.store import Run
from webapp.storage.upgrades import Export, Part
from webapp.web.frame.moves import Json, MoveLoop
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.replies import download_csv, format_asked
from webapp.web.frame.simulation import Simulation
from webapp.web.frame.visitor import owner, store

Played = TypeVar("Played", bound=Game)

_LONGEST_MOVE = 1_000
_PROGRESS = {None: "Under way", "won": "Won", "lost": "Lost", "even": "Broke even"}


@dataclass(frozen=True)
class Table(MoveLoop[Played]):
    key: str
    title: str
    path: str
    settings: type[BaseModel]
    new_game: Callable[[Any, int], Played]
    read_move: Callable[[], object | None]
    game_view: Callable[[Played], Json]  # what its templates need beside the game

    def simulation(self) -> Simulation:
        blueprint = Blueprint(self.key, __name__)
        blueprint.get(self.path)(self.home)
        blueprint.post(self.path, endpoint="start")(self.new)
        views = self.check_import, self.show, self.move, self.report
        return Simulation(self.key, self.title, blueprint, f"{self.key}.home", *views, exported_parts=_exported_parts)

    def start(self, config: Json, seed: int) -> Played:
        return self.new_game(self.settings.model_validate(config), seed)

    def apply(self, state: Played, move: Any) -> Played:
        state.play(move)
        return state

    def is_over(self, state: Played) -> bool:
        return state.outcome is not None

    def progress(self, state: Played) -> str:
        return _PROGRESS[state.outcome]

    def move_sent(self, state: Played) -> object | None:
        return self.read_move()

    def view(self, run: Run, state: Played, refusal: Refusal | None) -> Json:
        can_move, is_finished = not state.outcome and not run.is_read_only, run.progress != _PROGRESS[None]
        return {"table": self, "game": state, "can_move": can_move, "is_finished": is_finished} | self.game_view(state)

    def checked_config(self, config: Json) -> Json:
        return validate(self.settings, config, no_line).model_dump()

    def checked_move(self, state: Played, move: Any) -> object:
        if len(json.dumps(move)) > _LONGEST_MOVE:
            raise ValueError(move)
        return move

    def check_import(self, run: Export) -> tuple[Export, str]:
        """A game from elsewhere doesn't count in the record."""
        checked, progress = super().check_import(run)
        if progress == _PROGRESS[None]:
            raise Refusal.because("This game is not over, and only finished games can be imported.")
        return checked, "A finished game’s copy"

    def home(self, refusal: Refusal | None = None) -> str:
        chosen = self.settings().model_dump() | self._settings_sent()
        return render_template(f"{self.key}/home.html", table=self, chosen=chosen, refusal=refusal)

    def new(self) -> ResponseReturnValue:
        try:
            settings = self.checked_config(self._settings_sent())
            return go_to_run(new_run(self.key, self.title, settings, {"moves": []}, _PROGRESS[None]))
        except Refusal as refusal:
            return self.home(refusal), 422

    def _settings_sent(self) -> dict[str, str]:
        return {name: request.form[name] for name in self.settings.model_fields if name in request.form}

    def report(self, run: Run) -> ResponseReturnValue:
        format_asked("csv")
        _refuse_if_unfinished(run)
        return download_csv(self.replay(run).history(), run.title)

    def record(self) -> Counter[str]:
        """This visitor's games, by how they stand."""
        return store().progress_counts(owner(), self.key)


def _refuse_if_unfinished(run: Run) -> None:
    if run.progress == _PROGRESS[None]:
        abort(409, "A game can be downloaded or copied only once it is over, as that gives its secret away.")


def _exported_parts(run: Run, parts: list[Part]) -> list[Part]:
    _refuse_if_unfinished(run)
    return parts
