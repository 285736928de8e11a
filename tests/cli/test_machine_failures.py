"""No failure of ours becomes a student's mark, and a rerun finishes the job."""

import os
import signal
import sys
from zipfile import ZipFile

import psutil
import pytest

from tests.classes import RIGHT, marks_in, python_with, written
from tests.marking import Teacher, check_a_class_on_a_failing_machine, finished, wait_until, waiting_for
from webapp.cli.files import write_output
from webapp.programs.processes import TimeLimit

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It takes signals, /proc and a mount namespace.")
SEVEN = "--config", "seven.txt"
BOOK = {"book.csv": "Student,ID,Project 3 (5)\nann,1,\nbo,2,\ncy,3,\n"}


@pytest.fixture
def teacher(tmp_path):
    teacher = Teacher(written(tmp_path, BOOK), "--unsandboxed")
    yield teacher
    for process in teacher.processes():
        process.kill()


def test_a_class_on_a_failing_machine_ends_with_the_marks_of_an_undisturbed_run(tmp_path, full):
    check_a_class_on_a_failing_machine(tmp_path, *(500, 12) if full else (12, 4), "--unsandboxed")


def test_two_files_that_are_written_at_once_do_not_mix(tmp_path):
    def interrupted_by_another():
        yield b"Ann"
        write_output([b"Bo"], str(tmp_path / "bo"))

    write_output(interrupted_by_another(), str(tmp_path / "ann"))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"ann": b"Ann", "bo": b"Bo"}


def on_a_small_disk(folder):
    script = 'mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@"'
    return ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, folder]


def filling(disk):
    """A right program, but for the disk that fills as it starts. As Java's PrintWriter does, it hides the error."""
    fill = f"os.path.ismount('{disk}') and open('{disk}/filler', 'ab', 0).write(bytes(9 * 2**20))"
    steps = (f"with contextlib.suppress(OSError): exec({code!r}, globals())" for code in (fill, RIGHT["gold.py"]))
    return {"gold.py": "\n".join(["import contextlib, os", *steps])}


def test_a_temporary_disk_that_fills_is_named_and_costs_no_mark(teacher):
    teacher.receives({"ann": filling(teacher.temporary), "bo": filling(teacher.temporary)})
    done = teacher.grade(*SEVEN, "--gradebook", "book.csv", before=on_a_small_disk(teacher.temporary))
    assert (done.returncode, f"folder {teacher.temporary} is full" in done.stderr) == (2, True)
    assert [row["status"] for row in marks_in(teacher.marks).values()] == ["missing", "unmarked", "unmarked"]
    assert teacher.gradebook() == {"ann": "", "bo": "", "cy": "0"}
    assert "Not marked yet: 2 students" in (teacher.marks / "index.html").read_text("utf-8")
    assert teacher.grade().returncode == 0
    assert teacher.gradebook() == {"ann": "100", "bo": "100", "cy": "0"}


def test_gradescope_gets_no_score_from_a_full_disk(teacher):
    teacher.receives({"ann": filling(teacher.temporary)})
    arguments = "test", "class/ann", *SEVEN, "--gradescope", "results.json"
    without_bubblewrap = [*on_a_small_disk(teacher.temporary), "env", "PATH=/nowhere"]  # as in its container
    done = finished(teacher.start(*arguments, before=without_bubblewrap))
    assert (done.returncode, f"folder {teacher.temporary} is full" in done.stderr) == (2, True)
    assert not (teacher.folder / "results.json").exists()


def test_a_compiler_that_ran_out_of_room_and_cleaned_up_is_not_a_program_that_does_not_compile(teacher):
    teacher.receives({"ann": RIGHT})
    build = "head -c 20000000 /dev/zero >big; status=$?; rm big; exit $status"
    done = teacher.grade(*SEVEN, "--build", build, before=on_a_small_disk(teacher.temporary))
    assert (done.returncode, "is full" in done.stderr, teacher.scores()) == (2, True, {"ann": ""})


@pytest.mark.parametrize(
    ("javac", "cause"), [(None, "need a JDK"), ("#!/bin/sh\necho 'Error: no module' >&2; exit 1", "Error: no module")]
)
@pytest.mark.full
def test_without_a_working_jdk_only_java_stays_unmarked(teacher, javac, cause):
    teacher.receives({"ann": {"P.java": "class P { public static void main(String[] a) {} }"}, "bo": RIGHT})
    if javac:
        (written(teacher.folder / "jdk", {"bin/javac": javac, "lib/modules": ""}) / "bin/javac").chmod(0o755)
    done = teacher.grade(*SEVEN, env={"PATH": str(teacher.folder / "jdk/bin")})
    assert (done.returncode, cause in done.stderr, teacher.scores()) == (2, True, {"bo": "100", "ann": ""})


@pytest.mark.full
def test_a_missing_interpreter_is_ours_and_a_missing_program_is_the_students(teacher):
    teacher.receives({"ann": RIGHT})
    done = teacher.grade(*SEVEN, "--run", "no-such-ruby gold.rb")
    assert (done.returncode, "needs no-such-ruby" in done.stderr, teacher.scores()) == (2, True, {"ann": ""})
    assert (teacher.grade("--run", "./gold").returncode, teacher.scores()) == (0, {"ann": "0"})


