"""An assignment's kit, its handout and a student's verdict. A child process makes each once, and it is cached."""

import json
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from threading import Condition
from typing import BinaryIO
from zipfile import ZipFile

from cachetools import LRUCache, cached
from flask import current_app, session
from markupsafe import Markup

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Problem, Refusal
from webapp.jobs.files import FileRecipe
from webapp.kits.tasks import REFUSAL
from webapp.marking.testing.results import ProgramResult
from webapp.storage.store import Run
from webapp.web.frame.admission import build_in_subprocess
from webapp.web.teach.stored import text_of

_SECONDS = 2  # the cost of either kind of work

Parts = dict[str, bytes]


# With the condition, a class that opens its link at the same time waits for one child process.
@cached(LRUCache(32 * MEGABYTE, lambda parts: sum(map(len, parts.values()))), condition=Condition())
def materials(assignment_text: str) -> Parts:
    """The kit and the handouts of an assignment file. Raises a Refusal if no examples can be made for it."""
    recipe = FileRecipe("webapp.kits.tasks:materials", json.dumps(assignment_text), {})
    return _unpack(build_in_subprocess(recipe, _SECONDS))


def handout_fragment(assignment_text: str) -> Markup:
    """The handout as HTML to put in a page."""
    return Markup(materials(assignment_text)["fragment"].decode())


def example_names(assignment_text: str) -> list[str]:
    """The names of the kit's examples."""
    return materials(assignment_text)["examples"].decode().split()


def untested_rules(assignment_text: str) -> list[str]:
    """The rules that a program can ignore, and still pass every example."""
    return materials(assignment_text)["untested"].decode().split()


def judge(run: Run, uploads: list[tuple[str, bytes]]) -> str:
    """Judge a student's uploads, and return a name for the verdict. Raises a Refusal for files that can't be judged.

    The verdict stays in the cache of files, and the student's cookie names it. So the teacher's storage doesn't grow.
    """
    request = {"uploads": [(name, b64encode(data).decode()) for name, data in uploads]}
    recipe = FileRecipe("webapp.kits.tasks:verdict", json.dumps(text_of(run)), request)
    _unpack(build_in_subprocess(recipe, _SECONDS))
    name = recipe.path_in(Path()).name
    session["verdict"] = [run.share_key, run.revision, name]
    return name


def latest_verdict(run: Run) -> ProgramResult | None:
    """This browser's latest verdict, if it is for the assignment as it is now, and is still cached."""
    *made_for, name = session.get("verdict", [""])
    if made_for == [run.share_key, run.revision]:
        with suppress(FileNotFoundError):
            file = (current_app.extensions["shared_folder"] / name).open("rb")
            return ProgramResult.model_validate_json(_unpack(file)["result"])
    return None


def _unpack(file: BinaryIO) -> Parts:
    """Read the parts of a child's file, and close it. Raises the Refusal that it holds, if it holds one."""
    with file, ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    if REFUSAL in parts:
        raise Refusal(map(Problem, parts[REFUSAL].decode().splitlines()))
    return parts
