"""What a run leaves behind where there is no sandbox to end it."""

import os
import sys

import psutil
import pytest

from webapp.programs.running import CommandRunner, Limits

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no sessions")
LINGERS, AT_ONCE = "time.sleep(0.3)", "os._exit(0)"


def ran(folder, command, options, ending):
    code = f"import os, subprocess, time; child = subprocess.Popen({command}, {options}); print(child.pid); {ending}"
    return CommandRunner(None).run([sys.executable, "-c", code], folder, Limits(60))


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ("", AT_ONCE),
        ("", LINGERS),
        ("start_new_session=True", "time.sleep(0.01)"),
        ("start_new_session=True", LINGERS),
        ("env={}", AT_ONCE),
        ("env={}, start_new_session=True", "time.sleep(1)"),
    ],
)
@pytest.mark.sample(1)
def test_a_child_that_is_left_is_reported_and_ended(tmp_path, options, ending):
    run = ran(tmp_path, ["sleep", "30"], options, ending)
    assert_is_reported_and_ended(run)


@pytest.mark.full
def test_a_child_that_was_seen_is_remembered_once_its_parent_has_gone(tmp_path):
    code = "import subprocess, time; print(subprocess.Popen(['sleep', '30'], env={}, start_new_session=True).pid)"
    program = ["sh", "-c", '"$@"; sleep 0.5', "sh", sys.executable, "-c", f"{code}; time.sleep(1)"]
    assert_is_reported_and_ended(CommandRunner(None).run(program, tmp_path, Limits(60)))


def assert_is_reported_and_ended(run):
    assert run.limit_exceeded == "left-processes"
    children = [each for each in psutil.process_iter() if each.pid == int(run.printed)]
    _, not_reaped = psutil.wait_procs(children, timeout=0.1)
    assert not [each for each in not_reaped if is_alive(each)]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_child_that_has_ended_is_not_left_even_if_nobody_waited_for_it(tmp_path):
    until_it_ends = "os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)" if hasattr(os, "waitid") else "time.sleep(1)"
    assert ran(tmp_path, ["sleep", "0.2"], "", f"{until_it_ends}; {AT_ONCE}").limit_exceeded == ""


def test_a_child_that_ends_once_its_parent_has_is_not_left(tmp_path):
    reads_to_the_end = ["sh", "-c", "cat; sleep 0.05"]
    assert ran(tmp_path, reads_to_the_end, "stdin=subprocess.PIPE", f"{LINGERS}; {AT_ONCE}").limit_exceeded == ""
