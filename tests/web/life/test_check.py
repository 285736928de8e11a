"""The size of the test worlds on Life's check page."""

import pytest

from tests.exercises.gold.checks import zip_of
from tests.exercises.life.test_own_grid import as_text
from tests.exercises.life.test_sizes import FIRST, FOURTH, saved
from tests.visitor import fields_of, finished, page_of, text_of
from tests.web.test_checks import file
from webapp.resources import SAMPLES

RIGHT = as_text(saved(FIRST, (30, 20)))


def downloads_of(page):
    return [link["href"] for link in page_of(page).select(".test-worlds a")]


def test_the_form_offers_the_usual_size_and_a_request_without_a_size_gets_the_small_worlds(visitor):
    page = visitor.get("/life/check")
    assert fields_of(page, "#check")["size"] == "100x100"
    assert visitor.get(downloads_of(page)[3]).text == as_text(FOURTH.sized((100, 100)).grid.cells())
    assert visitor.get("/life/check/worlds/4").text == (SAMPLES / "life/test_world_4.csv").read_text()
    assert "14x10, closed" in text_of(finished(visitor, visitor.start("/life/check", {"text": RIGHT})), "#file-name")


def test_one_size_serves_the_downloads_a_refusal_and_the_check_without_javascript(visitor):
    page = visitor.get(visitor.start("/life/check/size", {"test": "4", "size": "30 x 20"}))
    sent = fields_of(page, "#check")
    assert visitor.get(downloads_of(page)[3]).text == as_text(FOURTH.sized((30, 20)).grid.cells())
    refused = visitor.post("/life/check", sent)
    assert (refused.status_code, fields_of(refused, "#check")["size"]) == (422, "30 x 20")
    assert downloads_of(refused) == downloads_of(page)
    checked = finished(visitor, visitor.start("/life/check", sent | {"text": RIGHT}))
    assert "30x20, closed border, B36/S23" in text_of(checked, "#file-name")
    link = page_of(checked).select_one("a:-soup-contains('Check it against')")["href"]
    assert fields_of(visitor.get(link), "#check").items() >= {"test": "1", "size": "30x20"}.items()


@pytest.mark.parametrize("size", ["9x100", "100x1001", "big"])
def test_a_size_outside_the_limits_is_refused(visitor, size):
    posted = visitor.post("/life/check", {"size": size, "text": RIGHT})
    for reply in (posted, visitor.get(f"/life/check/worlds/1?size={size}")):
        assert (reply.status_code, fields_of(reply, "#check")["size"]) == (422, size)
        assert len(page_of(reply).select("#check [role=alert]")) == 1
        assert "10 to 1,000" in text_of(reply, "#check [role=alert]")


def test_each_size_has_its_own_run(visitor):
    urls = [visitor.start("/life/check", {"size": size, "text": RIGHT}) for size in ("30x20", "20", "30X20")]
    assert urls[0] == urls[2] != urls[1]


def test_late_work_is_checked_in_the_size_of_its_class(visitor):
    work = zip_of({f"{name}/out.csv": as_text(saved(FIRST, (30, 20)).T) for name in "ab"})
    url = visitor.start("/life/check", {"size": "30x20", "output": file(work, "class.zip")})
    assert text_of(finished(visitor, url), "#status") == "0 of 2 students pass"
    late = {"run": url.split("/")[2], "steps": "1", "merge": "y", "size": "100x100"}
    visitor.start("/life/check", late | {"output": file(zip_of({"b/out.csv": RIGHT}), "late.zip")})
    assert text_of(finished(visitor, url), "#status") == "1 of 2 students pass"
