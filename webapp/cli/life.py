"""The `life` command: run a world, or check the worlds that programs saved."""

import sys
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from webapp.cli.files import read_text, write_output
from webapp.cli.lists import ListOption
from webapp.cli.verdicts import check_and_exit
from webapp.exercises.life.exercise import EXERCISE, LifeSettings
from webapp.exercises.life.worlds import TEST_WORLDS, USUAL_SIZE, read_test_size
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.problems import as_refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.values import MAX_SEED
from webapp.formats.words import count
from webapp.simulations.life.files import sheets
from webapp.simulations.life.files.pattern import read_size
from webapp.simulations.life.files.reading import MAX_WORLD_BYTES, read_pattern, world_text
from webapp.simulations.life.files.writing import FORMATS
from webapp.simulations.life.grid import USUAL_SIDE, Grid
from webapp.simulations.life.rule import Rule, read_rule
from webapp.simulations.life.world import BORDERS, MAX_STEPS, World

_TESTS = {f"test{number}": test for number, test in TEST_WORLDS.items()}


@click.command("life")
@click.argument("world_file", metavar="WORLD")
@click.option("--steps", default=0, type=click.IntRange(0, MAX_STEPS), show_default=True)
@click.option("--size", metavar="WxH", help="Default: the file's, else 100x100 or as large as the pattern.")
@click.option("--border", type=click.Choice(BORDERS, case_sensitive=False), help="Default: the file's, else closed.")
@click.option("--rule", metavar="RULE_OR_FILE", help="Such as B36/S23, HighLife or a rule CSV.")
@click.option("--agents", metavar="FILE", help="A CSV of sheep and wolves, perhaps with their settings.")
@click.option("--seed", default=0, type=click.IntRange(0, MAX_SEED), show_default=True)
@click.option(
    "--format", "kind", default="rle", type=click.Choice(list(FORMATS), case_sensitive=False), show_default=True
)
@click.option("--check", "outputs", metavar="OUTPUT...", cls=ListOption, help="The worlds that programs saved.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead.")
def command(
    world_file: str,
    steps: int,
    size: str | None,
    border: str | None,
    rule: str | None,
    agents: str | None,
    seed: int,
    kind: str,
    outputs: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run the Game of Life on WORLD, and print the world that results.

    WORLD is a file, or one of the test worlds test1 to test4, in the size that --size gives.

    With --check, say where the worlds that programs saved after these steps differ from it, and why.
    """
    if outputs and agents is not None:
        raise BadInput("A check compares only the cells. Run the program without agents, and leave out --agents.")
    if outputs and click.get_current_context().get_parameter_source("steps") is ParameterSource.DEFAULT:
        raise BadInput("Give --steps, with the number that the program took.")
    world, notices = _read_world(world_file, size, seed)
    if border:
        world = replace(world, looping=border == "looping")
    if rule is not None:
        world = replace(world, rule=_read_rule_option(rule))
    if agents is not None:
        with refusing(agents):
            world, _ = sheets.load_agents_into(world, read_text(agents))
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)
    if outputs:
        click.echo(f"Against {count(steps, 'step')} of {world.rule}, with a {BORDERS[world.looping]} border.", err=True)
        settings = {"": LifeSettings.of(world, steps)}
        check_and_exit(EXERCISE, settings, outputs, without=[Path(world_file)], as_json=as_json)
    with click.progressbar(range(steps), file=sys.stderr, hidden=not sys.stderr.isatty(), update_min_steps=50) as bar:
        for _ in bar:
            world = world.next()
    write_output(utf8_chunks(FORMATS["json" if as_json else kind].write(world)))


def _read_world(name: str, size: str | None, seed: int) -> tuple[World, list[str]]:
    """Read WORLD, with notices for the user. A test world's name means that world, unless a file has the same name."""
    test = None if Path(name).is_file() else _TESTS.get(name)
    with refusing("--size"):
        fixed = None if size is None else read_test_size(size) if test else read_size(size)
    if test:
        return replace(test.sized(fixed or USUAL_SIZE), seed=seed), []
    with refusing(name):
        pattern = read_pattern(read_text(name, MAX_WORLD_BYTES, world_text))
        return pattern.load_into(World(Grid(USUAL_SIDE, USUAL_SIDE), seed=seed), fixed)


def _read_rule_option(typed: str) -> Rule:
    """Read the value of --rule, which is a rule such as B3/S23, a rule's name, or the path of a rule file."""
    with refusing(f"--rule {typed[:100]}"), as_refusal():
        is_file = Path(typed).is_file() or typed.lower().endswith((".csv", ".txt"))
        return sheets.read_rule_file(read_text(typed)) if is_file else read_rule(typed)
