"""goldfetchers hatchery"""

from collections.abc import Iterator

import click

from webapp.cli.files import BadInput, read_text, refusing, write_output
from webapp.countdown import countdown
from webapp.formats.amounts import pounds
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.adviser import best_play
from webapp.simulations.hatchery.config import make_config, read_config
from webapp.simulations.hatchery.game import Game, bankruptcy_in_words, play_file

SECONDS = 120


@click.command("hatchery")
@click.argument("config_file", metavar="[CONFIG]", required=False)
@click.option("--plan", "plan_file", metavar="PLAN", help="A TOML file with each quarter's decisions.")
@click.option("--best", "is_best", is_flag=True, help="Play the most profitable plan.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
def command(config_file: str | None, plan_file: str | None, is_best: bool, as_json: bool) -> None:
    """Run the fish hatchery, from CONFIG or from the default figures."""
    if is_best == (plan_file is not None):
        raise BadInput("Give either --plan PLAN or --best.")
    with refusing(config_file or "The defaults"):
        config = make_config({}) if config_file is None else read_config(read_text(config_file))
    if plan_file is None:
        best = best_play(config, countdown(SECONDS))
        game = best.game
        if not best.proven:
            click.echo("Note: this is the best play found, but it is not proven.", err=True)
    else:
        with refusing(plan_file):
            game, best = play_file(config, read_text(plan_file)), None
    write_output(utf8_chunks([reports.as_json(game, best)] if as_json else _in_words(game)))


def _in_words(game: Game) -> Iterator[str]:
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
