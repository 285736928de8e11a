"""The config argument and rule options that the Gold Fetchers commands share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from webapp.cli.files import read_text
from webapp.formats.bad_input import refusing
from webapp.simulations.gold.config import Config, notices, refuse_if_it_changes
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import RULES

Command = TypeVar("Command", bound=Callable[..., None])


def rule_options(command: Command, names: Sequence[str] = tuple(RULES)) -> Command:
    """Add an option for each named rule to a command. The values stay text, as the config's validation reads them."""
    for name in reversed(names):
        rule = RULES[name]
        choices = f": {', '.join(rule.choices)}" if rule.choices else ""
        text = f"{rule.label}, instead of the file's{choices}. {rule.explanation}".strip()
        command = click.option(f"--{name.replace('_', '-')}", metavar="NAME" if choices else "N", help=text)(command)
    return command


def load_config(name: str, unchanging_for: str, **rules: str | None) -> Config:
    """Read a config file with `rules` overriding its own, and print any warnings about it.

    If `unchanging_for` names a feature, a company with changes is refused in that feature's name.
    """
    with refusing(name):
        config = read_config(read_text(name), {rule: value for rule, value in rules.items() if value is not None})
        if unchanging_for:
            refuse_if_it_changes(config, unchanging_for)
    for notice in notices(config):
        click.echo(f"Note: {notice}", err=True)
    return config
