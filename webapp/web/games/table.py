"""The pages of a game: start it, show it, make a move, and download its history once it is over."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from webapp.formats.problems import Refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.validation import no_line, validate
from webapp.runs.store import Run
from webapp.simulations.playing import Game, csv_lines
from webapp.web.moves import Stale, after_move, moves_of, refuse_if_stale, stage_reply, store_moves
from webapp.web.replies import download, format_asked, go_to
from webapp.web.simulation import Simulation
from webapp.web.visitor import own_run, owner, store

Played = TypeVar("Played", bound=Game)

_PROGRESS = {None: "Under way", "won": "Won", "lost": "Lost", "even": "Broke even"}


@dataclass(frozen=True)
class Table(Generic[Played]):
    key: str
    title: str
    path: str
    settings: type[BaseModel]
    new_game: Callable[[Any, int], Played]
    move_sent: Callable[[], object | None]  # as it is stored; None for a button that only looks, such as Hint
    view: Callable[[Played], dict[str, object]]  # what its templates need beside the game

    def simulation(self) -> Simulation:
        blueprint = Blueprint(self.key, __name__)
        blueprint.get(self.path)(self.home)
        blueprint.post(self.path)(self.start)
        return Simulation(self.key, self.title, blueprint, f"{self.key}.home", self.show, self.move, self.report)

    def home(self, refusal: Refusal | None = None) -> str:
        chosen = self.settings().model_dump() | self._settings_sent()
        return render_template(f"{self.key}/home.html", table=self, chosen=chosen, refusal=refusal)

    def start(self) -> ResponseReturnValue:
        try:
            settings = validate(self.settings, self._settings_sent(), no_line)
        except Refusal as refusal:
            return self.home(refusal), 422
        run = store().create(owner(), self.key, self.title, settings.model_dump_json(), {"moves": []}, _PROGRESS[None])
        return go_to(url_for("runs.show", run_id=run.id))

    def _settings_sent(self) -> dict[str, str]:
        return {name: request.form[name] for name in self.settings.model_fields if name in request.form}

    def game_of(self, run: Run) -> Played:
        game = self.new_game(self.settings.model_validate(json.loads(run.config)), run.seed)
        for move in moves_of(run):
            game.play(move)
        return game

    def show(self, run: Run, refusal: Refusal | None = None) -> ResponseReturnValue:
        game = self.game_of(run)
        return stage_reply(run, table=self, game=game, refusal=refusal, **self.view(game))

    def move(self, run: Run) -> ResponseReturnValue:
        game = self.game_of(run)
        try:
            refuse_if_stale(run)
            if game.outcome:
                raise Refusal.because("This game is over. Start a new one to play on.")
            if (move := self.move_sent()) is None:
                return self.show(run)
            game.play(move)
            return after_move(store_moves(run, [*moves_of(run), move], _PROGRESS[game.outcome]), self.show)
        except Refusal as refusal:
            return self.show(own_run(run.id) if isinstance(refusal, Stale) else run, refusal)

    def report(self, run: Run) -> ResponseReturnValue:
        format_asked("csv")
        game = self.game_of(run)
        if not game.outcome:
            abort(409, "A game’s history can be downloaded once it is over.")
        return download(utf8_chunks(csv_lines(game)), run.title, ".csv", "text/csv")

    def record(self) -> Counter[str]:
        """This visitor's games, by how they stand."""
        return store().progress_counts(owner(), self.key)
