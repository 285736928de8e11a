"""The run page: plan a quarter, see what it would do, run it or undo it."""

import json
from hashlib import sha256
from threading import Condition
from typing import Any
from urllib.parse import parse_qsl

from cachetools import LRUCache, cached
from flask import Blueprint, abort, make_response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from webapp.countdown import countdown
from webapp.formats.problems import Problem, Refusal
from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.adviser import BestPlay, advise, best_play, binding_limits
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.figures import MAX_QUARTERS, in_quarter
from webapp.simulations.hatchery.game import Game, bankruptcy_in_words
from webapp.simulations.hatchery.plan import Plan, make_plan
from webapp.storage.store import Run
from webapp.storage.upgrades import Export
from webapp.web.frame.admission import admit
from webapp.web.frame.inheritance import ADVISED
from webapp.web.frame.moves import MOVED_ON, Json, MoveLoop
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.visitor import own_run, store
from webapp.web.hatchery.plan_form import Draft

KEY = "hatchery"
USUAL_TITLE = "Fish hatchery"
ADVICE_SECONDS, BEST_PLAY_SECONDS = 3, 8

blueprint = Blueprint("play", __name__)


class HatcheryLoop(MoveLoop[Game]):
    """A move is a quarter's plan."""

    nothing_to_undo = "No quarter has been run yet."

    def start(self, config: Json, seed: int) -> Game:
        return Game(Config.model_validate(config[KEY]))

    def apply(self, state: Game, move: Any) -> Game:
        return state.after(Plan.model_validate(move))

    def is_over(self, state: Game) -> bool:
        return state.is_over

    def progress(self, state: Game) -> str:
        return state.status().removesuffix(".")

    def checked_config(self, config: Json) -> Json:
        return {KEY: make_config(config[KEY]).model_dump()}

    def checked_move(self, state: Game, move: Any) -> object:
        return make_plan(state.config, move).model_dump()

    def check_import(self, run: Export) -> tuple[Export, str]:
        checked, progress = super().check_import(run)
        if ADVISED in run.state:
            checked.state[ADVISED] = [number for number in range(1, MAX_QUARTERS + 1) if number in run.state[ADVISED]]
        return checked, progress

    def move_sent(self, state: Game) -> object | None:
        return Draft.sent(state.config, request.form).plan().model_dump() if request.form.get("move") == "run" else None

    def view(self, run: Run, state: Game, refusal: Refusal | None) -> Json:
        """The form keeps a plan that was refused. Otherwise it has the quarter that was undone, or the last one."""
        if refusal and request.form.get("supplier"):
            kept = {"refusal": _labelled(refusal), "own_plan": request.form.get("own_plan", "")}
            return _page(run, state, Draft.sent(state.config, request.form)) | kept
        undone = run.state.get("undone")
        plan = Plan.model_validate(undone) if undone else state.quarters[-1].plan if state.quarters else None
        return _page(run, state, Draft.of(state.config, plan))

    def view_without_move(self, run: Run, state: Game) -> Json:
        draft, more = Draft.sent(state.config, request.form), Json()
        own_plan = request.form.get("own_plan", "")  # the one that a suggestion took the place of
        match request.form.get("move", "").split():
            case ["suggest"]:
                if not state.config.adviser:
                    raise Refusal.because("This hatchery’s config turns the adviser off.")
                admit(_search_cost(state.config, 1, ADVICE_SECONDS))
                advice = advise(state, draft.staff(), countdown(ADVICE_SECONDS))
                _note_advice(run, advice.quarter.number)
                typed, draft = draft, Draft.of(state.config, advice.quarter.plan)
                if any(typed.sell.values()) and typed.as_query() != draft.as_query():
                    own_plan = typed.as_query()
                more = {"advice": advice, "binding": binding_limits(advice.quarter)}
            case ["take-back"]:
                draft, own_plan = Draft.sent(state.config, MultiDict(parse_qsl(own_plan, keep_blank_values=True))), ""
            case ["hire"]:
                draft.hire()
                more = {"focus": f"technicians-{len(draft.technicians) - 1}-name"}
            case ["let-go", place] if place.isdecimal() and len(place) < 3:
                draft.let_go(int(place))
                more = {"focus": "hire"}
            case ["preview" | "redraw"]:
                pass
            case _:
                abort(400, "A move is one of run, undo, suggest, take-back, hire, let-go and preview.")
        return _page(run, state, draft) | more | {"own_plan": own_plan}


