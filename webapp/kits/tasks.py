"""The slow work for an assignment's web page. A child process does it, so each function yields a file's bytes.

The file is a ZIP of named parts. After a refusal its only part is REFUSAL, which has one sentence on each line.
"""

from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import Any

from webapp.exercises.assignment_file import read_assignment
from webapp.formats.bad_input import BadInput
from webapp.formats.markdown import to_html
from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.kits.kit import as_zip, kit_files
from webapp.kits.results import judge_uploads

REFUSAL = "refusal"


def materials(assignment_text: str, _request: dict[str, Any]) -> Iterator[bytes]:
    """Make the `kit`, and the handout as `html`, `md`, and a `fragment` of a page.

    The parts `examples` and `untested` hold the names of the examples, and of the rules that none of them tests.
    """

    def parts(task: Task) -> dict[str, bytes]:
        files = kit_files(task)
        handouts = {
            "html": files["handout.html"],
            "md": files["handout.md"],
            "fragment": to_html(files["handout.md"].decode()).encode(),
        }
        names = {"examples": [each.name for each in task.examples], "untested": task.untested_rules()}
        return {"kit": as_zip(files), **handouts, **{part: " ".join(each).encode() for part, each in names.items()}}

    yield _packed(parts, assignment_text)


def verdict(assignment_text: str, request: dict[str, Any]) -> Iterator[bytes]:
    """Judge the request's `uploads`, each a name and its content in base64. The part `result` is a ProgramResult."""
    uploads = [(name, b64decode(data)) for name, data in request["uploads"]]
    yield _packed(lambda task: {"result": judge_uploads(task, uploads).model_dump_json().encode()}, assignment_text)


def _packed(make_parts: Callable[[Task], dict[str, bytes]], assignment_text: str) -> bytes:
    """Pack the parts that the function makes for this assignment, or else the reason why it refused."""
    try:
        return as_zip(make_parts(Task(read_assignment(assignment_text))))
    except (Refusal, BadInput) as error:
        return as_zip({REFUSAL: str(error).encode()})
