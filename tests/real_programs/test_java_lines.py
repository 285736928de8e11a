"""The line at fault in a Java program, through the command and in the sandbox."""

import json

from tests.benchmarks.lines import true_lines
from tests.classes import project, written
from tests.command import in_this_process
from tests.gradescope import SHORT_REST


def test_the_line_of_a_short_rest_is_found(tmp_path, patient_search):
    right, wrong = project("java_classes"), project("java_classes", SHORT_REST)
    arguments = "test", written(tmp_path / "mine", wrong), "--json", "--show-fix"
    lines = json.loads(in_this_process(list(map(str, arguments)), tmp_path, {"GOLDFETCHERS_NO_LINES": None}).stdout)[
        "lines"
    ]
    assert true_lines(right, wrong) & {(line["file"], line["line"]) for line in lines}
    assert all("+ " in line["fix"] for line in lines)
