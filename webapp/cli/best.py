"""The command `goldfetchers best`: find a company's fastest schedule."""

import math
import sys
from collections.abc import Iterator

import click

from webapp.cli.company import load_config, rule_options
from webapp.cli.files import write_output
from webapp.countdown import countdown
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.planning.best import DEFAULT_SECONDS, Best, improvements, verdict
from webapp.simulations.gold.planning.position import Position, refuse_a_dragon
from webapp.simulations.gold.planning.reasons import where_days_were_lost, why_not_sooner
from webapp.simulations.gold.reports.missions import write_json
from webapp.simulations.gold.saved import planned_run
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.shortcut import simulate


@click.command("best")
@click.argument("config_file", metavar="CONFIG")
@rule_options
@click.option("--seconds", default=DEFAULT_SECONDS, type=click.FloatRange(min=0), show_default=True, help="Time limit.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
def command(config_file: str, seconds: float, as_json: bool, **rules: str | None) -> None:
    """Find the schedule that brings the last coin home soonest. It can't follow a dragon."""
    if not math.isfinite(seconds):
        raise BadInput(f"--seconds: Expected a number of seconds, found {seconds}.")
    config = load_config(config_file, "Best possible", **rules)
    with refusing(config_file):
        refuse_a_dragon(config, "Best possible")
    for best in improvements(config, countdown(seconds)):
        if sys.stderr.isatty() and not best.proven:
            click.echo(f"Best so far: day {best.last_day}; none before day {best.lower_bound}.", err=True)
    schedule = planned_run(config, best.plan)
    with refusing("The schedule"):
        if as_json:
            write_output(write_json(schedule, lower_bound=best.lower_bound, proven=best.proven))
        else:
            write_output(utf8_chunks(_in_words(best, schedule)))


def _in_words(best: Best, schedule: Schedule) -> Iterator[str]:
    """Yield the text that `best` prints: the verdict, the reasons, and a line for each mission."""
    config = schedule.config
    manager = simulate(config)
    yield f"{verdict(best.last_day, best.lower_bound)}\nThe manager needs until day {manager.last_day}.\n"
    reasons = (
        why_not_sooner(config, Position.at_the_start(config), best.lower_bound),
        where_days_were_lost(manager, schedule),
    )
    yield "".join(f"{reason}\n" for reason in reasons if reason) + "\n"
    for mission in schedule:
        team, pot = config.team_names(mission.team), config.pot_name(mission.pot)
        yield f"Day {mission.left}: send {team} to {pot}, back on day {mission.returned}.\n"
