"""A hatchery in the store: its config, and the plan of each quarter played."""

import json
from threading import Condition

from cachetools import LRUCache, cached
from werkzeug import Response

from webapp.countdown import countdown
from webapp.runs.store import Run
from webapp.runs.travelling import Portable
from webapp.simulations.hatchery.adviser import BestPlay, best_play
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.game import Game, play
from webapp.simulations.hatchery.plan import Plan, make_plan
from webapp.web.limits import heavy_work
from webapp.web.moves import moves_of
from webapp.web.starting import go_to_run, new_run
from webapp.web.visitor import store

KEY = "hatchery"
USUAL_TITLE = "Fish hatchery"
BEST_PLAY_SECONDS = 8


def start_run(config: Config, title: str = "") -> Response:
    title = title or config.title or USUAL_TITLE
    return go_to_run(new_run(KEY, title, {"hatchery": config.model_dump()}, {"moves": []}, progress_of(Game(config))))


def vet(run: Portable) -> tuple[Portable, str]:
    config = make_config(run.config["hatchery"])
    game = play(config, (make_plan(config, move) for move in run.state["moves"]))
    state = {"moves": [quarter.plan.model_dump() for quarter in game.quarters]}
    return run._replace(config={"hatchery": config.model_dump()}, state=state, parts={}), progress_of(game)


def go_to_quarter(run: Run, played: int) -> None:
    game, kept = game_of(run), slice(max(0, played))
    store().move(run, run.revision, {"moves": moves_of(run)[kept]}, progress_of(Game(game.config, game.quarters[kept])))


def mind_the_size(config: Config) -> None:
    """Before asking the solver. A hatchery like the default one takes it a few hundredths of a second."""
    if len(config.species) * len(config.supplies) * len(config.suppliers) * config.staff.most > 200:
        heavy_work()


def progress_of(game: Game) -> str:
    return game.status().removesuffix(".")


def config_of(run: Run) -> Config:
    return Config.model_validate(json.loads(run.config)["hatchery"])


def game_of(run: Run) -> Game:
    return play(config_of(run), map(Plan.model_validate, moves_of(run)))


@cached(LRUCache(32), key=lambda run: run.config, condition=Condition())
def best_play_of(run: Run) -> BestPlay:
    mind_the_size(config := config_of(run))
    if config.quarters > 8:
        heavy_work()
    return best_play(config, countdown(BEST_PLAY_SECONDS))
