"""The outputs for a whole test pack, each with the config that it is for."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import PureWindowsPath
from typing import NamedTuple

from webapp.checking.verdicts import Result, check
from webapp.exercises.gold.explaining.report_and_transcript import cross_check
from webapp.exercises.gold.judge import GoldJudge
from webapp.formats.archives import File, unreadable
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal, describe
from webapp.marking import classes
from webapp.marking.submissions import Submission
from webapp.simulations.gold.config import Config, refuse_if_it_changes
from webapp.simulations.gold.reading import read_config

MOST_TESTS, LARGEST_TEST = 20, 2_000  # bytes of a pack's config
_CONFIG_NAME = re.compile(r"test(\d{1,3})_config\.txt", re.IGNORECASE)
_NUMBERS = re.compile(r"test[ _-]?0*(\d{1,3})(?!\d)", re.IGNORECASE), re.compile(r"(?<!\d)0*(\d{1,3})(?!\d)")
_PACK_NAME = re.compile(r"test.pack\b.*", re.IGNORECASE)
_OTHER_NUMBER = re.compile(r"(?:proj(?:ect)?|lab|hw|part|assignment)[ _-]?\d+|\(\d+\)", re.IGNORECASE)

Tests = Mapping[str, Config]
"""A pack's configs, by their numbers."""


class Entry(NamedTuple):
    file: File
    test: str = ""


def tests_among(files: Sequence[File], rules: Mapping[str, str]) -> dict[str, Config]:
    """The configs of a test pack, if these files hold them."""
    found = {name[1]: file for file in files if (name := _CONFIG_NAME.fullmatch(PureWindowsPath(file.name).name))}
    if len(found) > MOST_TESTS or any(file.size > LARGEST_TEST for file in found.values()):
        raise Refusal.because(f"A test pack has at most {MOST_TESTS} configs, of {LARGEST_TEST:,} bytes each.")
    if len(set(map(int, found))) < len(found):
        raise Refusal.because("Two configs have the same number, as test1_config.txt and test01_config.txt do.")
    tests = {}
    for number in sorted(found, key=int):
        try:
            tests[number] = read_config(decode(found[number].read()), rules)
            refuse_if_it_changes(tests[number], "Check")
        except Refusal as refusal:
            raise Refusal.because(f"{found[number].name}: {refusal.problems[0]}") from None
    return tests


def entries(files: Sequence[File], tests: Tests) -> list[Entry]:
    """They go by test, with one for each test that has no output."""
    by_test: dict[str, list[File]] = {number: [] for number in tests}
    test_numbered = {int(number): number for number in tests}  # so that 01 and 1 are one test
    strays = []
    for file in files:
        name = PureWindowsPath(file.name).name
        if not (_CONFIG_NAME.fullmatch(name) or name.lower() == "readme.txt"):
            numbers = [number for pattern in _NUMBERS for number in pattern.findall(_OTHER_NUMBER.sub("", name))[:1]]
            numbers += _NUMBERS[0].findall(str(PureWindowsPath(file.name).parent))[-1:]
            if numbers and int(numbers[0]) in test_numbered:
                by_test[test_numbered[int(numbers[0])]].append(file)
            else:
                strays.append(
                    unreadable(file.name, "Its name doesn’t say which test it is for, as test1_out.csv does.")
                )
    return [
        *[
            Entry(file, number)
            for number, its in by_test.items()
            for file in its or [unreadable(f"test{number}", "No output was handed in for this test.")]
        ],
        *map(Entry, strays),
    ]


def results(handed_in: Sequence[Entry], exercise_for: Callable[[str], GoldJudge], start: int = 0) -> Iterator[Result]:
    """From entry number `start` on. Two files for one config are checked together."""
    exercise_for, place = cache(exercise_for), 0

    def judged(file: File, test: str) -> Result:
        return check(exercise_for(test), file).model_copy(update={"details": {"test": test}})

    for test, group in groupby(handed_in, key=lambda entry: entry.test):
        files, done = [entry.file for entry in group], max(0, start - place)
        if len(files) == 2 and done < 2:
            yield from cross_check([judged(file, test) for file in files])[done:]
        else:
            yield from (judged(file, test) for file in files[done:])
        place += len(files)


def is_a_class(handed_in: Sequence[Submission]) -> bool:
    """One student may also keep a folder for each test."""
    names = [each.student for each in handed_in if each.student is not None]
    return len(names) > 1 and not any(_NUMBERS[0].fullmatch(name) for name in names)


def refuse_if_nobodys(handed_in: Sequence[Submission]) -> None:
    """For late work, as a row that is nobody's would stay in the table."""
    for each in handed_in:
        if each.student is None or _PACK_NAME.fullmatch(each.student):
            raise Refusal.because(
                f"The name {describe(each.place)} doesn’t say whose work it is. "
                "Put each student’s outputs in a ZIP that has their name."
            )


def by_student(
    handed_in: Sequence[Submission], tests: Tests, exercise_for: Callable[[str], GoldJudge]
) -> Iterator[list[Result]]:
    """What lies beside the outputs is passed over."""
    exercise_for = cache(exercise_for)
    for submission in handed_in:
        try:
            if submission.student is None:
                raise Refusal.because("Its name doesn’t say whose it is.")
            files = classes.possible_outputs(submission.files()).items()
            its = entries([file._replace(name=path) for path, file in files], tests)
            its = [entry for entry in its if entry.test]
        except Refusal as refusal:
            its = [Entry(unreadable(submission.place, str(refusal)))]
        yield classes.as_theirs(submission, results(its, exercise_for))
