"""The kit's two runners, and the list of tests that they follow. docs/runners.md describes that list."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from webapp.checking.runs import RightOutput
from webapp.kits.examples import STANDARD_INPUT_FILE, Example, Task
from webapp.resources import TEMPLATES

_RUNNERS = {"java": "RunTests.java", "python": "run_tests.py"}


def runner_files(task: Task) -> dict[str, str]:
    """The text of the runners and of their list, by their paths in the kit. Every kit has the same runners."""
    rows: list[Sequence[str]] = [("kit", task.fingerprint), ("needs", "each" if task.assignment.outputs else "any")]
    for example in task.examples:
        rows += _rows_of(example, [output for output in example.right_outputs if _is_judged(output, task)])
    files = {f"{folder}/{name}": (TEMPLATES / "kit" / name).read_text("ascii") for folder, name in _RUNNERS.items()}
    return files | {"examples/tests.txt": "".join("\t".join(map(_escaped, row)) + "\n" for row in rows)}


def _is_judged(output: RightOutput, task: Task) -> bool:
    """Whether the runners compare with this output. If the assignment names outputs, only those count."""
    names, required = task.exercise.outputs, task.assignment.outputs
    return not required or (names.printed if output.is_printed else names.written) in required


def _rows_of(example: Example, outputs: Sequence[RightOutput]) -> Iterator[Sequence[str]]:
    """Yield the rows of the list that say how one example is run and judged."""
    yield "example", example.name
    yield from (("argument", argument) for argument in example.call.arguments.values())
    yield from (("file", name, source) for name, source in example.inputs.items())
    if example.call.stdin:
        yield "input", example.file_name(STANDARD_INPUT_FILE)
    if example.call.output_file:
        yield "output", example.call.output_file
    for output in outputs:
        yield "printed" if output.is_printed else "written", example.file_name(output.file_name)
        yield from (("fact", *fact) for fact in output.facts)


def _escaped(field: str) -> str:
    """Write % and control characters as a URL does, so that a field holds no tab or line end."""
    return re.sub(r"[%\x00-\x1f]", lambda found: quote(found[0]), field)
