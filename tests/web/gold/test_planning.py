import pytest

from tests.visitor import fields_of, finished, page_of, text_of
from webapp.simulations.gold.planning import best
from webapp.web.gold.stored import computed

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


def test_a_bad_list_is_refused_and_kept(visitor, seven):
    reply = visitor.post(f"{seven}/compare", {"team_size": "7-1", "rest_days": "1", "pot_order": "listed"})
    assert "a range that rises" in text_of(reply, "[role=alert]")
    assert fields_of(reply, ".grid-form")["team_size"] == "7-1"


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
    for run in runs[:2]:
        assert "Cancelled" in text_of(visitor.post(f"{run}/compare/cancel"), "#work")


def test_the_best_plan_opens_as_a_run_and_replays_without_a_search(visitor, seven, monkeypatch):
    visitor.post(f"{seven}/best")
    assert "Day 7 is the best possible" in text_of(finished(visitor, f"{seven}/best"), "#status")
    planned = visitor.start(f"{seven}/best/watch")
    report = visitor.get(f"{planned}/report").data
    computed.cache_clear()
    monkeypatch.delattr(best, "managers_plan")
    assert visitor.get(f"{planned}/report").data == report
    headings = page_of(visitor.get(planned)).select("#timeline h2")
    assert [heading.text.strip() for heading in headings] == ["The manager: day 9", "The plan: day 7"]


def test_a_company_too_large_to_prove_shows_its_gap_on_a_light_page(visitor):
    kingdom = visitor.start("/gold/samples/whole-kingdom")
    run = visitor.start(f"{kingdom}/compare/watch", {"rules": "8 1 listed"})
    visitor.post(f"{run}/best", {"seconds": 1})
    reply = finished(visitor, f"{run}/best")
    assert "not proven" in text_of(reply, "#status")
    assert "Best possible" not in text_of(reply, ".figures")
    planned = visitor.get(visitor.start(f"{run}/best/watch") + "?day=5000")
    assert text_of(planned, "h1").endswith("best found")
    assert len(planned.data) < 300_000


@pytest.mark.parametrize(("coins", "seconds", "cause"), [(5, 61, "from 1 to 60"), (200_001, 1, "200,000 missions")])
def test_a_search_past_its_limits_is_refused(visitor, coins, seconds, cause):
    run = visitor.start("/", {"text": f"1\n1\nOri\n1\n{coins} 1"})
    assert cause in text_of(visitor.post(f"{run}/best", {"seconds": seconds}), "[role=alert]")
