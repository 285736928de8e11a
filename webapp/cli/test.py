"""goldfetchers test"""

import secrets
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any, Unpack

import click

from webapp.cli import handed_in
from webapp.cli.files import write_output
from webapp.cli.supervision import supervised
from webapp.cli.testing import Options, in_words, test_options, tester_for
from webapp.cli.verdicts import write_json
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.exercises.gold.auditing.patterns import ASPECT_WORDS
from webapp.formats.archives import File
from webapp.formats.bad_input import BadInput, refusing
from webapp.marking.marks import Case, Scheme, Tested, read_weights
from webapp.marking.submissions import Submission
from webapp.programs.running import CommandRunner
from webapp.programs.sandbox import Sandbox

_NOTHING_TO_RUN = "missing", "no-main", "ambiguous", "unreadable"


@click.command("test")
@click.argument("folder", metavar="[FOLDER]", default=".", type=click.Path(exists=True))
@test_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
@click.option("--gradescope", metavar="FILE", help="Write Gradescope's results.json.")
def command(folder: str, as_json: bool, gradescope: str | None, **options: Unpack[Options]) -> None:
    """Build the Java or Python program in FOLDER, and run it on many configs. It works on a copy.

    The exit status is 1 if the program fails.
    """
    if as_json and gradescope:
        raise BadInput("Give --json or --gradescope, not both.")
    submission = _project(folder)
    seed = options["seed"] if options["seed"] is not None else secrets.randbelow(10**6) if gradescope else 1
    _say("Building…")
    tester = tester_for(options, seed, for_a_mark=bool(gradescope))
    with supervised():
        sandbox = Sandbox.for_own_program()
        tester.runner, tester.say = CommandRunner(None if sandbox.why_unavailable() else sandbox), _say
        tested = tester.test(handed_in.in_memory(submission))
    if gradescope:
        with refusing(gradescope):
            write_json(_for_gradescope(tested, seed), gradescope)
    elif tested.status in _NOTHING_TO_RUN:
        is_empty = not submission.handed_in
        raise BadInput(f"{folder}: {'This folder is empty.' if is_empty else tested.detail}")
    if as_json:
        write_json(tested.as_json() | {"seed": seed})
    else:
        words = "".join(["\n", *in_words(tested)])
        if sys.stdout.isatty():
            click.echo(words, nl=False)
        else:
            write_output([click.unstyle(words).encode()])
    sys.exit(0 if tested.passes else 1)


def _project(name: str) -> Submission:
    """It may also be the ZIP that is to be handed in, or a single source."""
    with refusing(name):
        found = handed_in.folder(Path(name)) if Path(name).is_dir() else handed_in.part(name)
    return Submission("", name, handed_in={Path(name).name: found} if isinstance(found, File) else found.files)


def _say(news: str | Case) -> None:
    if isinstance(news, Case):
        status = click.style(f"{news.status:<5}", "green" if news.passes else "red")
        news = f"  {status} {news.result.file}"
    click.echo(news, err=True)


def _for_gradescope(tested: Tested, seed: int) -> dict[str, Any]:
    scheme = Scheme(Decimal(100), read_weights(None, ASPECTS))
    tests = [
        _test(ASPECT_WORDS[aspect].capitalize(), scheme.worth(aspect), tested.holds(aspect), _where(tested, aspect))
        for aspect in ASPECTS
    ]
    if extra := scheme.extra_credit(tested):
        tests.append(_test("Extra credit", extra, True, "Every dwarf gets to work.") | {"max_score": 0})
    words = click.unstyle("".join(in_words(tested)))
    again = "--stage teams" if tested.only else f"--seed {seed}"
    return {
        "score": float(scheme.score(tested) + extra),
        "output": f"{words}\nTo run the same configs yourself: goldfetchers test {again}",
        "output_format": "text",
        "tests": tests,
    }


def _test(name: str, worth: Decimal, holds: bool, output: str) -> dict[str, Any]:
    score = {"score": float(worth * holds), "max_score": float(worth), "status": "passed" if holds else "failed"}
    return {"name": name, **score, "output": output, "visibility": "visible"}


def _where(tested: Tested, aspect: str) -> str:
    if not tested.cases:
        return tested.status_in_words
    case = next((case for case in tested.cases if not case.holds(aspect)), None)
    if not case:
        return "It holds for every config."
    is_broken = case.result.aspects.get(aspect) is False
    return f"{'It is wrong' if is_broken else 'The output is too short or broken to show it'} for {case.result.file}."
