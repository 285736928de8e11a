"""goldfetchers check"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from webapp.checking.verdicts import Result, check, common_mistakes
from webapp.cli.company import load_config, rule_options
from webapp.cli.files import BadInput, refusing, write_output
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.decoding import MEGABYTE
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count
from webapp.simulations.gold.checking.exercise import GoldExercise
from webapp.simulations.gold.checking.mistakes import MISTAKES
from webapp.simulations.gold.checking.output import MAX_OUTPUT_BYTES


@click.command("check")
@click.argument("config_file", metavar="CONFIG")
@click.argument("outputs", metavar="OUTPUT...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Forgive only encoding and line ends.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
@rule_options
def command(config_file: str, outputs: tuple[str, ...], strict: bool, as_json: bool, **rules: str | None) -> None:
    """Check the CSV reports or transcripts that programs wrote for CONFIG.

    Each OUTPUT is a file, a folder or a ZIP. The exit status is 1 if any is a mismatch or unreadable.
    """
    exercise = GoldExercise(load_config(config_file, "Check", **rules), strict=strict)
    names = [name for output in outputs for name in _names_in(output, Path(config_file))]
    results = [check(exercise, file) for name in names for file in _files_in(name)]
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


def _files_in(name: str) -> list[File]:
    try:
        with click.open_file(name, "rb") as file:
            data = file.read(MAX_OUTPUT_BYTES + 1)
    except OSError as error:
        return [archives.unreadable(name, f"{error.strerror}.")]
    if len(data) > MAX_OUTPUT_BYTES:
        return [archives.unreadable(name, f"The file is larger than the limit of {MAX_OUTPUT_BYTES // MEGABYTE} MB.")]
    with refusing(name):
        return archives.unpacked(name, data)


def _in_words(results: list[Result]) -> Iterator[str]:
    for result in results:
        where = "" if result.first_day is None else f" from day {result.first_day}"
        yield f"{result.file}: {result.verdict}{where}. {result.message}\n"
        for excerpt in result.excerpts:
            for row in [row for row in excerpt.rows if row.differs][:3]:
                yield f"  Day {excerpt.day}{', ' + row.label.lower() if row.label else ''}\n"
                yield f"    expected: {row.expected or '(nothing)'}\n    found:    {row.actual or '(nothing)'}\n"
        if result.verdict == "mismatch":
            yield f"  {result.diagnosis_lead}\n"
        for code in result.diagnosis:
            yield f"    {code}: {MISTAKES[code].title}. {MISTAKES[code].hint}\n"
        yield from (f"  Note: {note}\n" for note in result.notes)
    if len(results) > 1:
        verdicts = Counter(result.verdict for result in results)
        yield f"\n{count(len(results), 'file')}: {', '.join(f'{n} {verdict}' for verdict, n in verdicts.items())}.\n"
        yield from (f"  {times} × {code}: {MISTAKES[code].title}\n" for code, times in common_mistakes(results))
