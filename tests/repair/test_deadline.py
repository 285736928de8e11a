"""At the search's deadline, whatever is under way ends. The clocks here are stand-ins, so no test is timed."""

import sys
from contextlib import closing
from threading import Event

import pytest

from tests.repair.test_python_bench import CALL, SLOT, as_files, replacing
from webapp.marking.lines.waiting import in_time
from webapp.programs.program import Commands, build_program
from webapp.programs.running import CommandRunner, Limits, OutOfTime
from webapp.repair.bench import Probe
from webapp.repair.benches import open_bench, python

FOR_EVER = "__import__('threading').Event().wait()"


def test_a_command_that_has_begun_is_ended(tmp_path):
    runner = CommandRunner(None).until(lambda: 0 if (tmp_path / "begun").exists() else 1).with_variables({"A": "b"})
    with pytest.raises(OutOfTime):
        runner.run([sys.executable, "-c", f"open('begun', 'w'); {FOR_EVER}"], tmp_path, Limits(900))


def test_a_build_that_is_too_late_is_not_blamed_on_the_program():
    runner = CommandRunner(None).until(lambda: 0)
    with pytest.raises(OutOfTime), build_program(as_files(SLOT), Commands(), runner, runner):
        pass


def test_a_trial_that_has_begun_is_ended(patient_search, monkeypatch):
    monkeypatch.setattr(python, "_LIMITS", Limits(seconds=900))
    seconds, probe = [1], Probe(CALL, None, None, 1000)
    with closing(open_bench(as_files(SLOT), CommandRunner(None).until(lambda: seconds[0]), 1)) as bench:
        assert list(bench.try_edits([replacing(SLOT, "0", "1")], probe, lambda: 1))
        seconds[0] = 0
        with pytest.raises(OutOfTime):
            list(bench.try_edits([replacing(SLOT, "0", FOR_EVER)], probe, lambda: 1))


def test_a_verdict_that_has_begun_is_not_waited_for():
    may_end = Event()
    with pytest.raises(OutOfTime):
        in_time(may_end.wait, [0, 1].pop)
    may_end.set()


def test_work_that_is_in_time_gives_its_result_or_its_error():
    assert in_time(lambda: 7, lambda: 900) == 7
    with pytest.raises(ZeroDivisionError):
        in_time(lambda: 1 / 0, lambda: 900)
