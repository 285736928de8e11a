import json
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.life.oracle import live
from tests.sizes import examples, size
from tests.visitor import fields_of, page_of, text_of
from webapp.simulations.life import checkpoints, edits, history, saved, timeline
from webapp.simulations.life.files.writing import FORMATS
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.world import World
from webapp.web.life import cache
from webapp.web.life.samples import SAMPLE_WORLDS


class Page:
    """What the page's script does."""

    def __init__(self, visitor, url="/life", **fields):
        self.visitor, self.revision, self.step = visitor, 0, 0
        self.run = visitor.start(url, fields)

    def send(self, route, move, **fields):
        sent = {"revision": self.revision, "step": self.step, "move": move, **fields}
        response = self.visitor.post(f"{self.run}/{route}", sent, htmx=True)
        if response.status_code != 200:
            return response.text
        reply = json.loads(response.data.partition(b"\n")[0])
        self.revision, self.step = reply["revision"], self.step if move == "play" else reply["frames"][0]["step"]
        return reply

    def go(self, step):
        while (reply := self.send("frames", "to", target=step))["unreached"] is not None:
            pass
        return reply

    def saved(self, kind):
        return self.visitor.get(f"{self.run}/report?format={kind}").text


CELL = st.tuples(st.integers(0, 11), st.integers(0, 11))
ACTIONS = st.one_of(
    st.tuples(st.just("go"), st.integers(0, 40)),
    st.tuples(st.sampled_from(["draw", "sheep", "wolf"]), CELL),
    st.tuples(st.sampled_from(["random", "undo", "undo", "redo", "play", "restart"]), st.none()),
)


@examples(40, quick=6)
@given(actions=st.lists(ACTIONS, min_size=6, max_size=25))
def test_any_path_through_a_run_shows_what_a_plain_replay_gives(visitor, actions):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timeline, "STEPS_PER_CENSUS_PAGE", 7)
        patch.setattr(saved, "STEPS_PER_CENSUS_PAGE", 7)
        patch.setattr(checkpoints, "steps_between", lambda _: 3)
        patch.setattr(checkpoints, "MAX_CHECKPOINTS", 3)
        patch.setattr(edits, "_MAX_EFFORT_PER_STEP", 62)  # so that edits are merged
        earlier, undone = [], []  # whole logs, with the step of the edit between each and the next
        page, log = Page(visitor, size="12", seed="5", text="3o$o$bo!"), []
        first = World(Grid(12, 12), seed=5)
        first = edits.apply_edit(
            first, {"kind": "paint", "alive": True, "cells": [(5, 5), (6, 5), (7, 5), (5, 6), (6, 7)]}
        )
        for action, value in actions:
            kept = [(step, edit) for step, edit in log if step <= page.step]
            if action == "go":
                page.go(value)
            elif action == "play":
                page.send("frames", "play", first=page.step + 1, count=9)
            elif action == "restart":
                cache.recent.clear()
            elif action in ("undo", "redo"):
                taken, given = (earlier, undone) if action == "undo" else (undone, earlier)
                reply = page.send("move", action)
                assert isinstance(reply, str) == (not taken)
                if taken:
                    other, step = taken.pop()
                    given.append((log, step))
                    log = other
                    assert (page.step, reply["can"]) == (step, {"undo": bool(earlier), "redo": bool(undone)})
            else:
                x, y = value or (0, 0)
                edit = {
                    "draw": {"kind": "paint", "alive": True, "cells": [value]},
                    "random": {"kind": "random", "percent": 40, "seed": 5 << 32 | len(earlier)},
                }.get(action, {"kind": "agent", "animal": int(action == "wolf"), "x": x, "y": y})
                page.send("move", action, cells=f"{x},{y}", x=x, y=y, density=40)
                earlier.append((log, page.step))
                log, undone = [*kept, (page.step, edit)], []

            world, rows = first, ["step,cells,sheep,wolves"]
            for step in range(page.step + 1):
                world = world.next() if step else world
                for edit in [edit for made_at, edit in log if made_at == step]:
                    world = edits.apply_edit(world, edit)
                rows.append(f"{step},{len(live(world))},{world.sheep},{world.wolves}")
            assert [page.saved(kind) for kind in ("rle", "agents")] == [
                "".join(FORMATS[k].write(world)) for k in ("rle", "agents")
            ]
            assert page.saved("history").splitlines() == rows
        assert visitor.post(f"{page.run}/copy").status_code == 200  # which checks the stored parts against each other


