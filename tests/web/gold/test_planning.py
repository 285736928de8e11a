import json
from unittest.mock import Mock

import pytest

from tests.server import eventually
from tests.simulations.gold import oracle
from tests.simulations.gold.companies import company
from tests.simulations.gold.test_best import brute_force
from tests.visitor import fields_of, finished, page_of, text_of
from webapp.countdown import countdown
from webapp.jobs.runner import JobRunner
from webapp.simulations.gold import tasks
from webapp.simulations.gold.planning import best
from webapp.simulations.gold.toml_format import write_toml
from webapp.web.frame import jobs as job_pages
from webapp.web.gold.stored import _load

EVERY_ORDER = ["listed", "nearest", "farthest", "most-work"]
LONG_SWEEP = {"team_size": "1-20", "rest_days": "0-9", "pot_order": EVERY_ORDER}


@pytest.fixture
def seven(visitor):
    return visitor.start("/gold/samples/seven-dwarves")


def last_day_of(visitor, run):
    return visitor.get(f"{run}/report?format=json").json["last_day"]


def test_each_cell_of_a_comparison_opens_as_a_run_that_ends_on_its_day(visitor, seven):
    reply = visitor.post(f"{seven}/compare", {"team_size": "2,3,8", "rest_days": "1", "pot_order": EVERY_ORDER})
    cells = page_of(reply).select(".heat button")
    assert (len(cells), len(page_of(reply).select(".heat td[title]"))) == (8, 4)
    for cell in cells:
        run = visitor.start(f"{seven}/compare/watch", {"rules": cell["value"]})
        assert cell.contents[0].removeprefix("★ ") == str(last_day_of(visitor, run))
    assert len(visitor.get(f"{seven}/compare.csv").text.splitlines()) == 13


def test_the_table_sorts_both_ways_with_what_cannot_run_last(visitor, seven):
    visitor.post(f"{seven}/compare", {"team_size": "1-3,8", "rest_days": "1", "pot_order": "listed"})
    for sort, sizes in (("team_size", "1238"), ("-team_size", "3218")):
        cells = page_of(visitor.get(f"{seven}/compare?sort={sort}")).select("#table tbody td:first-child")
        assert "".join(cell.text for cell in cells) == sizes


def run_of(visitor, config):
    return visitor.start("/", {"text": write_toml(config.model_dump())})


def test_a_comparison_with_a_dragon_names_its_rules_and_sorts_by_the_stolen_coins(visitor):
    rules = {"carry": 2, "day_off_every": 4, "dragon_every": 1}
    run = run_of(visitor, company(**rules))
    visitor.post(f"{run}/compare", {"team_size": "1-4,8", "rest_days": "1", "pot_order": "listed"})
    reply = finished(visitor, f"{run}/compare?sort=-stolen")
    assert "2 coins per dwarf, a day off every 4 days and a dragon every day" in text_of(reply, "#fixed-rules")
    stolen = [int(cell.text) for cell in page_of(reply).select("#table td:nth-child(6)")]
    assert stolen == sorted((len(oracle.thefts(company(size, **rules))) for size in range(1, 5)), reverse=True)
    assert visitor.get(f"{run}/compare.csv").text.splitlines()[0].endswith("missions,stolen,note")
    for cell in page_of(reply).select(".heat button"):
        watched = visitor.start(f"{run}/compare/watch", {"rules": cell["value"]})
        assert cell.contents[0].removeprefix("★ ") == str(last_day_of(visitor, watched))


def test_the_best_plan_under_three_further_rules_opens_as_a_run(visitor):
    config = company(1, 2, [(3, 1), (1, 2), (4, 3)], carry=2, extra_rest_every=2, day_off_every=4)
    visitor.post(f"{(run := run_of(visitor, config))}/best")
    assert f"Day {brute_force(config)} is the best possible" in text_of(finished(visitor, f"{run}/best"), "#status")
    assert last_day_of(visitor, visitor.start(f"{run}/best/watch")) == brute_force(config)


