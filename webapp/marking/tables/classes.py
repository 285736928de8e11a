"""Judge the outputs that a class handed in, one submission at a time."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from webapp.checking.records import with_student
from webapp.checking.verdicts import Judge, Result, check
from webapp.formats.archives import File, unreadable
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import count, printable
from webapp.marking.intake.submissions import OWN_WORK, Submission, possible_outputs
from webapp.marking.tables import packs

_NAMED_LIKE_AN_OUTPUT = re.compile(r"(?:\.csv|\.out|out[^/]*|text entry\.txt)$", re.IGNORECASE)


def judge_submission(submission: Submission, judges: Mapping[str, Judge]) -> list[Result]:
    """Judge every output in a submission. There is always at least one result.

    `judges` has a judge for each test of a pack, by the test's number, or else a single judge at "".
    """
    judge = next(iter(judges.values()))
    try:
        if "" not in judges:
            results = _judge_pack(submission, judges)
        elif submission.student is None:
            results = _judge_files(list(submission.handed_in.values()), judge)
        else:
            results = _judge_student(submission, judge)
    except Refusal as refusal:
        results = [check(judge, unreadable(submission.location, str(refusal)))]
    return with_student(results, submission.student, submission.id)


def by_student(results: Iterable[Result]) -> list[list[Result]]:
    """Group results by student. Each result without a student is a group of its own."""
    groups: dict[object, list[Result]] = {}
    for position, result in enumerate(results):
        key = position if result.student is None else result.student_id or result.student
        groups.setdefault(key, []).append(result)
    return list(groups.values())


def _judge_files(files: list[File], judge: Judge) -> list[Result]:
    """Judge each file. Two files are also compared, as they may be the two outputs of one run."""
    results = [check(judge, file) for file in files]
    return judge.together(results) if len(results) == 2 else results


def _judge_student(submission: Submission, judge: Judge) -> list[Result]:
    """Judge a student's outputs, and skip their other files. Raises a Refusal that says why if there is no output."""
    files = submission.files()
    judged = {path: check(judge, file) for path, file in possible_outputs(files).items()}
    outputs = [
        result
        for path, result in judged.items()
        if result.verdict != "unreadable" or (result.diagnosis and _NAMED_LIKE_AN_OUTPUT.search(path))
    ]
    if kept := judge.together(with_student(outputs, submission.student, submission.id)):
        return kept
    unread = {path: result for path, result in judged.items() if result.verdict == "unreadable"}
    raise Refusal.because(_why_no_output(files, unread, can_be_marked=bool(judge.aspects)))


def _why_no_output(files: Mapping[str, File], unread: Mapping[str, Result], *, can_be_marked: bool) -> str:
    """A sentence that says what a student handed in instead of an output."""
    if not files:
        return "No output: nothing was handed in."
    meant = [path for path in unread if _NAMED_LIKE_AN_OUTPUT.search(path)]
    if not meant and (sources := sum(path.lower().endswith(SOURCE_ENDINGS) for path in files)):
        advice = " The command “goldfetchers grade” runs and marks programs." if can_be_marked else ""
        return f"No output, but {count(sources, 'source file')}.{advice}"
    if likeliest := next(iter(meant or unread), None):
        return printable(f"No output. {PurePosixPath(likeliest).name}: {unread[likeliest].message}")
    return f"No output among {count(len(files), 'file')}."


def _judge_pack(submission: Submission, judges: Mapping[str, Judge]) -> list[Result]:
    """Judge a submission's outputs test by test. A test without an output gets a result that says so.

    Files that match no test are reported to someone who checks their own work, and skipped in a class.
    """
    if submission.student is not None:
        files = [file._replace(name=path) for path, file in possible_outputs(submission.files()).items()]
        outputs, strays = packs.by_test(files, judges)[0], list[File]()
    elif submission.location == OWN_WORK:
        outputs, strays = packs.by_test(submission.files().values(), judges)
    else:
        raise Refusal.because("Its name doesn’t say whose it is.")
    results = []
    for test, judge in judges.items():
        missing = unreadable(f"test{test}", "No output was handed in for this test.")
        judged = _judge_files(outputs[test] or [missing], judge)
        results += [result.model_copy(update={"details": result.details | {"test": test}}) for result in judged]
    why = "Its name doesn’t say which test it is for, as test1_out.csv does."
    return results + [check(judge, unreadable(file.name, why)) for file in strays]
