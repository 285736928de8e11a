"""The check page of the hatchery. A check is kept with a game that has the same config."""

from functools import partial
from threading import Condition
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from flask import abort
from flask_wtf import FlaskForm
from pydantic import BaseModel
from wtforms import StringField, TextAreaField

from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.report import kept_console
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.plans import PLAN_PURPOSES, Decisions, decisions_to_type, make_test_plans
from webapp.exercises.hatchery.settings import HatcherySettings
from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan
from webapp.storage.store import Run, as_stored
from webapp.web.frame import checks
from webapp.web.frame.admission import SHORT_SECONDS, admit
from webapp.web.frame.check_page import CheckPage, Subject, Uploads, posted_uploads
from webapp.web.frame.visitor import own_run, owner, store
from webapp.web.hatchery.corrections import AMOUNTS, posted_corrections
from webapp.web.hatchery.play import KEY, LOOP, new_game

OWN_GAME, PLAYED = "own", "played"
FIGURES_PER_SECOND = 72  # species times supplies, for the cost of drawing up the plans
CHARACTERS_PER_SECOND = 120_000  # of a console that is judged again
JUDGED_PER_SECOND = 800  # quarters times species times supplies, for the cost of judging


class CheckForm(FlaskForm):  # type: ignore[misc]
    """The fields of the check form, apart from its files."""

    plan = StringField()
    text = TextAreaField("Or paste it. For a plan, each quarter’s closing cash is enough.")


class Choice(NamedTuple):
    """A plan that the form offers, with the decisions to type in each quarter."""

    title: str
    shows: str
    plans: list[Plan]
    quarters: list[Decisions]

    @classmethod
    def of(cls, config: Config, title: str, shows: str, plans: list[Plan]) -> "Choice":
        return cls(title, shows, plans, list(decisions_to_type(config, plans)))

    @property
    def has_refusals(self) -> bool:
        """Whether the plan has an order that a right program must refuse."""
        return any(is_refused for quarter in self.quarters for *_, is_refused in quarter.orders)


@cached(LRUCache(32), key=Config.model_dump_json, condition=Condition())
def _test_plans(config: Config) -> dict[str, Choice]:
    """Our test plans for a config, by their names."""
    admit(len(config.species) * len(config.supplies) / FIGURES_PER_SECOND)
    plans = enumerate(make_test_plans(config).items(), 1)
    return {key: Choice.of(config, f"Plan {number}", PLAN_PURPOSES[key], its) for number, (key, its) in plans}


def _choices(game: Game) -> dict[str, Choice]:
    """Any game of the student's own, our test plans for a game's config, and the game's quarters if any were played."""
    choices = {OWN_GAME: Choice("Any game", "", [], [])} | _test_plans(game.config)
    if played := [quarter.plan for quarter in game.quarters]:
        choices[PLAYED] = Choice.of(game.config, "This game", "The quarters played here", played)
    return choices


def _game_of(run: Run | None) -> Game:
    """The run's game, or without a run a new game with the course's figures."""
    return LOOP.replay(run) if run else Game(make_config({}))


class HatcheryOptions(BaseModel, frozen=True):
    """The plan that a check of the hatchery is for: its name in the form, its title and each quarter's decisions."""

    plan: str
    title: str
    plans: list[Plan]


class HatcheryCheckPage(CheckPage[HatcheryOptions]):
    """Checks what a hatchery program printed, in any game or for one of our plans."""

    name = KEY
    title = "Check my hatchery"
    introduction = (
        "Play a game in your own program, and give us what it printed. "
        "We show its ledger beside the right one, and say why each wrong line is wrong."
    )
    stylesheets = ("hatchery/check",)
    options_type = HatcheryOptions

    def read_form(self) -> tuple[Subject, Uploads]:
        form, run = CheckForm(), own_run(self.posted_tab(), KEY) if self.posted_tab() else None
        game = _game_of(run)
        if not (choice := _choices(game).get(plan := form.plan.data or OWN_GAME)):
            raise Refusal.because("Choose the plan whose decisions you typed.")
        options = HatcheryOptions(plan=plan, title=choice.title, plans=choice.plans)
        return _subject(game.config, options, run), posted_uploads({"Pasted output": form.text.data})

    def subject_of(self, run: Run, options: HatcheryOptions, uploads: Uploads) -> Subject:
        return _subject(_game_of(run).config, options, run)

    def context(self, run: Run | None, options: HatcheryOptions | None) -> dict[str, Any]:
        game = _game_of(run)
        form, choices = CheckForm(plan=options and options.plan), _choices(game)
        if form.plan.data not in choices:
            form.plan.data = next(iter(choices), "")
        return {"game": game, "choices": choices, "form": form, "kept_console": kept_console, "amounts": AMOUNTS}

    def corrected(self, run: Run, options: HatcheryOptions, result: Result) -> Result:
        config = _game_of(run).config
        if (text := kept_console(result)) is None:
            abort(400, "This console was not kept, so it can’t be corrected.")
        corrections = posted_corrections(config, result)
        admit(max(SHORT_SECONDS, len(text) / CHARACTERS_PER_SECOND))
        return HatcheryJudge(config, options.plans).judge_text(text, corrections)


def _subject(config: Config, options: HatcheryOptions, run: Run | None) -> Subject:
    """The subject for a config and a plan."""
    return Subject(
        options,
        {"": HatcherySettings(config=config, plans=options.plans)},
        cost=(len(options.plans) or config.quarters) * len(config.species) * len(config.supplies) / JUDGED_PER_SECOND,
        new_run=partial(new_game, config),
        picked_run=run,
        similar_runs=lambda: store().with_config(owner(), KEY, as_stored({KEY: config.model_dump()})),
    )


blueprint = checks.form_blueprint(HatcheryCheckPage, "/hatchery/check")