def test_the_search_says_that_it_cannot_follow_a_dragon(visitor):
    run = run_of(visitor, company(dragon_every=2))
    replies = [visitor.get(f"{run}/best"), visitor.post(f"{run}/best")]
    assert [reply.status_code for reply in replies] == [200, 422]
    for reply in replies:
        assert "can’t follow a dragon" in text_of(reply, "#status")
        assert not page_of(reply).select("#search, #watch")


def test_a_bad_list_is_refused_and_kept(visitor, seven):
    reply = visitor.post(f"{seven}/compare", {"team_size": "7-1", "rest_days": "1", "pot_order": "listed"})
    assert "a range that rises" in text_of(reply, "[role=alert]")
    assert fields_of(reply, ".grid-form")["team_size"] == "7-1"


@pytest.mark.full
def test_a_larger_sweep_is_done_by_a_worker(visitor):
    run = visitor.start("/gold/samples/whole-kingdom")
    visitor.post(f"{run}/compare", {"team_size": "3", "rest_days": "0,1", "pot_order": "listed"})
    assert "is the earliest" in text_of(finished(visitor, f"{run}/compare"), "#status")
    assert f"3,1,listed,{last_day_of(visitor, run)}," in visitor.get(f"{run}/compare.csv").text


def test_a_visitor_has_two_long_jobs_at_most_and_can_cancel_them(visitor):
    runs = [visitor.start("/gold/samples/whole-kingdom") for _ in range(3)]
    replies = [visitor.post(f"{run}/compare", LONG_SWEEP) for run in runs]
    assert [reply.status_code for reply in replies] == [200, 200, 422]
    assert "Cancel one" in text_of(replies[2], "[role=alert]")
    assert {link["href"] for link in page_of(replies[2]).select("[role=alert] a")} == {
        f"{run}/compare" for run in runs[:2]
    }
    assert len(page_of(visitor.get("/")).select(".run-list .badge:-soup-contains(Busy)")) == 2
    for run in runs[:2]:
        assert "Cancelled" in text_of(visitor.post(f"{run}/compare/cancel"), "#work")


def test_the_best_plan_opens_as_a_run_and_replays_without_a_search(visitor, seven, monkeypatch):
    visitor.post(f"{seven}/best")
    assert "Day 7 is the best possible" in text_of(finished(visitor, f"{seven}/best"), "#status")
    planned = visitor.start(f"{seven}/best/watch")
    report = visitor.get(f"{planned}/report").data
    _load.cache_clear()
    monkeypatch.delattr(best, "managers_plan")
    assert visitor.get(f"{planned}/report").data == report
    headings = page_of(visitor.get(planned)).select("#timeline h2")
    assert [heading.text.strip() for heading in headings] == ["The manager: day 9", "The plan: day 7"]


@pytest.mark.full
def test_a_company_too_large_to_prove_shows_its_gap_on_a_light_page(visitor):
    pots = "".join(f"{100 + pot} {9_000 - 37 * pot}\n" for pot in range(200))
    run = visitor.start("/", {"text": "3\n150\n" + "Ori\n" * 150 + f"200\n{pots}"})
    visitor.post(f"{run}/best", {"seconds": 1})
    reply = finished(visitor, f"{run}/best")
    assert "not proven" in text_of(reply, "#status")
    assert "Best possible" not in text_of(reply, ".figures")
    planned = visitor.get(visitor.start(f"{run}/best/watch") + "?day=5000")
    assert text_of(planned, "h1").endswith("best found")
    assert len(planned.data) < 300_000


@pytest.mark.parametrize(("coins", "seconds", "cause"), [(5, 61, "from 1 to 60"), (200_001, 1, "200,000 missions")])
@pytest.mark.full
def test_a_search_past_its_limits_is_refused(visitor, coins, seconds, cause):
    run = visitor.start("/", {"text": f"1\n1\nOri\n1\n{coins} 1"})
    assert cause in text_of(visitor.post(f"{run}/best", {"seconds": seconds}), "[role=alert]")


def test_a_number_with_a_thousands_comma_is_no_list(visitor, seven):
    reply = visitor.post(f"{seven}/compare", {"team_size": "3", "rest_days": "1,000", "pot_order": "listed"})
    assert "plain digits" in text_of(reply, "[role=alert]")


