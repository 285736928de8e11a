"""goldfetchers check"""

import gc
import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from zipfile import is_zipfile

import click

from webapp.checking.verdicts import Result, common_mistakes
from webapp.cli.company import load_config, rule_options
from webapp.cli.files import BadInput, refusing, write_output
from webapp.cli.verdicts import in_words
from webapp.countdown import countdown
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count
from webapp.simulations.gold.checking import hand_in
from webapp.simulations.gold.checking.exercise import GoldExercise
from webapp.simulations.gold.checking.mistakes import MISTAKES
from webapp.simulations.gold.checking.output import MAX_OUTPUT_BYTES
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

    Each OUTPUT is a file, a folder or a ZIP. The exit status is 1 if any is a mismatch or unreadable.
    """
    tests = _tests_in(config_file, {rule: value for rule, value in rules.items() if value is not None})
    config = next(iter(tests.values())) if tests else load_config(config_file, "Check", **rules)

    def exercise_for(test: str) -> GoldExercise:
        return GoldExercise(tests.get(test, config), strict=strict, any_order=countdown if any_order else None)

    gc.freeze()  # or each collection during the search would go through all that was imported
    names = [name for output in outputs for name in _names_in(output, Path(config_file))]
    files = [file for name in names for file in _files_in(name)]
    results = list(hand_in.results(hand_in.entries(files, tests), exercise_for))
    if as_json:
        write_output(
            [json.dumps([result.as_json() for result in results], ensure_ascii=False, indent=2).encode(), b"\n"]
        )
    else:
        write_output(utf8_chunks(_in_words(results)))
    if missing := [output for output in outputs if output != "-" and not Path(output).exists()]:
        raise BadInput(f"{missing[0]}: No such file or directory.")
    sys.exit(0 if all(result.passes for result in results) else 1)


def _names_in(output: str, config: Path) -> list[str]:
    folder = Path(output)
    if output == "-" or not folder.is_dir():
        return [output]
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.resolve() != config.resolve()]
    if names := [str(path) for path in files if not archives.is_litter(str(path.relative_to(folder)))]:
        return names
    raise BadInput(f"{output}: This folder holds no files to check.")


def _tests_in(name: str, rules: dict[str, str]) -> dict[str, Config]:
    """If it is a test pack, as a ZIP or a folder."""
    if not (Path(name).is_dir() or name.lower().endswith(".zip")):
        return {}
    with refusing(name):
        files = [file for each in _names_in(name, Path()) for file in _files_in(each)]
        return hand_in.tests_among(files, rules)


def _files_in(name: str) -> list[File]:
    """A plain file is read only when its turn comes."""
    path = Path(name)
    if path.is_file() and path.suffix.lower() != ".zip" and not is_zipfile(path):
        return [File(name, path.stat().st_size, partial(_read, name))]
    try:
        data = _read(name)
    except Refusal as refusal:
        return [archives.unreadable(name, str(refusal))]
    with refusing(name):
        return archives.unpacked(name, data)


def _read(name: str) -> bytes:
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(MAX_OUTPUT_BYTES + 1)
    except OSError as error:
        raise Refusal.because(f"{error.strerror}.") from None
    if len(data) > MAX_OUTPUT_BYTES:
        raise Refusal.because(f"The file is larger than the limit of {MAX_OUTPUT_BYTES // MEGABYTE} MB.")
    return data


def _in_words(results: list[Result]) -> Iterator[str]:
    for result in results:
        yield from in_words(result, MISTAKES)
    if len(results) > 1:
        verdicts = Counter(result.verdict for result in results)
        yield f"\n{count(len(results), 'file')}: {', '.join(f'{n} {verdict}' for verdict, n in verdicts.items())}.\n"
        yield from (f"  {times} × {code}: {MISTAKES[code].title}\n" for code, times in common_mistakes(results))
