"""A time-out counts only if it comes again when the program runs alone."""

import pytest

from tests.classes import marks_in, python_with
from tests.marking import QuickTeacher


@pytest.mark.full
def test_a_time_out_is_tried_again_before_it_counts_and_an_endless_loop_is_run_only_once_more(tmp_path):
    once, runs = tmp_path / "once", tmp_path / "runs"
    teacher = QuickTeacher(tmp_path, "--unsandboxed", "--config", "seven.txt", "--seconds", "2")
    unlucky = python_with(f"if not os.path.exists({str(once)!r}): open({str(once)!r}, 'w'); time.sleep(60)")
    endless = python_with(f"with open({str(runs)!r}, 'a') as log: log.write('.')\ntime.sleep(60)")
    teacher.receives({"ann": unlucky, "bo": endless})
    assert teacher.grade().returncode == 0
    assert [(row["score"], row["status"]) for row in marks_in(teacher.marks).values()] == [
        ("100", "pass"),
        ("0", "timeout"),
    ]
    assert runs.read_text() == ".."