def test_a_job_starts_before_its_page_is_asked_for(app, visitor):
    run, jobs = visitor.start("/gold/samples/whole-kingdom"), app.extensions["jobs"].jobs
    visitor.post(f"{run}/compare", LONG_SWEEP, follow=False)
    stored = Mock(id=run.rpartition("/")[2])
    assert jobs.find(stored, "compare").is_active
    eventually(lambda: jobs.find(stored, "compare").status != "waiting")
    visitor.post(f"{run}/compare/cancel")


def test_an_unfinished_comparison_says_so_on_the_page_and_in_its_file(app, visitor, monkeypatch):
    monkeypatch.setattr(JobRunner, "wake", lambda _: None)
    run, jobs = visitor.start("/gold/samples/whole-kingdom"), app.extensions["jobs"].jobs
    visitor.post(f"{run}/compare", {"team_size": "3-4", "rest_days": "0-1", "pot_order": "listed"})
    jobs.report(jobs.claim(), result=json.dumps({"rows": [[3, 0, "listed", 99, 5, ""]]}))
    assert text_of(visitor.post(f"{run}/compare/cancel"), "#status").startswith("1 of 4 combinations compared.")
    file = visitor.get(f"{run}/compare.csv")
    assert "(unfinished)" in file.headers["Content-Disposition"]
    assert [line.rpartition(",")[2] for line in file.text.splitlines()[1:]] == ["best so far", *["not compared"] * 3]


@pytest.fixture
def searches_find_nothing(monkeypatch):
    """So that any plan better than the four pot orders' must have been known already."""

    def start():
        monkeypatch.setattr(job_pages, "countdown", lambda _: lambda: 0)
        monkeypatch.setattr(JobRunner, "wake", lambda _: None)

    return start


def best_found(visitor, run):
    return text_of(visitor.post(f"{run}/best"), ".figures .marked b")


def test_a_search_never_ends_worse_than_the_last_one_or_the_runs_own_plan(visitor, searches_find_nothing):
    text = write_toml(company(1, ["Ori", "Nori"], [(1, 3), (1, 3), (1, 2), (1, 2), (1, 2)], rest_days=0).model_dump())
    run = visitor.start("/", {"text": text})
    visitor.post(f"{run}/best")
    finished(visitor, f"{run}/best")
    planned = visitor.start(f"{run}/best/watch")
    copied = visitor.start(f"{planned}/copy")
    searches_find_nothing()
    assert best_found(visitor, visitor.start("/", {"text": text})) == "day 7"
    assert [best_found(visitor, each) for each in (run, planned, copied)] == ["day 6"] * 3


def test_a_stored_search_that_ended_behind_the_runs_plan_is_not_shown(app, visitor, seven):
    visitor.post(f"{seven}/best")
    finished(visitor, f"{seven}/best")
    planned = visitor.start(f"{seven}/best/watch")
    assert "Day 7" in text_of(visitor.get(f"{planned}/best"), "#status")
    with app.extensions["jobs"].jobs.engine.begin() as connection:
        connection.exec_driver_sql("""UPDATE jobs SET result = replace(result, '"last_day": 7', '"last_day": 9')""")
    assert text_of(visitor.get(f"{planned}/best"), "#status") == ""


@pytest.mark.full
def test_a_search_that_starts_again_after_a_restart_goes_on_from_its_result(app, visitor, searches_find_nothing):
    wake, jobs = JobRunner.wake, app.extensions["jobs"].jobs
    searches_find_nothing()
    run = visitor.start(f"{visitor.start('/gold/samples/whole-kingdom')}/compare/watch", {"rules": "8 1 listed"})
    visitor.post(f"{run}/best", {"seconds": 1})
    claim = jobs.claim()
    ((_, found),) = tasks.best(json.loads(claim.config), {"seconds": 0}, countdown)
    found["lower_bound"] = found["last_day"]  # a bound that the worker could not find in its second
    jobs.report(claim, result=json.dumps(found) + "\n", status="waiting")
    wake(app.extensions["jobs"])
    assert "is the best possible" in text_of(finished(visitor, f"{run}/best"), "#status")