@pytest.mark.full
def test_many_edits_are_undone_and_redone_one_at_a_time(visitor):
    page, made, redone = Page(visitor, size="40"), size(70, 1_001), size(20, 300)
    for cell in range(made):
        page.send("move", "draw", cells=f"{cell % 40},{cell // 40}")
    assert [page.send("move", "undo")["frames"][0]["population"] for _ in range(made)] == [*range(made)][::-1]
    assert [page.send("move", "redo")["frames"][0]["population"] for _ in range(redone)] == [*range(1, redone + 1)]


def test_a_glider_comes_back_from_under_many_random_fields(visitor):
    page = Page(visitor, "/life/samples/glider")
    worlds = [page.saved("rle")]
    for _ in range(size(12, 25)):
        page.send("move", "random", density=30)
        worlds.append(page.saved("rle"))
    for world in reversed(worlds[:-1]):
        page.send("move", "undo")
        assert page.saved("rle") == world


def test_undo_brings_back_the_later_edits_that_an_earlier_one_displaced(visitor):
    page = Page(visitor, size="20")
    page.go(50)
    page.send("move", "draw", cells="1,1 2,1 1,2 2,2")
    page.go(0)
    assert "dropped the edits of 1 later step" in page.send("move", "draw", cells="9,9")["notice"]
    assert "1 later step are back" in page.send("move", "undo")["notice"]
    assert page.go(60)["frames"][0]["population"] == 4


def test_edits_older_than_the_history_are_still_undone_and_redone(visitor, monkeypatch):
    monkeypatch.setattr(history, "MAX_CHANGES", 2)
    page = Page(visitor)
    for x in range(5):
        page.send("move", "sheep", x=x, y=0)
    assert [page.send("move", way)["frames"][0]["sheep"] for way in ["undo"] * 5 + ["redo"] * 5] == [
        4,
        3,
        2,
        1,
        0,
        1,
        2,
        3,
        4,
        5,
    ]


def test_the_three_files_that_the_page_saves_carry_the_animals_settings(visitor):
    meadow, elsewhere = Page(visitor, "/life/samples/meadow"), Page(visitor)
    for form in page_of(visitor.get(meadow.run)).select(".files form"):
        file = (BytesIO(visitor.get(form.select("a")[-1]["href"]).data), "saved.csv")
        elsewhere.send("load", form.select_one("[name=move]")["value"], file=file)
    settings = [
        fields_of(visitor.get(page.run), "#habits") | {"revision": 0, "csrf_token": ""} for page in (meadow, elsewhere)
    ]
    assert settings[0] == settings[1]
    assert settings[1]["sight"] == "3"


@pytest.mark.parametrize("comments", [0, 300_000])
def test_without_a_script_a_retry_after_a_refused_size_makes_no_empty_world(visitor, comments):
    file = (BytesIO(b"#C" + b"." * comments + b"\nbo$2bo$3o!"), "glider.rle")
    reply = visitor.post(
        "/life", fields_of(visitor.post("/life", {"size": "9999", "world": file}), "#start") | {"size": 9}
    )
    assert text_of(reply, "[role=alert], #status").endswith(
        "could not be kept in the form." if comments else "5 cells."
    )


@pytest.mark.full
def test_a_long_run_keeps_bounded_storage_and_steps_back_with_little_work(app, visitor, monkeypatch):
    page = Page(visitor, "/life/samples/glider")
    assert page.go(30_000)["frames"][0]["status"] == "Step 30000: 5 cells. It is periodic: it repeats every 160 steps."
    cache.recent.clear()
    steps, step = [], World.next
    monkeypatch.setattr(World, "next", lambda world: steps.append(1) or step(world))
    page.send("frames", "back")
    assert text_of(visitor.get(page.run), "#status").startswith("Step 29999:")
    assert len(steps) < 500
    with app.extensions["runs"].engine.connect() as connection:
        kinds = [kind for (kind,) in connection.exec_driver_sql("SELECT kind FROM parts")]
    assert kinds.count("checkpoint") <= checkpoints.MAX_CHECKPOINTS


