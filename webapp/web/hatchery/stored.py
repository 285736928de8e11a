"""A hatchery in the store: its config, and the plan of each quarter played."""

import json
from threading import Condition

from cachetools import LRUCache, cached
from flask import url_for
from werkzeug import Response

from webapp.countdown import countdown
from webapp.runs.store import Run
from webapp.simulations.hatchery.adviser import BestPlay, best_play
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.game import Game, play
from webapp.simulations.hatchery.plan import Plan
from webapp.web.moves import moves_of
from webapp.web.replies import go_to
from webapp.web.visitor import owner, store

KEY = "hatchery"
BEST_PLAY_SECONDS = 8


def start_run(config: Config, title: str = "") -> Response:
    stored = json.dumps({"hatchery": config.model_dump()}, separators=(",", ":"))
    title = title or config.title or "Fish hatchery"
    run = store().create(owner(), KEY, title, stored, {"moves": []}, progress_of(Game(config)))
    return go_to(url_for("runs.show", run_id=run.id))


def progress_of(game: Game) -> str:
    return game.status().removesuffix(".")


def config_of(run: Run) -> Config:
    return Config.model_validate(json.loads(run.config)["hatchery"])


def game_of(run: Run) -> Game:
    return play(config_of(run), map(Plan.model_validate, moves_of(run)))


@cached(LRUCache(32), key=lambda run: run.config, condition=Condition())
def best_play_of(run: Run) -> BestPlay:
    return best_play(config_of(run), countdown(BEST_PLAY_SECONDS))
