"""The config argument and rule options that the Gold Fetchers commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

from webapp.cli.files import read_text
from webapp.formats.bad_input import refusing
from webapp.simulations.gold.config import CREWS, POT_ORDERS, Config, notices, refuse_if_it_changes
from webapp.simulations.gold.reading import read_config

Command = TypeVar("Command", bound=Callable[..., None])


def rule_options(command: Command) -> Command:
    """Their values stay text: the config's own validation reads them."""
    for option in (
        click.option("--crew", metavar="NAME", help=f"Who is picked: {', '.join(CREWS)}."),
        click.option("--pot-order", metavar="NAME", help=f"Which pot is served first: {', '.join(POT_ORDERS)}."),
        click.option("--rest-days", metavar="N", help="Rest days, instead of the file's."),
        click.option("--team-size", metavar="N", help="Team size, instead of the file's."),
    ):
        command = option(command)
    return command


def load_config(name: str, unchanging_for: str, **rules: str | None) -> Config:
    """`unchanging_for` names a tool that can't follow changes."""
    with refusing(name):
        config = read_config(read_text(name), {rule: value for rule, value in rules.items() if value is not None})
        if unchanging_for:
            refuse_if_it_changes(config, unchanging_for)
    for notice in notices(config):
        click.echo(f"Note: {notice}", err=True)
    return config
