"""The page of a hatchery game: plan a quarter, preview it, run it or undo it."""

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
    """Plays a hatchery game in the browser. Each move is one quarter's plan."""

    nothing_to_undo = "No quarter has been run yet."

    def start(self, config: Json, seed: int) -> Game:
        """Create the game from a run's stored config, before any quarter. The seed is not used."""
        return Game(Config.model_validate(config[KEY]))

    def apply(self, state: Game, move: Any) -> Game:
        """Return the game after one more quarter with a stored plan. Raise a Refusal if it cannot be played."""
        return state.after(Plan.model_validate(move))

    def is_over(self, state: Game) -> bool:
        return state.is_over

    def progress(self, state: Game) -> str:
        """Return the game's label in the list of runs, such as its quarter and cash."""
        return state.status().removesuffix(".")

    def validate_config(self, config: Json) -> Json:
        """Validate an imported config, and return it as it is stored."""
        return {KEY: make_config(config[KEY]).model_dump()}

    def validate_move(self, state: Game, move: Any) -> object:
        """Validate an imported plan, and return it as it is stored."""
        return make_plan(state.config, move).model_dump()

    def check_import(self, run: Export) -> tuple[Export, str]:
        """Validate an imported game, including its list of the quarters in which the adviser was used."""
        checked, progress = super().check_import(run)
        if ADVISED in run.state:
            checked.state[ADVISED] = [number for number in range(1, MAX_QUARTERS + 1) if number in run.state[ADVISED]]
        return checked, progress

    def posted_move(self, state: Game) -> object | None:
        """Return the submitted plan if the player pressed Run, or else None."""
        if request.form.get("move") != "run":
            return None
        return Draft.from_form(state.config, request.form).plan().model_dump()

    def view(self, run: Run, state: Game, refusal: Refusal | None) -> Json:
        """Return the page's template variables.

        The form is filled with the plan that was just refused, or else the plan that was undone, or else the last plan.
        """
        if refusal and request.form.get("supplier"):
            kept = {"refusal": _with_field_names(refusal), "own_plan": request.form.get("own_plan", "")}
            return _page_variables(run, state, Draft.from_form(state.config, request.form)) | kept
        undone = run.state.get("undone")
        plan = Plan.model_validate(undone) if undone else state.quarters[-1].plan if state.quarters else None
        return _page_variables(run, state, Draft.from_plan(state.config, plan))

    def view_without_move(self, run: Run, state: Game) -> Json:
        """Handle a button that only changes the form, such as Suggest or Hire, and return the template variables."""
        draft, more = Draft.from_form(state.config, request.form), Json()
        own_plan = request.form.get("own_plan", "")  # the player's plan that a suggestion replaced
        match request.form.get("move", "").split():
            case ["suggest"]:
                if not state.config.adviser:
                    raise Refusal.because("This hatchery’s config turns the adviser off.")
                admit(_search_cost(state.config, 1, ADVICE_SECONDS))
                advice = advise(state, draft.staff(), countdown(ADVICE_SECONDS))
                _record_advice(run, advice.quarter.number)
                typed, draft = draft, Draft.from_plan(state.config, advice.quarter.plan)
                if any(typed.sell.values()) and typed.as_query() != draft.as_query():
                    own_plan = typed.as_query()
                more = {"advice": advice, "binding": binding_limits(advice.quarter)}
            case ["take-back"]:
                draft = Draft.from_form(state.config, MultiDict(parse_qsl(own_plan, keep_blank_values=True)))
                own_plan = ""
            case ["hire"]:
                draft.hire()
                more = {"focus": f"technicians-{len(draft.technicians) - 1}-name"}
            case ["let-go", index] if index.isdecimal() and len(index) < 3:
                draft.let_go(int(index))
                more = {"focus": "hire"}
            case ["preview" | "redraw"]:
                pass
            case _:
                abort(400, "A move is one of run, undo, suggest, take-back, hire, let-go and preview.")
        return _page_variables(run, state, draft) | more | {"own_plan": own_plan}


LOOP = HatcheryLoop()


def new_game(config: Config, title: str = "") -> Run:
    """Store a new game with this config, and return its run."""
    title, progress = title or config.title or USUAL_TITLE, LOOP.progress(Game(config))
    return new_run(KEY, title, {KEY: config.model_dump()}, {"moves": [], ADVISED: []}, progress)


def start_run(config: Config, title: str = "") -> ResponseReturnValue:
    """Store a new game with this config, and send the browser to its page."""
    return go_to_run(new_game(config, title))


def config_of(run: Run) -> Config:
    """Return the hatchery config that is stored in a run."""
    return LOOP.start(json.loads(run.config), run.seed).config


@cached(LRUCache(32), key=lambda run: run.config, condition=Condition())
def load_best_play(run: Run) -> BestPlay:
    """Compute the best play for a run's config. The result is cached by config."""
    config = config_of(run)
    admit(_search_cost(config, config.quarters, BEST_PLAY_SECONDS))
    return best_play(config, countdown(BEST_PLAY_SECONDS))


def _record_advice(run: Run, quarter: int) -> None:
    """Add this quarter to the run's list of quarters in which the adviser was used, if the run keeps that list."""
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
    """Render the forecast for the plan in the form. The form itself is not replaced, so typing is not disturbed."""
    run = own_run(run_id, KEY)
    if request.form.get("revision", run.revision, type=int) != run.revision:
        # The game has moved on in another tab, so the rest of this page is out of date too.
        stage = make_response(LOOP.show(run, Refusal.because(MOVED_ON)))
        stage.headers["HX-Retarget"] = "#stage"
        return stage
    game = LOOP.replay(run)
    draft = Draft.from_form(game.config, request.form)
    return render_template("hatchery/_live.html", game=game, **_forecast_variables(game, draft))


def _page_variables(run: Run, game: Game, draft: Draft) -> Json:
    """Return the template variables of a game's page, with this draft in the form."""
    can_plan = not game.is_over and not run.is_read_only
    variables = reports.template_variables(game, load_best_play(run) if game.is_over else None, run.state.get(ADVISED))
    variables |= {"draft": draft, "can_plan": can_plan, "in_quarter": in_quarter, "position": _hash_of_moves(run)}
    return variables | _forecast_variables(game, draft) if can_plan else variables


def _hash_of_moves(run: Run) -> str:
    """Return a short hash of the quarters played. The browser restores a saved draft only if this hash is the same."""
    return sha256(json.dumps(run.state["moves"], sort_keys=True).encode()).hexdigest()[:16]


def _forecast_variables(game: Game, draft: Draft) -> dict[str, object]:
    """Return the template variables that show what the draft would do, or why it cannot be played."""
    try:
        forecast = game.forecast(draft.plan())
    except Refusal as refusal:
        return {"forecast": None, "obstacles": _with_field_names(refusal).problems}
    return {"forecast": forecast, "obstacles": forecast.shortfalls, "ruin": bankruptcy_in_words(forecast)}


def _with_field_names(refusal: Refusal) -> Refusal:
    """Return the refusal with the species or technician named at the start of each problem's message."""

    def with_field_name(problem: Problem) -> Problem:
        """Return the problem with its species or technician named at the start of its message."""
        match problem.path:
            case ("sell", str(species)) if not problem.message.startswith(species):
                return Problem(f"{species}: {problem.message}", path=problem.path)
            case ("technicians", int(index), _):
                return Problem(f"Technician {index + 1}: {problem.message}", path=problem.path)
        return problem

    return Refusal(map(with_field_name, refusal.problems), refusal.unlisted)
