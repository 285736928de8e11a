"""The command-line options that `test` and `grade` share."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from webapp.checking.exercise import Flags
from webapp.cli.assignment_option import assignment_option
from webapp.cli.company import Command, rule_options
from webapp.cli.files import read_text
from webapp.cli.lists import ListOption
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.values import MAX_SEED


class ConfigList(ListOption):
    """The option --config, which takes several files. The program's folder, ZIP or source may follow them."""

    def takes(self, word: str, first: str) -> bool:
        """Whether `word` is a further config, to judge by its extension and by that of the `first`."""
        path = Path(word)
        if not super().takes(word, first) or path.is_dir():
            return False
        return path.suffix.lower() in (Path(first).suffix.lower(), ".txt", ".toml", ".csv")


def program_options(command: Command) -> Command:
    """Add the options that say how a program is built, run and judged to a command."""
    seconds = click.FloatRange(0, 3_600, min_open=True)
    for option in (
        rule_options,
        click.option("--any-order", is_flag=True, help="Accept any schedule that keeps the union's rules."),
        click.option("--stage", metavar="NAME", help="teams: Lab 8, the built-in example. files: Lab 9."),
        click.option("--seconds", type=seconds, metavar="N", help="The time limit of each run: 5."),
        click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="Which configs are drawn."),
        click.option("--config", "config_files", metavar="FILE...", cls=ConfigList, help="Use these instead of ours."),
        click.option("--run", metavar="COMMAND", help="Such as: java Project3 {config} {output}"),
        click.option("--build", metavar="COMMAND", help="It is run once, before that."),
        assignment_option,
    ):
        command = option(command)
    return command


def given_flags(values: Mapping[str, Any]) -> Flags:
    """Keep only the options that the user has typed, out of the values that Click has parsed."""
    if values["seconds"] != values["seconds"]:  # not a number
        raise BadInput("--seconds needs a number.")
    return {name: value for name, value in values.items() if value is not None and value is not False}


def read_configs(paths: Iterable[str]) -> dict[str, str]:
    """Read the text of each --config file, by its path. Raises BadInput if one can't be read."""
    texts = {}
    for path in paths:
        with refusing(path):
            texts[path] = read_text(path)
    return texts
