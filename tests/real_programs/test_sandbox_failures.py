"""Failures of this machine, with the real sandbox and the real compiler."""

import os
import shutil
import signal

import pytest

from tests.classes import RIGHT, project, python_with, written
from tests.marking import Teacher, check_a_class_on_a_failing_machine, finished, wait_until
from webapp.programs.machine import Stopped, stopping
from webapp.programs.running import CommandRunner, Limits
from webapp.programs.sandbox import Sandbox

SEVEN = "--config", "seven.txt"


def test_a_class_on_a_failing_machine_ends_with_the_marks_of_an_undisturbed_run(tmp_path, full):
    check_a_class_on_a_failing_machine(tmp_path, *(40, 12) if full else (12, 4))


def test_a_sandbox_that_breaks_after_its_trial_costs_no_mark(tmp_path):
    teacher = Teacher(tmp_path)
    teacher.receives({"ann": RIGHT})
    script = f'#!/bin/sh\nmkdir {tmp_path}/tried 2>/dev/null && exec {shutil.which("bwrap")} "$@"\nexit 1'
    (written(tmp_path / "broken", {"bwrap": script}) / "bwrap").chmod(0o755)
    done = teacher.grade(*SEVEN, env={"PATH": f"{tmp_path}/broken:{os.environ['PATH']}"})
    assert (done.returncode, "sandbox did not start" in done.stderr, teacher.scores()) == (2, True, {"ann": ""})
    assert (teacher.grade().returncode, teacher.scores()) == (0, {"ann": "100"})


def test_java_gets_its_mark_or_none_whatever_the_temporary_disk_holds(tmp_path):
    teacher, scores = Teacher(tmp_path), []
    teacher.receives({"ann": project("java_classes")})
    for size in ("size=64k", "size=1100k", "nr_inodes=20", "nr_inodes=35", "size=8m"):
        script = f'mount -t tmpfs -o {size} tmpfs "$0" && exec "$@"'
        small_disk = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, teacher.temporary]
        done = teacher.grade(*SEVEN, before=small_disk)
        assert done.returncode == 0 or f"folder {teacher.temporary} is full" in done.stderr
        scores.append(teacher.scores()["ann"])
        shutil.rmtree(teacher.marks)
    assert set(scores) == {"", "100"}


def test_ctrl_c_ends_the_sandbox(tmp_path):
    teacher = Teacher(tmp_path)
    teacher.receives({"ann": python_with("open('started', 'w'); time.sleep(100)")})
    process = teacher.start("test", "class/ann", *SEVEN, "--seconds", 100)
    wait_until(lambda: any("started" in files for _, _, files in os.walk(teacher.temporary)))
    os.killpg(process.pid, signal.SIGINT)
    assert (finished(process).returncode, teacher.leftovers()) == (130, [])


def test_a_sandbox_that_is_stopped_while_it_starts_leaves_no_process(tmp_path, monkeypatch):
    teacher, runner, looks = Teacher(tmp_path), CommandRunner(Sandbox.for_students_programs([], [])), []

    def stop_at_the_first_poll():
        looks.append(None)
        if len(looks) > 1:
            sum(range(delay))
            raise Stopped

    monkeypatch.setattr(stopping, "raise_if_asked", stop_at_the_first_poll)
    for delay in range(0, 300_000, 5_000):  # noqa: B007 (the function above reads it)
        looks.clear()
        with pytest.raises(Stopped):
            runner.run(["sleep", "30"], written(teacher.temporary / "project", {}), Limits(60))
    assert teacher.processes() == []
