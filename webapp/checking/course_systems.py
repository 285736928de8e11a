"""How Canvas, Moodle, Blackboard and Gradescope name a student's files in their downloads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from webapp.formats.archives import File
from webapp.formats.decoding import decode
from webapp.formats.html_text import typed_text
from webapp.formats.problems import Refusal

GRADESCOPE_NAMES = "submission_metadata.yml"
GRADESCOPE_FOLDER = re.compile(r"submission_\d+")

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_(?P<kind>file|onlinetext|comments)_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<head>.+)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[^\W_]+)(?:_LATE)?|(?P<name>[^A-Z\s]+?)(?:_LATE|_late)?_(?P<id>\d+))"
    r"_(?:\d{3,}_(?P<file>.+)|(?P<page>text|link)\.html)"
)
_COURSE = re.compile(r"(?P<name>.+?)[_ -]proj(?:ect)?\d*(?:\.zip)?", re.IGNORECASE)
_RESUBMITTED = re.compile(r"-\d+(?=\.(?:java|py)$)")  # Java needs the file to be named after its class
_TEXT_ENTRY = "text entry.txt"
_LONGEST_NAME = 400


class Named(NamedTuple):
    """What a name at the top of a download says. Its `file` is the student's own name for it, if it is theirs."""

    student: str
    id: str
    file: str | None
    attempt: str = ""
    is_text_entry: bool = False


def named(name: str) -> Named | None:
    if len(name) > _LONGEST_NAME:
        return None
    if found := _MOODLE.fullmatch(name):
        is_text = found["kind"] == "onlinetext"
        return Named(found["name"], found["id"], found["file"], is_text_entry=is_text)
    if found := _BLACKBOARD.fullmatch(name):
        head = found["head"]
        # A user name may hold a _ and so may the assignment's. The shorter is likelier to be whole.
        student = head.partition("_")[2] if " " in head.partition("_")[0] else head.rpartition("_")[2]
        student = student.rpartition("_")[2] if " " in student else student
        return Named(student or head, student or head, found["file"], found["attempt"])
    if found := _CANVAS.fullmatch(name):
        student = found["name"] or f"anon_{found['anonymous']}"
        file = _RESUBMITTED.sub("", found["file"]) if found["file"] else name if found["page"] == "text" else None
        return Named(student, found["id"] or found["anonymous"], file, is_text_entry=found["page"] == "text")
    return None


def user_name(name: str) -> str | None:
    """From the course's own username_proj3.zip."""
    found = _COURSE.fullmatch(name[:_LONGEST_NAME])
    return found and found["name"]


def as_text(path: str, file: File) -> tuple[str, File]:
    """A text entry's page, as what was typed."""
    if not path.lower().endswith(".html"):
        return path, file
    return _TEXT_ENTRY, file._replace(read=partial(_typed, file))


def _typed(file: File) -> bytes:
    return typed_text(decode(file.read())).encode()


def submitters(metadata: File) -> dict[str, list[tuple[str, str]]]:
    """The names and ids for each of Gradescope's folders."""
    try:
        text = decode(metadata.read(), 50 * 1024 * 1024)
    except Refusal:
        return {}
    _, *parts = re.split(rf"(?m)^({GRADESCOPE_FOLDER.pattern}):", text)
    return {folder: list(_submitters_in(part)) for folder, part in zip(parts[::2], parts[1::2], strict=True)}


def _submitters_in(part: str) -> Iterator[tuple[str, str]]:
    """Only the list is parsed: the rest holds every autograder result, and would take minutes."""
    import yaml  # it takes a tenth of the command's start-up

    block = re.search(r"(?m)^  :submitters:.*\n(?:  [- ].*\n?)*", part[:1_500])
    with suppress(yaml.YAMLError, RecursionError, TypeError, AttributeError):
        for each in yaml.load(block[0], yaml.BaseLoader)[":submitters"] if block else ():
            name, sid, email = [each.get(key, "").strip() for key in (":name", ":sid", ":email")]
            if name or email:
                yield name or email, sid or email
