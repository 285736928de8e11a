import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server import eventually
from tests.simulations.gold.companies import company
from webapp.jobs import runner
from webapp.jobs.runner import JobRunner
from webapp.jobs.slots import SLOT_COUNTS
from webapp.jobs.store import SILENCE_SECONDS, JobStore
from webapp.simulations.gold.saved import saved_form
from webapp.web.gold import SIMULATION

TASKS = {"gold": SIMULATION.tasks}


@pytest.fixture
def runs(app):
    return app.extensions["runs"]


@pytest.fixture
def jobs(runs):
    return JobStore(runs.engine)


@pytest.fixture
def run(runs, jobs):
    run = runs.create("ann", "gold", "Hers", "{}", {}, "")
    jobs.put(run, "best", {"seconds": 1})
    return run


def test_of_many_claims_at_once_one_gets_the_job(jobs, run):
    with ThreadPoolExecutor(6) as pool:
        claims = list(pool.map(lambda _: jobs.claim(), range(6)))
    assert len([claim for claim in claims if claim]) == 1
    assert jobs.find(run, "best").status == "running"


def test_a_cancelled_job_keeps_its_result_and_tells_its_worker_to_stop(jobs, run):
    claim = jobs.claim()
    assert jobs.report(claim, result="1")
    jobs.cancel(run, "best")
    assert not jobs.report(claim, result="2")
    assert (jobs.find(run, "best").status, jobs.find(run, "best").result) == ("cancelled", "1")


def test_a_job_whose_process_died_is_claimed_again(jobs, run, monkeypatch):
    first, later = jobs.claim(), time.time() + SILENCE_SECONDS + 1
    assert jobs.claim() is None
    monkeypatch.setattr(time, "time", lambda: later)
    assert jobs.report(jobs.claim())
    assert not jobs.report(first)


def test_deleting_a_run_ends_its_job(runs, jobs, run):
    claim = jobs.claim()
    runs.delete(run)
    assert not jobs.report(claim)
    assert jobs.find(run, "best") is None


@pytest.mark.parametrize("task", ["webapp.simulations.gold.tasks:best", "webapp.nowhere:best"])
def test_a_worker_that_dies_before_or_after_reading_its_job_fails_it_and_is_logged(jobs, run, task, caplog, tmp_path):
    jobs.put(run, "best", {"seconds": 1}, attachment={"more than a pipe holds": "x" * 2_000_000})
    JobRunner(jobs, {"gold": {"best": task}}, tmp_path).wake()  # the run holds no company
    eventually(lambda: not jobs.find(run, "best").is_active)
    assert jobs.find(run, "best").status == "failed"
    assert "ended with status 1" in caplog.text


def test_a_visitor_with_nothing_under_way_goes_before_anothers_second_job(runs, jobs, run):
    jobs.put(run, "compare", {})
    jobs.put(runs.create("bob", "gold", "His", "{}", {}, ""), "check", {})
    assert [jobs.claim().kind for _ in range(3)] == ["best", "check", "compare"]


@pytest.fixture
def wait(monkeypatch):
    """A function that moves the clock forward by some seconds."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[-1])
    return lambda seconds: now.append(now[-1] + seconds)


def test_any_job_gives_way_to_a_new_one_that_finds_no_free_slot(jobs, run, wait):
    running = jobs.claim()
    assert not jobs.should_give_way(running, has_progressed=True)
    jobs.put(run, "compare", {})
    assert not jobs.should_give_way(running, has_progressed=True)  # a free slot may yet take it
    wait(1)
    assert jobs.should_give_way(running, has_progressed=False)
    jobs.report(running, "waiting")
    assert jobs.claim().kind == "compare"


def test_only_a_job_that_has_progressed_gives_way_to_a_visitor_who_has_had_under_half_its_time(runs, jobs, run, wait):
    jobs.put(runs.create("bob", "gold", "His", "{}", {}, ""), "compare", {})
    hers, his = jobs.claim(), jobs.claim()
    wait(3)
    jobs.report(his, "waiting")
    wait(2)
    jobs.report(hers)
    assert not jobs.should_give_way(hers, has_progressed=True)
    wait(2)
    jobs.report(hers)
    assert jobs.should_give_way(hers, has_progressed=True)
    assert not jobs.should_give_way(hers, has_progressed=False)


@pytest.fixture
def long_sweep(runs, jobs):
    """Of far more rows than any test waits for."""
    config = json.dumps(saved_form(company(team_size=1, pots=[(900, 1 + n) for n in range(20)])))
    run = runs.create("ann", "gold", "Hers", config, {}, "")
    jobs.put(run, "compare", {"grid": {"team_size": [1], "rest_days": [*range(1000)] * 99, "pot_order": ["listed"]}})
    return run


@pytest.mark.full
def test_a_long_job_gives_way_to_another_visitors_and_goes_on_where_it_was(
    runs, jobs, long_sweep, tmp_path, monkeypatch
):
    monkeypatch.setitem(SLOT_COUNTS, "job", 1)
    JobRunner(jobs, TASKS, tmp_path).wake()
    eventually(lambda: jobs.find(long_sweep, "compare").rows)
    small = runs.create("bob", "gold", "His", json.dumps(saved_form(company())), {}, "")
    jobs.put(small, "best", {"seconds": 30})
    eventually(lambda: jobs.find(small, "best").status == "done")
    paused = jobs.find(long_sweep, "compare")
    eventually(lambda: jobs.find(long_sweep, "compare").rows != paused.rows)
    rows = jobs.find(long_sweep, "compare").rows
    jobs.cancel(long_sweep, "compare")
    assert len(rows) > len(paused.rows)
    assert [rest for _, rest, *_ in rows] == [place % 1000 for place in range(len(rows))]


@pytest.mark.full
def test_a_job_is_stopped_at_the_time_limit_and_keeps_what_it_has(jobs, long_sweep, tmp_path, monkeypatch):
    JobRunner(jobs, TASKS, tmp_path).wake()
    eventually(lambda: jobs.find(long_sweep, "compare").rows)
    monkeypatch.setattr(runner, "MAX_SECONDS", 0)
    eventually(lambda: jobs.find(long_sweep, "compare").status == "stopped")
    assert jobs.find(long_sweep, "compare").rows
