"""The `hatchery` command: play a plan, find the best one, or check a program's console."""

from collections.abc import Iterator
from pathlib import Path

import click

from webapp.cli.files import read_text, write_output
from webapp.cli.lists import ListOption
from webapp.cli.verdicts import check_and_exit
from webapp.countdown import countdown
from webapp.exercises.hatchery.exercise import EXERCISE
from webapp.exercises.hatchery.plans import PLAN_PURPOSES, format_instructions, make_test_plans
from webapp.exercises.hatchery.settings import HatcherySettings
from webapp.formats.amounts import pounds
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.problems import Refusal
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.adviser import best_play
from webapp.simulations.hatchery.config import Config, make_config, read_config
from webapp.simulations.hatchery.game import Game, bankruptcy_in_words, play_plan_file, read_plan_file
from webapp.simulations.hatchery.plan import Plan

BEST_PLAY_SECONDS = 120


@click.command("hatchery")
@click.argument("config_file", metavar="[CONFIG]", required=False)
@click.option(
    "--plan",
    "plan_file",
    metavar="PLAN",
    help=f"A TOML file of decisions. For a check, also: {', '.join(PLAN_PURPOSES)}.",
)
@click.option("--best", "is_best", is_flag=True, help="Play the most profitable plan.")
@click.option("--decisions", "to_type", is_flag=True, help="Print the plan's decisions, to type into your program.")
@click.option(
    "--check", "outputs", metavar="OUTPUT...", cls=ListOption, help="Consoles of programs. A plan is optional."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
def command(
    config_file: str | None,
    plan_file: str | None,
    is_best: bool,
    to_type: bool,
    outputs: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run the fish hatchery, from CONFIG or from the default figures, or check the console of your own program."""
    if (outputs or to_type) and (is_best or (outputs and to_type)):
        raise BadInput("Give only one of --check, --decisions and --best.")
    if to_type and plan_file is None:
        raise BadInput(f"--decisions needs --plan, with a file or one of {', '.join(PLAN_PURPOSES)}.")
    if not outputs and is_best == (plan_file is not None):
        raise BadInput("Give --plan PLAN, --best or --check OUTPUT.")
    with refusing(config_file or "The defaults"):
        config = make_config({}) if config_file is None else read_config(read_text(config_file))
    if is_best and not config.adviser:
        raise BadInput(f"{config_file}: This config turns the adviser off.")
    if outputs or to_type:
        with refusing(plan_file or ""):
            settings = HatcherySettings(config=config, plans=_load_plans(config, plan_file) if plan_file else [])
            EXERCISE.judge(settings, countdown)  # it refuses plans that can't be played
        if to_type:
            return write_output(utf8_chunks(format_instructions(config, settings.plans)))
        given = [Path(name) for name in (config_file, plan_file) if name]
        check_and_exit(EXERCISE, {"": settings}, outputs, without=given, as_json=as_json)
    if plan_file is None:
        best = best_play(config, countdown(BEST_PLAY_SECONDS))
        game = best.game
        if not best.proven:
            click.echo("Note: this is the best play found, but it is not proven.", err=True)
    else:
        with refusing(plan_file):
            game, best = _play_plan_file(config, plan_file), None
    advised = [quarter.number for quarter in game.quarters] if is_best else None
    write_output(utf8_chunks([reports.as_json(game, best, advised)] if as_json else _format_game(game)))


def _is_plan_file(name: str) -> bool:
    """Whether the value of --plan means a file, and not one of the built-in test plans."""
    return name not in PLAN_PURPOSES or Path(name).is_file()


def _play_plan_file(config: Config, name: str) -> Game:
    """Play the plan file with this name. Raise a Refusal if the name is that of a built-in test plan."""
    if _is_plan_file(name):
        return play_plan_file(config, read_text(name))
    raise Refusal.because(
        "This plan is for checking your program. Add --decisions to see what to type, or --check with its console."
    )


def _load_plans(config: Config, name: str) -> list[Plan]:
    """Return the plans in the file with this name, or else the built-in test plan with this name."""
    if _is_plan_file(name):
        return read_plan_file(config, read_text(name))[1]
    if not (plans := make_test_plans(config).get(name)):
        raise Refusal.because("This test plan is not possible with this config. Choose another plan.")
    return plans


def _format_game(game: Game) -> Iterator[str]:
    """Yield the text report of a game: each quarter's staff, sales and payments, and then the result."""
    for quarter in game.quarters:
        staff = [
            f"{each.name} ({each.specialty})" if each.specialty else each.name for each in quarter.plan.technicians
        ]
        sold = [f"{sale.units:,} {sale.species}" for sale in quarter.sales if sale.units]
        yield f"Quarter {quarter.number}\n  Staff: {', '.join(staff) or 'nobody'}\n"
        yield f"  Sold: {', '.join(sold) or 'nothing'}\n"
        rows = [("Sales", quarter.revenue), *[(due.label, -due.amount) for due, _ in quarter.ledger]]
        yield from (f"  {label:<40}{pounds(amount):>16}\n" for label, amount in [*rows, ("Cash", quarter.closing_cash)])
        yield "\n"
    yield f"{game.status()} {bankruptcy_in_words(game.quarters[-1])}".rstrip() + "\n"
