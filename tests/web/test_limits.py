import time
from threading import BoundedSemaphore

import pytest

from tests.visitor import Visitor, fields_of, page_of, text_of
from webapp.jobs import child, files
from webapp.jobs.slots import SharedSlot
from webapp.resources import SAMPLES
from webapp.storage.usage import TURN_SECONDS, take_turn
from webapp.web.frame import admission, limits, replies
from webapp.web.gold import day_cache, stored

STARTS = ["/gold/samples/seven-dwarves", "/hatchery", "/life", "/mastermind", "/go-fish", "/over-under-7"]
LARGE = {"text": "1\n1\nOri\n1\n1 1\n" + "#" * 256 * 1024}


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
    assert all(take_turn(engine, owner_of(visitor), admission.HEAVY_PER_VISITOR) for _ in range(2))
    refused = visitor.post("/", LARGE)
    assert (refused.status_code, "2 heavy requests in progress" in text_of(refused, "[role=alert]")) == (429, True)
    assert visitor.post(f"{run}/move", {"revision": 0, "move": "next"}).status_code == 200
    stranger.start("/", LARGE)

    later = time.time() + TURN_SECONDS + 1  # as if their process had been killed
    monkeypatch.setattr(time, "time", lambda: later)
    visitor.start("/", LARGE)


@pytest.mark.full
def test_a_large_report_is_made_once_for_a_class_and_a_paused_download_counts_against_nobody(
    visitor, stranger, monkeypatch, goldfetchers
):
    made, start = [], child.start
    monkeypatch.setattr(child, "start", lambda *given: made.append(given) or start(*given))
    reports = [
        (each, each.start("/gold/samples/whole-kingdom") + "/report?format=missions") for each in (visitor, stranger)
    ]
    paused = [each.get(report) for each, report in reports * 3]
    expected = goldfetchers("run", SAMPLES / "gold" / "whole_kingdom.txt", "--format", "missions").stdout
    assert [(reply.content_length, reply.data == expected) for reply in paused] == [(len(expected), True)] * 6
    assert len(made) == 1


def test_a_request_that_waits_for_a_slot_takes_the_file_that_another_has_built_meanwhile(app, monkeypatch):
    recipe = files.FileRecipe("nowhere:nothing", "{}", {})

    def find_none_free(_slot, timeout):
        recipe.path_in(app.extensions["shared_folder"]).write_bytes(b"built meanwhile")
        return False

    monkeypatch.setattr(SharedSlot, "acquire", find_none_free)
    with app.test_request_context(), admission.build_in_subprocess(recipe, cost=1) as file:
        assert file.read() == b"built meanwhile"


def test_a_download_that_stalls_for_too_long_is_cut_off(visitor, monkeypatch):
    monkeypatch.setattr(replies, "DOWNLOAD_SECONDS", 0)
    reply = visitor.get(visitor.start("/life", {"size": 1000}) + "/report?format=csv")
    time.sleep(0.3)
    assert len(reply.data) < 2_000_000 == reply.content_length


def test_a_file_that_takes_too_long_is_refused_with_the_limit(visitor, monkeypatch):
    monkeypatch.setattr(files, "BUILD_SECONDS", 0)
    reply = visitor.get(visitor.start("/gold/samples/whole-kingdom") + "/report")
    assert (reply.status_code, "more than the limit of 10 minutes" in reply.text) == (422, True)


@pytest.mark.full
def test_a_large_run_looks_the_same_from_its_file(visitor, monkeypatch):
    run = visitor.start("/gold/samples/copper-hill")

    def days():
        for cached in (stored._load, day_cache.cached_day, day_cache._rows):
            cached.cache_clear()
        return [page_of(visitor.get(f"{run}?day={day}&dwarf=2")).select(".scene, #side, .below") for day in (0, 17, 40)]

    usual = days()
    monkeypatch.setattr(stored, "MISSIONS_PER_SECOND", 1)
    assert days() == usual
    assert [type(each.schedule.left) for each in stored._load.cache.values()] == [memoryview]
    stored._load.cache_clear()


def test_heavy_work_that_gets_no_turn_is_turned_away(app, visitor, monkeypatch):
    monkeypatch.setattr(admission, "WAIT_SECONDS", 0)
    monkeypatch.setattr(admission, "FILE_WAIT_SECONDS", 0)
    taken = [SharedSlot(app.extensions["shared_folder"], kind) for kind in ("upload", "file", "file")]
    assert all(slot.acquire(timeout=0) for slot in taken)
    assert "The server is busy" in text_of(visitor.post("/", {"text": "x" * 3_000_000}), "[role=alert]")
    assert visitor.get(visitor.start("/gold/samples/whole-kingdom") + "/report?format=missions").status_code == 503
    for slot in taken:
        slot.release()
    monkeypatch.setattr(admission, "_heavy_slots", BoundedSemaphore(0))
    for _ in range(3):
        assert "The server is busy" in text_of(visitor.post("/", LARGE), "[role=alert]")
    visitor.start(STARTS[0])


@pytest.mark.parametrize("path", ["/gold/samples/whole-kingdom", "/life/samples/meadow"])
def test_a_class_behind_one_address_trips_no_limit(app, monkeypatch, path):
    monkeypatch.setattr(limits, "MAX_RUNS", 1)
    monkeypatch.setattr(admission, "HEAVY_PER_VISITOR", 0)
    assert {Visitor(app).post(path).status_code for _ in range(12)} == {200}


def free_slots():
    """How many are free for short work, and for heavy work."""
    return admission._short_slots._value, admission._heavy_slots._value


@pytest.mark.parametrize(
    ("costs", "free"),
    [
        ([0.05], (2, 2)),
        ([0.06], (1, 2)),
        ([0.25, 0.25], (1, 2)),
        ([0.26], (2, 1)),
        ([0.1, 9], (2, 1)),
        ([9, 0.1, 9], (2, 1)),
    ],
)
def test_a_request_holds_one_slot_for_its_highest_cost_until_it_ends(app, costs, free):
    with app.test_request_context():
        for cost in costs:
            admission.admit(cost)
        assert free_slots() == free
    assert free_slots() == (2, 2)


def test_life_plays_on_while_heavy_work_takes_every_slot_but_waits_for_other_players(visitor, monkeypatch):
    run = visitor.start("/life", {"size": "2000"})
    jump = {"revision": 0, "step": 0, "move": "to", "target": 1000}
    monkeypatch.setattr(admission, "WAIT_SECONDS", 0)
    monkeypatch.setattr(admission, "HEAVY_PER_VISITOR", 0)
    monkeypatch.setattr(admission, "_heavy_slots", BoundedSemaphore(0))
    assert visitor.post(f"{run}/frames", jump, htmx=True).status_code == 200
    monkeypatch.setattr(admission, "_short_slots", BoundedSemaphore(0))
    refused = visitor.post(f"{run}/frames", jump | {"target": 9000}, htmx=True)
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
