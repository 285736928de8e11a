import time
from threading import BoundedSemaphore

import pytest

from tests.visitor import Visitor, fields_of, text_of
from webapp.storage.usage import TURN_SECONDS, take_turn
from webapp.web.frame import limits

STARTS = ["/gold/samples/seven-dwarves", "/hatchery", "/life", "/mastermind", "/go-fish", "/over-under-7"]
LARGE = {"text": "1\n1\nOri\n1\n1 1\n" + "#" * limits.HEAVY_BODY_BYTES}


def owner_of(visitor):
    visitor.get("/")
    with visitor.client.session_transaction() as cookie:
        return cookie["owner"]


def test_a_visitor_at_the_limit_of_runs_is_told_and_can_make_room(visitor, stranger, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RUNS", 1)
    run = visitor.start(STARTS[0])
    for path in [*STARTS, f"{run}/copy"]:
        assert "reached the limit of 1 run" in text_of(visitor.post(path), "[role=alert]")
    stranger.start(STARTS[0])
    visitor.post(f"{run}/delete")
    visitor.start(STARTS[1])


def test_stored_bytes_count_configs_and_worlds_and_a_refusal_loses_nothing(visitor, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STORED_BYTES", 30_000)
    run = visitor.start("/life", {"size": "1000"})
    refused = visitor.post(f"{run}/move", fields_of(visitor.get(run), "#field") | {"move": "random"})
    assert "more than the limit" in text_of(refused, "[role=alert]")
    assert "It is empty" in text_of(visitor.get(run), "#status")
    replies = [visitor.post("/gold/samples/whole-kingdom").status_code for _ in range(2)]
    assert replies == [200, 422]


def test_two_heavy_requests_at_once_are_the_limit_and_clicks_go_on(app, visitor, stranger, monkeypatch):
    engine, run = app.extensions["runs"].engine, visitor.start(STARTS[0])
    for _ in range(3):
        visitor.start("/", LARGE)  # each gives its turn back
    assert all(take_turn(engine, owner_of(visitor), limits.HEAVY_AT_ONCE) for _ in range(2))
    refused = visitor.post("/", LARGE)
    assert (refused.status_code, "2 heavy requests under way" in text_of(refused, "[role=alert]")) == (429, True)
    assert visitor.post(f"{run}/move", {"revision": 0, "move": "next"}).status_code == 200
    stranger.start("/", LARGE)

    later = time.time() + TURN_SECONDS + 1  # as if their process had been killed
    monkeypatch.setattr(time, "time", lambda: later)
    visitor.start("/", LARGE)


def test_a_large_download_holds_its_turn_until_it_is_sent(visitor):
    report = f"{visitor.start('/gold/samples/whole-kingdom')}/report?format=missions"
    first, second, third = (visitor.get(report) for _ in range(3))
    assert (second.status_code, third.status_code) == (200, 429)
    second.close()
    assert first.text.count("\n") > 70_000
    assert [visitor.get(report).status_code for _ in range(2)] == [200, 200]


def test_when_the_process_is_full_of_heavy_work_more_is_turned_away(visitor, monkeypatch):
    monkeypatch.setattr(limits, "_admitted", BoundedSemaphore(0))
    for _ in range(3):
        assert "The server is busy" in text_of(visitor.post("/", LARGE), "[role=alert]")
    visitor.start(STARTS[0])


@pytest.mark.parametrize("path", ["/gold/samples/whole-kingdom", "/life/samples/gun"])
def test_a_class_behind_one_address_trips_no_limit(app, monkeypatch, path):
    monkeypatch.setattr(limits, "MAX_RUNS", 1)
    monkeypatch.setattr(limits, "_admitted", BoundedSemaphore(0))
    assert {Visitor(app).post(path).status_code for _ in range(12)} == {200}
