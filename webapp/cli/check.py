"""goldfetchers check"""

from pathlib import Path

import click

from webapp.cli.company import load_config, rule_options
from webapp.cli.verdicts import check_and_exit
from webapp.exercises.gold import pack_reading
from webapp.exercises.gold.exercise import EXERCISE
from webapp.exercises.gold.settings import GoldSettings
from webapp.formats.archives import has_archive_name
from webapp.formats.bad_input import refusing
from webapp.marking import handed_in
from webapp.simulations.gold.config import Config


@click.command("check")
@click.argument("config_file", metavar="CONFIG")
@click.argument("outputs", metavar="OUTPUT...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Forgive only encoding and line ends.")
@click.option("--any-order", is_flag=True, help="Accept any schedule that keeps the union's rules.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
@rule_options
def command(
    config_file: str, outputs: tuple[str, ...], strict: bool, any_order: bool, as_json: bool, **rules: str | None
) -> None:
    """Check the CSV reports or transcripts that programs wrote for CONFIG, which may also be a test pack.

    Each OUTPUT is a file, a folder or a ZIP, such as a course system's download.
    The exit status is 1 if any is a mismatch or unreadable.
    """
    tests = _read_pack(config_file, {rule: value for rule, value in rules.items() if value is not None})
    settings = {
        test: GoldSettings(config=config, strict=strict, any_order=any_order)
        for test, config in (tests or {"": load_config(config_file, "Check", **rules)}).items()
    }
    check_and_exit(EXERCISE, settings, outputs, without=[Path(config_file)], as_json=as_json)


def _read_pack(name: str, rules: dict[str, str]) -> dict[str, Config]:
    """Read the configs of the test pack in this folder or archive, by their numbers. Empty if it is no pack."""
    if not (Path(name).is_dir() or has_archive_name(name)):
        return {}
    with refusing(name):
        return pack_reading.read_pack_configs(handed_in.files_in(name), rules)
