"""How Canvas, Moodle, Blackboard and Gradescope name a student's files in their downloads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from os.path import commonprefix
from typing import NamedTuple

from webapp.formats.archives import File, Unavailable, without_archive_suffix
from webapp.formats.decoding import MAX_FILE_BYTES, MEGABYTE, decode
from webapp.formats.html_text import typed_text
from webapp.formats.problems import Refusal

GRADESCOPE_NAMES = "submission_metadata.yml"
GRADESCOPE_FOLDER = re.compile(r"submission_\d+")

_MOODLE = re.compile(  # only the folder of the “Default group” has no id
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>file|onlinetext|comments)_?(?P<file>.*)"
)
_BLACKBOARD = re.compile(r"(?P<head>.+)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_CANVAS = re.compile(
    r"(?P<who>(?:LATE_)?anon_(?P<anonymous>[^\W_]+)(?:_LATE)?|(?P<name>[^A-Z\s]+?)(?:_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<file_id>\d{3,})_(?P<file>.+)|(?P<page>text|link)\.html)"
)
_COURSE = re.compile(r"(?P<name>.+?)[_ -]proj(?:ect)?\d*(?:\.py|\.java)?", re.IGNORECASE)
# Canvas adds a number or a UUID to a file that is handed in again, but programs find their files by name.
_RESUBMITTED = re.compile(r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.\w+|\.tar\.gz)?$)")
_RENAMED_AT_ONCE = ".java", ".py", ".c", ".cc", ".cpp", ".h", ".hpp"  # stored hashes of work depend on this list
_TEXT_ENTRY = "text entry.txt"
_LONGEST_NAME = 400
_LONGEST_LIST_OF_SUBMITTERS = 1_500


class Owner(NamedTuple):
    """Whose a file or folder is, as read from the name that a course system gave it."""

    student: str
    id: str
    file: str | None  # the name that the student gave it; None for a receipt or a link
    attempt: str = ""  # its time stamp
    is_text_entry: bool = False
    is_late: bool = False
    upload: int = 0  # Canvas's id for the file
    is_from_moodle: bool = False


class Submitters(NamedTuple):
    """What Gradescope's metadata says about one submission."""

    students: list[tuple[str, str]]  # their names and ids
    time_stamp: str = ""


def owners_in(top: Mapping[str, Mapping[str, File]]) -> dict[str, Owner]:
    """Read the owner from each name at the top of a download that a course system made.

    The names are read together, because one alone may only look like a course system's.
    """
    names = [name for name in top if len(name) <= _LONGEST_NAME]
    projects = {name: without_archive_suffix(name) for name in names}
    with_the_id = defaultdict(set)
    for found in filter(None, map(_CANVAS.fullmatch, names)):
        if found["file_id"] and (projects[found[0]] != found[0] or "" not in top[found[0]]):
            with_the_id[found["id"], found["file_id"]].add(projects[found[0]])
    # Canvas gives each upload an id of its own, so it didn't name both cs_101_2026_ann and cs_101_2026_bo.
    lookalikes = {project for alike in with_the_id.values() if len(alike) > 1 for project in alike}
    assignment = _blackboard_assignment({name: top[name].get("") for name in names})
    owners = {name: owner_in(name, assignment) for name in names if projects[name] not in lookalikes}
    return {name: owner for name, owner in owners.items() if owner}


def _blackboard_assignment(files: Mapping[str, File | None]) -> str:
    """Find the assignment's title that begins Blackboard's file names, or "" if it is not clear.

    The title and a user name may both hold a _. A receipt tells them apart, and so does what all names share.
    """
    attempts = list(filter(None, map(_BLACKBOARD.fullmatch, files)))
    heads = {attempt["head"] for attempt in attempts}
    shared = commonprefix(list(heads))  # noqa: RUF071 (these are not paths)
    for receipt in [files[attempt[0]] for attempt in attempts if not attempt["file"]][:1]:
        title = receipt and re.search(r"(?m)^Assignment: (.*\S)", _text_of(receipt))
        if title and shared.startswith(f"{title[1]}_"):
            return title[1]
    return shared.rpartition("_")[0] if len(heads) > 1 else ""


