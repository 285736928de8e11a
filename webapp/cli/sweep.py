"""The command `goldfetchers sweep`: compare a company's last day under many combinations of rules."""

import sys
from functools import partial

import click

from webapp.cli.company import load_config, rule_options
from webapp.cli.files import write_output
from webapp.formats.bad_input import refusing
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.planning.sweep import FIXED_RULES, SweepValues, csv_lines, read_grid, sweep, usual_grid


@click.command("sweep")
@click.argument("config_file", metavar="CONFIG")
@click.option("--team-size", metavar="LIST", help="Such as 1-7.")
@click.option("--rest-days", metavar="LIST", help="Such as 0,1,2.")
@click.option("--pot-order", metavar="LIST", help="Such as listed,farthest.")
@partial(rule_options, names=FIXED_RULES)
def command(config_file: str, **rules: str | None) -> None:
    """Print, as CSV, the last day under each combination of rules.

    A rule that isn't listed stays as CONFIG has it. With no list at all, it compares teams of 1 to 7,
    0 to 2 rest days and every pot order. The other options take one value, for all combinations.
    """
    lists = {name: rules.pop(name) for name in SweepValues._fields}
    config = load_config(config_file, "A sweep", **rules)
    with refusing("The sweep"):
        grid = read_grid(config, usual_grid(config) if set(lists.values()) == {None} else lists)
        hidden = not sys.stderr.isatty()
        with click.progressbar(sweep(config, grid), grid.combinations, file=sys.stderr, hidden=hidden) as rows:
            finished = list(rows)
        write_output(utf8_chunks(csv_lines(config, finished)))
