"""The run page: plan a quarter, see what it would do, run it or undo it."""

from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.countdown import countdown
from webapp.formats.problems import Problem, Refusal
from webapp.runs.store import Run
from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.adviser import advise, binding_limits
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.game import Game, bankruptcy_in_words
from webapp.simulations.hatchery.plan import Plan
from webapp.web.hatchery.plan_form import Draft
from webapp.web.hatchery.stored import KEY, best_play_of, game_of, mind_the_size, progress_of
from webapp.web.moves import Stale, after_move, as_viewed, moves_of, refuse_if_stale, stage_reply, store_moves
from webapp.web.visitor import own_run

ADVICE_SECONDS = 3

blueprint = Blueprint("play", __name__)


def show(run: Run, refusal: Refusal | None = None) -> ResponseReturnValue:
    """The form starts from the quarter that was undone, or else from the last one played."""
    run, replay = as_viewed(run)
    game = game_of(run)
    undone = run.state.get("undone")
    plan = Plan.model_validate(undone) if undone else game.quarters[-1].plan if game.quarters else None
    return _page(run, game, Draft.of(game.config, plan), refusal=refusal, replay=replay)


def move(run: Run) -> ResponseReturnValue:
    game = game_of(run)
    draft = Draft.sent(game.config, request.form)
    try:
        refuse_if_stale(run)
        return _act(run, game, draft)
    except Stale as stale:
        run = own_run(run.id)
        return _page(run, game_of(run), draft, refusal=stale) if draft.supplier else show(run, stale)
    except Refusal as refusal:
        return _page(run, game, draft, refusal=_labelled(refusal))


def _act(run: Run, game: Game, draft: Draft) -> ResponseReturnValue:
    match request.form.get("move", "").split():
        case ["undo"]:
            if not game.quarters:
                raise Refusal.because("No quarter has been run yet.")
            *moves, undone = moves_of(run)
            before = Game(game.config, game.quarters[:-1])
            return after_move(store_moves(run, moves, progress_of(before), undone=undone), show)
        case _ if game.is_over:
            raise Refusal.because("This game is over.")
        case ["run"]:
            plan = draft.plan()
            progress = progress_of(game.after(plan))
            return after_move(store_moves(run, [*moves_of(run), plan.model_dump()], progress), show)
        case ["suggest"]:
            mind_the_size(game.config)
            advice = advise(game, draft.staff(), countdown(ADVICE_SECONDS))
            suggested = Draft.of(game.config, advice.quarter.plan)
            return _page(run, game, suggested, advice=advice, binding=binding_limits(advice.quarter))
        case ["hire"]:
            draft.hire()
            return _page(run, game, draft, focus=f"technicians-{len(draft.technicians) - 1}-name")
        case ["let-go", place] if place.isdecimal() and len(place) < 3:
            draft.let_go(int(place))
            return _page(run, game, draft, focus="hire")
        case ["preview" | "redraw"]:
            return _page(run, game, draft)
    abort(400, "A move is one of run, undo, suggest, hire, let-go and preview.")


@blueprint.post("/runs/<run_id>/preview")
def preview(run_id: str) -> ResponseReturnValue:
    """Only the parts that follow from the form, so that typing is never disturbed."""
    game = game_of(own_run(run_id, KEY))
    return render_template("hatchery/_live.html", game=game, **_outlook(game, Draft.sent(game.config, request.form)))


def _page(run: Run, game: Game, draft: Draft, **more: Any) -> ResponseReturnValue:
    parts = reports.page_parts(game, best_play_of(run) if game.is_over else None)
    can_plan = not game.is_over and not run.is_read_only
    outlook = _outlook(game, draft) if can_plan else {}
    return stage_reply(run, draft=draft, can_plan=can_plan, in_quarter=in_quarter, **parts, **outlook, **more)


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