LOOP = HatcheryLoop()


def new_game(config: Config, title: str = "") -> Run:
    title, progress = title or config.title or USUAL_TITLE, LOOP.progress(Game(config))
    return new_run(KEY, title, {KEY: config.model_dump()}, {"moves": [], ADVISED: []}, progress)


def start_run(config: Config, title: str = "") -> ResponseReturnValue:
    return go_to_run(new_game(config, title))


def config_of(run: Run) -> Config:
    return LOOP.start(json.loads(run.config), run.seed).config


@cached(LRUCache(32), key=lambda run: run.config, condition=Condition())
def load_best_play(run: Run) -> BestPlay:
    config = config_of(run)
    admit(_search_cost(config, config.quarters, BEST_PLAY_SECONDS))
    return best_play(config, countdown(BEST_PLAY_SECONDS))


def _note_advice(run: Run, quarter: int) -> None:
    """Record that the adviser was asked. A game from before such records were kept stays without one."""
    if quarter not in run.state.get(ADVISED, [quarter]):
        store().note(run, run.state | {ADVISED: sorted([*run.state[ADVISED], quarter])})


def _search_cost(config: Config, quarters: int, time_limit: float) -> float:
    """Estimate the seconds that the adviser needs to plan these quarters.

    It is quick for a hatchery like the default one. For a larger one, it may use its whole time limit.
    """
    size = len(config.species) * len(config.supplies) * len(config.suppliers) * config.staff.most
    return 0.03 * quarters if size <= 200 else time_limit


@blueprint.post("/runs/<run_id>/preview")
def preview(run_id: str) -> ResponseReturnValue:
    """Only the parts that follow from the form, so that typing is never disturbed."""
    run = own_run(run_id, KEY)
    if request.form.get("revision", run.revision, type=int) != run.revision:
        # The game has moved on in another tab, so the rest of this page is out of date too.
        stage = make_response(LOOP.show(run, Refusal.because(MOVED_ON)))
        stage.headers["HX-Retarget"] = "#stage"
        return stage
    game = LOOP.replay(run)
    return render_template("hatchery/_live.html", game=game, **_outlook(game, Draft.sent(game.config, request.form)))


def _page(run: Run, game: Game, draft: Draft) -> Json:
    can_plan = not game.is_over and not run.is_read_only
    parts = reports.page_parts(game, load_best_play(run) if game.is_over else None, run.state.get(ADVISED))
    return (
        parts
        | {"draft": draft, "can_plan": can_plan, "in_quarter": in_quarter, "position": _position(run)}
        | (_outlook(game, draft) if can_plan else {})
    )


def _position(run: Run) -> str:
    """A name for the quarters played so far. A draft comes back only after the same quarters."""
    return sha256(json.dumps(run.state["moves"], sort_keys=True).encode()).hexdigest()[:16]


def _outlook(game: Game, draft: Draft) -> dict[str, object]:
    try:
        forecast = game.forecast(draft.plan())
    except Refusal as refusal:
        return {"forecast": None, "obstacles": _labelled(refusal).problems}
    return {"forecast": forecast, "obstacles": forecast.shortfalls, "ruin": bankruptcy_in_words(forecast)}


def _labelled(refusal: Refusal) -> Refusal:
    """Say which box a problem is in, as a form has no lines."""

    def label(problem: Problem) -> Problem:
        match problem.path:
            case ("sell", str(species)) if not problem.message.startswith(species):
                return Problem(f"{species}: {problem.message}", path=problem.path)
            case ("technicians", int(place), _):
                return Problem(f"Technician {place + 1}: {problem.message}", path=problem.path)
        return problem

    return Refusal(map(label, refusal.problems), refusal.unlisted)
