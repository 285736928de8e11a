"""goldfetchers check"""

import gc
from pathlib import Path

import click

from webapp.cli import handed_in
from webapp.cli.company import load_config, rule_options
from webapp.cli.verdicts import checked, report
from webapp.countdown import countdown
from webapp.exercises.gold import hand_in
from webapp.exercises.gold.exercise import EXERCISE
from webapp.exercises.gold.judge import GoldJudge
from webapp.formats.bad_input import refusing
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
    tests = _tests_in(config_file, {rule: value for rule, value in rules.items() if value is not None})
    config = next(iter(tests.values())) if tests else load_config(config_file, "Check", **rules)

    def exercise_for(test: str) -> GoldJudge:
        return GoldJudge(tests.get(test, config), strict=strict, any_order=countdown if any_order else None)

    gc.freeze()  # or each collection during the search would go through all that was imported
    may_be_a_class = tests and "-" not in outputs  # standard input can be read only once
    if may_be_a_class and hand_in.is_a_class(students := handed_in.submissions(outputs, without=[Path(config_file)])):
        results = [result for batch in hand_in.by_student(students, tests, exercise_for) for result in batch]
    elif tests:
        files = [file for output in outputs for file in handed_in.files_in(output, [Path(config_file)])]
        results = list(hand_in.results(hand_in.entries(files, tests), exercise_for))
    else:
        results = checked(outputs, exercise_for(""), without=[Path(config_file)])
    report(outputs, results, EXERCISE, as_json=as_json)


def _tests_in(name: str, rules: dict[str, str]) -> dict[str, Config]:
    """If it is a test pack, as a ZIP or a folder."""
    if not (Path(name).is_dir() or name.lower().endswith(".zip")):
        return {}
    with refusing(name):
        return hand_in.tests_among(handed_in.files_in(name), rules)