@pytest.mark.full
def test_a_program_cannot_avoid_its_mark_by_looking_like_a_failure_of_ours(teacher):
    tricks = "os.kill(os.getpid(), 9)", "sys.exit('No space left on device')", "sys.exit(127)"
    teacher.receives({f"s{number}": python_with(trick) for number, trick in enumerate(tricks)})
    assert teacher.grade(*SEVEN).returncode == 0
    assert [row["status"] for row in marks_in(teacher.marks).values()] == ["crash"] * 3


@pytest.mark.parametrize("options", [(), ("--run", f"{sys.executable} gold.py {{config}} {{output}}")])
@pytest.mark.sample(1)
def test_a_command_that_only_the_program_asks_for_is_not_ours_to_install(teacher, options):
    opens_its_output = "os.system(sys.argv[2]); sys.exit(1)"  # as one can on Windows
    needs_a_compiler = "sys.exit(os.system('PATH=/nowhere; clang fast.c') and 1)"
    teacher.receives({"ann": python_with(opens_its_output), "bo": python_with(needs_a_compiler)})
    teacher.grade(*SEVEN, *options)
    # The teacher's own command may well lead to a compiler, as `make` does.
    assert teacher.scores() == {"ann": "0", "bo": "" if options else "0"}


def test_a_download_that_was_damaged_on_its_way_costs_no_mark(teacher):
    with ZipFile(path := teacher.folder / "class.zip", "w") as archive:
        archive.writestr("ann/gold.py", RIGHT["gold.py"] + "# Ann's")
        archive.writestr("bo/gold.py", RIGHT["gold.py"])
    path.write_bytes(path.read_bytes().replace(b"# Ann's", b"# Anne?"))
    done = finished(teacher.start("grade", "class.zip", "--out", "marks", "--unsandboxed", *SEVEN))
    assert (done.returncode, "class.zip/ann/gold.py: This file is damaged" in done.stderr) == (2, True)
    assert teacher.scores() == {"bo": "100", "ann": ""}


def started_on_a_waiting_program(teacher, *options):
    teacher.receives({"ann": waiting_for(teacher.folder / "go")})
    process = teacher.start_grade(*SEVEN, "--seconds", 600, *options)
    wait_until((teacher.folder / "go.started").exists)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.full
def test_an_interruption_leaves_nothing_behind_and_nobody_looks_absent(teacher, number):
    process = started_on_a_waiting_program(teacher, "--gradebook", "book.csv")
    for _ in range(3):  # an impatient teacher
        os.killpg(process.pid, number)
    assert (finished(process).returncode, teacher.leftovers()) == (128 + number, [])
    teacher.receives({"bo": RIGHT})
    late = teacher.grade()
    assert (late.returncode, "no mark yet for ann" in late.stderr) == (2, True)
    assert teacher.gradebook() == {"ann": "", "bo": "100", "cy": "0"}


@pytest.mark.full
def test_someone_from_a_wrong_download_that_was_interrupted_can_be_removed(teacher):
    process = started_on_a_waiting_program(teacher)
    process.send_signal(signal.SIGINT)
    finished(process)
    teacher.receives({"bo": RIGHT})
    assert "delete their .unmarked file" in teacher.grade().stderr
    (anns,) = (teacher.marks / "records").glob("ann-*")
    anns.unlink()
    assert (teacher.grade().returncode, teacher.scores()) == (0, {"bo": "100"})


@pytest.mark.full
def test_a_rerun_removes_what_kill_9_left_and_never_a_live_runs(teacher):
    process = started_on_a_waiting_program(teacher)
    alive = set(teacher.leftovers())
    second = teacher.grade("--seed", 2)
    assert (second.returncode, "Another grade" in second.stderr) == (2, True)
    assert set(teacher.leftovers()) == alive

    process.kill()
    finished(process)
    assert teacher.processes()
    teacher.receives({"ann": RIGHT})
    assert (teacher.grade().returncode, teacher.scores(), teacher.leftovers()) == (0, {"ann": "100"}, [])


@pytest.mark.full
def test_waiting_for_a_busy_cpu_is_not_the_programs_time():
    """Two endless loops share a CPU, and one gets only a tenth of it."""
    on_one_cpu = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    loop = ["sh", "-c", "ulimit -t 30; while :; do :; done"]
    busy, starved = (psutil.Popen([*on_one_cpu, "nice", "-n", niceness, *loop]) for niceness in ("0", "10"))
    try:
        busy_clock, starved_clock = TimeLimit(1), TimeLimit(1)
        wait_until(lambda: starved_clock.is_exceeded([starved]) or busy_clock.is_exceeded([busy]))
        assert (busy_clock.is_exceeded([busy]), starved_clock.is_exceeded([starved])) == (True, False)
    finally:
        for process in (busy, starved):
            process.kill()
            process.wait()


def test_a_run_that_ends_before_it_marks_still_removes_what_a_killed_run_left(teacher):
    teacher.receives({"ann": RIGHT})
    written(teacher.marks, {f"{folder}/.goldfetchers-1.part": "half" for folder in (".", "records", "feedback")})
    assert teacher.grade("--weights", "no such aspect").returncode == 2
    assert teacher.leftovers() == []
