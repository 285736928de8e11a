"""Check my hatchery. A check is kept with a game of the same figures."""

from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import StringField, TextAreaField

from webapp.exercises.hatchery.exercise import EXERCISE
from webapp.exercises.hatchery.plans import PLAN_PURPOSES, Decisions, decisions_to_type, make_test_plans
from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan
from webapp.storage.store import Run, as_stored
from webapp.web.frame import checks
from webapp.web.frame.admission import admit
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.simulation import Checking
from webapp.web.frame.visitor import own_run, owner, store
from webapp.web.hatchery.play import KEY, LOOP, new_game

PLAYED = "played"
FIGURES_PER_SECOND = 72  # species times supplies, for the cost of drawing up the plans
QUICK_FIGURES = 200  # quarters times species times supplies

blueprint = Blueprint(checks.KIND, __name__)


class CheckForm(FlaskForm):  # type: ignore[misc]
    plan = StringField()
    text = TextAreaField("Or paste it, or type each quarter’s closing cash")


class Choice(NamedTuple):
    title: str
    shows: str
    plans: list[Plan]
    quarters: list[Decisions]

    @classmethod
    def of(cls, config: Config, title: str, shows: str, plans: list[Plan]) -> "Choice":
        return cls(title, shows, plans, list(decisions_to_type(config, plans)))

    @property
    def has_refusals(self) -> bool:
        return any(is_refused for quarter in self.quarters for *_, is_refused in quarter.orders)


@cached(LRUCache(32), key=Config.model_dump_json, condition=Condition())
def _offered(config: Config) -> dict[str, Choice]:
    admit(len(config.species) * len(config.supplies) / FIGURES_PER_SECOND)
    plans = enumerate(make_test_plans(config).items(), 1)
    return {key: Choice.of(config, f"Plan {number}", PLAN_PURPOSES[key], its) for number, (key, its) in plans}


def _choices(game: Game) -> dict[str, Choice]:
    if not (played := [quarter.plan for quarter in game.quarters]):
        return _offered(game.config)
    return _offered(game.config) | {PLAYED: Choice.of(game.config, "This game", "The quarters played here", played)}


def _game(run: Run | None) -> Game:
    return LOOP.replay(run) if run else Game(make_config({}))


@blueprint.get("/hatchery/check")
def form() -> ResponseReturnValue:
    return _page(None)


@blueprint.post("/hatchery/check")
def start() -> ResponseReturnValue:
    sent, its_run = CheckForm(), own_run(request.form["run"], KEY) if request.form.get("run") else None
    game = _game(its_run)
    run = its_run or checks.run_to_use_again(
        store().with_config(owner(), KEY, as_stored({KEY: game.config.model_dump()}))
    )
    try:
        if not (choice := _choices(game).get(sent.plan.data or "")):
            raise Refusal.because("Choose the plan whose decisions you typed.")
        options = {
            "plan": sent.plan.data,
            "title": choice.title,
            "plans": [each.model_dump(mode="json") for each in choice.plans],
        }
        order = checks.order(run, checks.handed_in({"Pasted output": sent.text.data}), options)
        refuse_if_full(0, more_runs=0 if run else 1)
        size = len(choice.plans) * len(game.config.species) * len(game.config.supplies)
        checks.admit(run, is_quick=(is_quick := order.is_small and size <= QUICK_FIGURES))
    except Refusal as refusal:
        return _page(its_run, sent, refusal), 422
    return checks.begin(run or new_game(game.config), order, is_quick=is_quick)


def _page(run: Run | None, sent: CheckForm | None = None, refusal: Refusal | None = None) -> str:
    table, game = checks.Table.of(run), _game(run)
    sent, choices = sent or CheckForm(plan=table and table.job.request["plan"]), _choices(game)
    if sent.plan.data not in choices:
        sent.plan.data = next(iter(choices), "")
    about = {"run": run} if run else {}
    return render_template(
        "hatchery/check.html", game=game, table=table, choices=choices, form=sent, refusal=refusal, **about
    )


CHECKING = Checking(EXERCISE, "hatchery.check.form", _page)
