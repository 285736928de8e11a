import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from webapp.jobs.runner import Runner
from webapp.jobs.store import SILENCE_SECONDS, JobStore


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
def test_a_worker_that_dies_before_or_after_reading_its_job_fails_it_and_is_logged(jobs, run, task, caplog):
    jobs.put(run, "best", {"seconds": 1}, attachment={"more than a pipe holds": "x" * 2_000_000})
    Runner(jobs, {"best": task}).wake()  # the run holds no company
    deadline = time.monotonic() + 60
    while jobs.find(run, "best").is_active and time.monotonic() < deadline:
        time.sleep(0.05)
    assert jobs.find(run, "best").status == "failed"
    assert "ended with status 1" in caplog.text
