"""The options that `test` and `grade` share, and a tested program in words."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict, cast

import click

from webapp.cli.company import Command, load_config, rule_options
from webapp.cli.first_part import STAGES
from webapp.cli.lists import ListOption
from webapp.cli.tester import Tester
from webapp.cli.verdicts import evidence, findings, wrapped
from webapp.exercises.gold import suite
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.words import count
from webapp.marking.marks import STATUSES, Tested
from webapp.programs.program import Commands
from webapp.simulations.gold.config import with_rules
from webapp.simulations.gold.random_company import MAX_SEED

MOST_CONFIG_LINES = 40


class Options(TypedDict):
    build: str | None
    run: str | None
    config_files: Sequence[str]
    seed: int | None
    seconds: float
    any_order: bool
    stage: str | None
    team_size: str | None
    rest_days: str | None
    pot_order: str | None
    crew: str | None


class ConfigList(ListOption):
    """The configs of --config. The program's folder, ZIP or source may follow them, and is not one of them."""

    def takes(self, word: str, first: str) -> bool:
        path = Path(word)
        if not super().takes(word, first) or path.is_dir():
            return False
        return path.suffix.lower() in (Path(first).suffix.lower(), ".txt", ".toml", ".csv")


def test_options(command: Command) -> Command:
    seconds = click.FloatRange(0, 3_600, min_open=True)
    for option in (
        rule_options,
        click.option("--any-order", is_flag=True, help="Accept any schedule that keeps the union's rules."),
        click.option("--stage", type=click.Choice(STAGES), help="teams: Lab 8, the built-in example. files: Lab 9."),
        click.option("--seconds", type=seconds, default=5, metavar="N", help="The time limit of each run: 5."),
        click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="Which configs are drawn."),
        click.option("--config", "config_files", metavar="FILE...", cls=ConfigList, help="Use these instead of ours."),
        click.option("--run", metavar="COMMAND", help="Such as: java Project3 {config} {output}"),
        click.option("--build", metavar="COMMAND", help="It is run once, before that."),
    ):
        command = option(command)
    return command


def tester_for(options: Options, seed: int, *, for_a_mark: bool) -> Tester:
    if options["seconds"] != options["seconds"]:  # not a number
        raise BadInput("--seconds needs a number.")
    if options["stage"] == "teams" and options["config_files"]:
        raise BadInput("At --stage teams a program reads no config, so leave out --config.")
    given = cast(dict[str, str | None], options)
    rules = {rule: value for rule in ("team_size", "rest_days", "pot_order", "crew") if (value := given[rule])}
    with refusing("The rules"):
        configs = {name: load_config(name, "A test", **rules) for name in options["config_files"]}
        if options["stage"] == "teams":
            configs = {suite.EXAMPLE: with_rules(suite.example(), **rules)}
        drawing = ThreadPoolExecutor(1).submit(lambda: configs or suite.configs(seed, rules))
        if rules:
            drawing.result()  # bad ones are refused before the build
    commands = Commands(options["build"], options["run"])
    return Tester(drawing, commands, options["seconds"], rules, options["any_order"], for_a_mark, options["stage"])


def in_words(tested: Tested) -> Iterator[str]:
    passed = sum(case.passes for case in tested.cases)
    tally = f" ({passed} of {count(len(tested.cases), 'config')})" * bool(tested.cases)
    verdict = click.style("PASS", "green", bold=True) if tested.passes else click.style("FAIL", "red", bold=True)
    part = f" for {tested.only}" if tested.only else tally
    yield wrapped(f"{verdict}{part}. {tested.status_in_words}", 0)
    yield from (wrapped(line, 2) if tested.cases else f"  {line}\n" for line in tested.detail.splitlines())
    if tested.has_extra_credit:
        yield "Every dwarf gets to work, which earns the extra credit.\n"
    warnings = [note for case in tested.cases if case.passes for note in case.result.notes if case.result.never_worked]
    yield from (wrapped(warning, 2) for warning in warnings[:1])
    if not (tested.found and tested.smallest):
        return
    if headline := tested.found.headline.removeprefix(STATUSES[tested.status]).strip():
        yield wrapped(headline, 0)
    if tested.found.message:
        yield wrapped(tested.found.message, 0)
    yield "\n"
    yield from findings(tested.found, MISTAKES)
    yield from (wrapped(note, 2) for note in tested.found.notes)
    result, lines = tested.smallest.result, tested.smallest.config.splitlines()
    yield f"\nEvidence, from {result.file if tested.only else 'the smallest config that we found to show it'}:\n"
    yield from (f"    {line}\n" for line in lines[:MOST_CONFIG_LINES])
    if lines[MOST_CONFIG_LINES:]:
        yield f"    …and {count(len(lines) - MOST_CONFIG_LINES, 'more line')}, which --json has.\n"
    yield wrapped(tested.smallest.meaning, 2)
    yield "\n" + wrapped(result.message, 0)
    yield from evidence(result)
    if tested.has_only_a_clue:
        yield "\nThis is only a clue, as it is about this one config:\n"
        yield from findings(result, MISTAKES)
