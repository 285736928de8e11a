"""The pages of a game: start it, show it, make a move, and download its history once it is over."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from webapp.formats.problems import Refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.validation import no_line, validate
from webapp.runs.store import Part, Run
from webapp.runs.travelling import Portable
from webapp.simulations.playing import Game, csv_lines
from webapp.web.moves import Stale, after_move, as_viewed, moves_of, refuse_if_stale, stage_reply, store_moves
from webapp.web.replies import download, format_asked
from webapp.web.simulation import Simulation
from webapp.web.starting import go_to_run, new_run
from webapp.web.visitor import own_run, owner, store

Played = TypeVar("Played", bound=Game)

_LONGEST_MOVE = 1_000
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
        views = self.show, self.move, self.report
        return Simulation(
            self.key, self.title, blueprint, f"{self.key}.home", self.vet, *views, exported_parts=self.once_over
        )

    def home(self, refusal: Refusal | None = None) -> str:
        chosen = self.settings().model_dump() | self._settings_sent()
        return render_template(f"{self.key}/home.html", table=self, chosen=chosen, refusal=refusal)

    def start(self) -> ResponseReturnValue:
        try:
            settings = validate(self.settings, self._settings_sent(), no_line)
            return go_to_run(new_run(self.key, self.title, settings.model_dump(), {"moves": []}, _PROGRESS[None]))
        except Refusal as refusal:
            return self.home(refusal), 422

    def _settings_sent(self) -> dict[str, str]:
        return {name: request.form[name] for name in self.settings.model_fields if name in request.form}

    def game_of(self, run: Run) -> Played:
        game = self.new_game(self.settings.model_validate(json.loads(run.config)), run.seed)
        for move in moves_of(run):
            game.play(move)
        return game

    def show(self, run: Run, refusal: Refusal | None = None) -> ResponseReturnValue:
        viewed, replay = as_viewed(run)
        game = self.game_of(viewed)
        can_move = not game.outcome and not run.is_read_only
        parts = {"table": self, "game": game, "can_move": can_move, "refusal": refusal, "replay": replay}
        return stage_reply(run, is_finished=run.progress != _PROGRESS[None], **parts, **self.view(game))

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
        return download(utf8_chunks(csv_lines(self._finished(run))), run.title, ".csv", "text/csv")

    def once_over(self, run: Run, parts: list[Part]) -> list[Part]:
        self._finished(run)
        return parts

    def _finished(self, run: Run) -> Played:
        game = self.game_of(run)
        if not game.outcome:
            abort(409, "A game can be downloaded or copied only once it is over, as that gives its secret away.")
        return game

    def vet(self, run: Portable) -> tuple[Portable, str]:
        """A game from elsewhere doesn't count in the record."""
        settings, moves = validate(self.settings, run.config, no_line), run.state["moves"]
        game = self.new_game(settings, run.seed)
        for move in moves:
            if game.outcome or len(json.dumps(move)) > _LONGEST_MOVE:
                raise ValueError(move)
            game.play(move)
        if not game.outcome:
            raise Refusal.because("This game is not over, and only finished games can be imported.")
        return run._replace(config=settings.model_dump(), state={"moves": moves}, parts={}), "A finished game’s copy"

    def record(self) -> Counter[str]:
        """This visitor's games, by how they stand."""
        return store().progress_counts(owner(), self.key)
