"""A class's outputs, student by student, and the table of their verdicts."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from webapp.checking.verdicts import Judge, Result, check
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCES
from webapp.formats.words import count, printable, shorten
from webapp.marking import downloads
from webapp.marking.submissions import Submission

Json = dict[str, Any]

_NO_OUTPUTS = re.compile(
    r"\.(?:java|class|jar|py|pyc|ipynb|c|cpp|h|js|sh|bat|md|xml|iml|json|toml|ya?ml|gradle|properties|ctxt|bluej)$"
    r"|(?:^|/)(?:read_?me[^/]*|licen[cs]e[^/]*|makefile|gradlew|mvnw|requirements\.txt)$",
    re.IGNORECASE,
)
_MEANT_AS_OUTPUT = re.compile(r"(?:\.csv|\.out|out[^/]*|text entry\.txt)$", re.IGNORECASE)


def checked(handed_in: Sequence[Submission], exercise: Judge, start: int = 0) -> Iterator[list[Result]]:
    """The results for each, from number `start` on. Two loose files are checked together."""
    if [each.student for each in handed_in] == [None, None]:
        both = exercise.together([check(exercise, each.handed_in[""]) for each in handed_in])
        yield from [[result] for result in both][start:]
        return
    for each in handed_in[start:]:
        yield [check(exercise, each.handed_in[""])] if each.student is None else _of_a_student(each, exercise)


def as_theirs(submission: Submission, results: Iterable[Result]) -> list[Result]:
    if submission.student is None:
        return list(results)
    whose = {"student": submission.student, "student_id": submission.id}
    whose = {key: shorten(printable(text), 200) for key, text in whose.items()}
    return [result.model_copy(update=whose) for result in results]


def possible_outputs(files: Mapping[str, File]) -> dict[str, File]:
    return {path: files[path] for path in sorted(files) if not _NO_OUTPUTS.search(path)}


def _of_a_student(submission: Submission, exercise: Judge) -> list[Result]:
    """What lies beside an output is passed over. Without any, there is still one result."""
    try:
        files = submission.files()
    except Refusal as refusal:
        return as_theirs(submission, [check(exercise, archives.unreadable(submission.place, str(refusal)))])
    judged = {path: check(exercise, file) for path, file in possible_outputs(files).items()}
    outputs = [
        result
        for path, result in judged.items()
        if result.verdict != "unreadable" or (result.diagnosis and _MEANT_AS_OUTPUT.search(path))
    ]
    if kept := exercise.together(as_theirs(submission, outputs)):
        return kept
    unreadable = {path: result for path, result in judged.items() if result.verdict == "unreadable"}
    why = _why(files, unreadable, can_be_marked=bool(exercise.aspects))
    return as_theirs(submission, [check(exercise, archives.unreadable(submission.place, why))])


def _why(files: Mapping[str, File], judged: Mapping[str, Result], *, can_be_marked: bool) -> str:
    if not files:
        return "No output: nothing was handed in."
    meant = [path for path in judged if _MEANT_AS_OUTPUT.search(path)]
    if not meant and (sources := sum(path.lower().endswith(SOURCES) for path in files)):
        advice = " The command “goldfetchers grade” runs and marks programs." if can_be_marked else ""
        return f"No output, but {count(sources, 'source file')}.{advice}"
    if likeliest := next(iter(meant or judged), None):
        return printable(f"No output. {PurePosixPath(likeliest).name}: {judged[likeliest].message}")
    return f"No output among {count(len(files), 'file')}."


def by_student(results: Iterable[Result]) -> list[list[Result]]:
    """A loose file stands for a student of its own."""
    groups: dict[object, list[Result]] = {}
    for place, result in enumerate(results):
        key = place if result.student is None else result.student_id or result.student
        groups.setdefault(key, []).append(result)
    return list(groups.values())


def submissions_of(request: Json) -> list[Submission]:
    uploads = [(name, b64decode(data)) for name, data in request["uploads"]]
    return downloads.in_uploads(uploads, of_students=request.get("of_students", False))


def job(request: Json, exercise: Judge) -> Iterator[tuple[float, Json]]:
    handed_in = submissions_of(request)
    return table(request, len(handed_in), checked(handed_in, exercise, done_in(request.get("so_far") or {})))


def table(request: Json, handed_in: int, batches: Iterable[list[Result]]) -> Iterator[tuple[float, Json]]:
    """A check as a job. Its `rows` grow or, for late work, take the place of those that it was given at the start."""
    so_far = request.get("so_far") or {}
    rows, done = list(so_far.get("rows", [])), done_in(so_far)
    earlier = set(request.get("earlier", ()))
    for batch in batches:
        new = [result.model_dump(exclude_defaults=True) for result in batch]
        if (key := whose(new[0])) in earlier:
            earlier.remove(key)
            at = next((place for place, row in enumerate(rows) if whose(row) == key), len(rows))
            rows[at:] = [*new, *(row for row in rows[at:] if whose(row) != key)]
        else:
            rows += new
        done += 1
        yield done / handed_in, {"rows": rows, "done": done}


def done_in(result: Json) -> int:
    """An older stored check has one row for each."""
    return int(result.get("done", len(result.get("rows", []))))


def whose(row: Json) -> str:
    """The same for a student's earlier and later work. For a loose file it is the path inside its ZIP."""
    return str(row.get("student_id") or row.get("student") or re.sub(r"(?i)^.*?\.zip/", "", row.get("file", "")))