def _text_of(file: File, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file that names students, or nothing if it isn't text."""
    try:
        return decode(file.read(), limit)
    except Unavailable:
        raise  # without it, the students could get other names
    except Refusal:
        return ""


def owner_in(name: str, assignment: str = "") -> Owner | None:
    """Read the owner from one name made by Moodle, Blackboard or Canvas. Returns None for any other name."""
    if len(name) > _LONGEST_NAME:
        return None
    if found := _MOODLE.fullmatch(name):
        is_text = found["kind"] == "onlinetext"
        return Owner(found["name"], found["id"] or "", found["file"], is_text_entry=is_text, is_from_moodle=True)
    if found := _BLACKBOARD.fullmatch(name):
        head = found["head"]
        has_title = assignment or " " in head.partition("_")[0]
        student = head[len(assignment) :].partition("_")[2] if has_title else head.rpartition("_")[2]
        student = student.rpartition("_")[2] if " " in student else student
        time_stamp = "{}-{}-{} {}:{}:{}".format(*found["attempt"].split("-"))
        return Owner(student or head, student or head, found["file"], time_stamp)
    if found := _CANVAS.fullmatch(name):
        student = found["name"] or f"anon_{found['anonymous']}"
        file = name if found["page"] == "text" else None
        if found["file"]:
            file = first_name(found["file"]) if found["file"].endswith(_RENAMED_AT_ONCE) else found["file"]
        is_text, is_late = found["page"] == "text", bool(re.search(r"LATE|_late_\d+$", found["who"]))
        its_id, upload = found["id"] or found["anonymous"], int(found["file_id"] or 0)
        return Owner(student, its_id, file, is_text_entry=is_text, is_late=is_late, upload=upload)
    return None


def first_name(name: str) -> str:
    """The name that a file had at first, if Canvas has numbered it: readme.txt for readme-1.txt."""
    return _RESUBMITTED.sub("", name)


def user_name(name: str) -> str | None:
    """The user name in a name such as username_proj3.zip, which the course asks for. None for other names."""
    found = _COURSE.fullmatch(without_archive_suffix(name[:_LONGEST_NAME]))
    return found and found["name"]


def as_text(path: str, file: File) -> tuple[str, File]:
    """Turn the HTML page of a text entry into a text file of what was typed. Other files stay as they are."""
    if not path.lower().endswith(".html"):
        return path, file
    return _TEXT_ENTRY, file._replace(read=partial(_typed, file))


def _typed(file: File) -> bytes:
    """The text that a student typed, taken from the HTML page of their text entry."""
    return typed_text(decode(file.read())).encode()


def submitters(metadata: File) -> dict[str, Submitters]:
    """Read Gradescope's metadata file: for each submission's folder, who handed it in and when."""
    text = _text_of(metadata, 50 * MEGABYTE)
    _, *parts = re.split(rf"(?m)^({GRADESCOPE_FOLDER.pattern}):", text)
    return {
        folder: Submitters(list(_submitters_in(part)), _time_stamp_in(part))
        for folder, part in zip(parts[::2], parts[1::2], strict=True)
    }


def _time_stamp_in(part: str) -> str:
    """The time stamp in one submission's part of Gradescope's metadata, in ISO form. "" if it has none."""
    found = re.search(r"""(?m)^  :created_at: +['"]?([\d-]{10}[ T][\d:]{8})[.\d]* ?(Z|[+-][\d:]{2,5})?""", part)
    return found[1] + (found[2] or "") if found else ""


def _submitters_in(part: str) -> Iterator[tuple[str, str]]:
    """The names and ids in one submission's part of Gradescope's metadata.

    Only the list is parsed: the rest holds every autograder result, and would take minutes.
    """
    import yaml  # it takes a tenth of the command's start-up

    block = re.search(r"(?m)^  :submitters:+(.*\n(?:  [- ].*\n?)*)", part[:_LONGEST_LIST_OF_SUBMITTERS])
    with suppress(yaml.YAMLError, RecursionError, TypeError, AttributeError):
        for each in yaml.load(block[1], yaml.BaseLoader) if block else ():
            name, sid, email = [each.get(key, "").strip() for key in (":name", ":sid", ":email")]
            if name or email:
                yield name or email, sid or email