@pytest.mark.full
def test_one_request_does_bounded_work(visitor):
    page = Page(visitor, size="1024")
    reply = page.send("frames", "to", target=1_000_000)
    assert (reply["unreached"], 0 < page.step < 100_000) == (1_000_000, True)
    assert "from 1 to 60" in page.send("frames", "play", first=page.step + 1, count=61)
    page.step = 900_000
    assert "too far away" in page.send("move", "clear")


def test_an_edit_that_is_sent_twice_counts_once(visitor):
    page = Page(visitor)
    page.send("move", "sheep", x=1, y=1)
    page.revision = 0
    again = page.send("move", "sheep", x=1, y=1)
    assert ("already moved on" in again["notice"], again["frames"][0]["sheep"]) == (True, 1)


def test_many_edits_of_one_step_are_merged_and_too_many_refused(visitor, monkeypatch):
    page = Page(visitor, size="9")
    for _ in range(12):
        page.send("move", "random", density=50)
    before = page.saved("rle")
    page.send("move", "clear")
    page.send("move", "undo")
    assert page.saved("rle") == before
    monkeypatch.setattr(timeline, "MAX_EDITED_STEPS", 1)
    page.go(1)
    assert "all the edits that it can" in page.send("move", "clear")


def test_world_rule_and_agents_load_each_on_its_own_and_a_bad_file_changes_nothing(visitor):
    page = Page(visitor)

    def load(kind, text):
        return page.send("load", kind, file=(BytesIO(text.encode()), "file"))

    load("agents", "1,1;50,50\n2,0")
    load("rule", "1;3;5;8\n3;5;7;")
    reply = load("world", "0;1;0\n1;1;2")
    assert "leaves out 1 agent" in reply["notice"]
    saved = ["0;1;0\n1;1;1\n", "1;3;5;8\n3;5;7\n", "1,1\n2,0\n"]
    assert "hexagonal" in load("world", "x=1,y=1,rule=B2/S34H\no!")
    assert "outside the grid" in load("agents", "7,7")
    assert "from 0 to 8" in load("rule", "9\n3")
    assert "outside the grid" in page.send("move", "draw", cells="0,0 3,0")
    assert [page.saved(kind) for kind in ("csv", "rule", "agents")] == saved


@pytest.mark.full
def test_the_largest_world_loads_back_from_its_csv(visitor):
    page = Page(visitor, size="4096")
    page.send("move", "random", density=1)
    again = Page(visitor, world=(BytesIO(page.saved("csv").encode()), "large.csv"))
    assert again.saved("json") == page.saved("json")


def test_the_forms_work_without_a_script(visitor):
    run = visitor.start("/life/samples/gun")
    page = visitor.post(f"{run}/frames", fields_of(visitor.get(run), "#jump") | {"target": 30})
    assert text_of(page, "#status") == "Step 30: 41 cells."
    page = visitor.post(f"{run}/move", fields_of(page, "#habits") | {"sight": "4"})
    assert fields_of(page, "#habits")["sight"] == "4"


@pytest.mark.parametrize(
    ("fields", "cause"), [({"size": "5000x5"}, "a width"), ({"seed": "x"}, "a seed"), ({"text": "3q?"}, "Line 1")]
)
def test_a_bad_start_is_refused_and_kept(visitor, fields, cause):
    reply = visitor.post("/life", fields)
    assert cause in text_of(reply, "[role=alert]")
    assert fields.items() <= fields_of(reply, "form[enctype]").items()


@pytest.mark.parametrize("name", [name for name in SAMPLE_WORLDS if name != "meadow"])
def test_every_sample_is_still_alive_after_500_steps(visitor, name):
    status = Page(visitor, f"/life/samples/{name}").go(500)["frames"][0]["status"]
    assert "died" not in status
    assert "settled" not in status
