"""Each way of making a run, from each kind of run, against the manual's table of what is inherited."""

from pathlib import Path

import pytest

from tests.visitor import fields_of, page_of, text_of
from tests.web.gold.test_manual_moves import press, solve
from tests.web.played import PLAYED, shown
from tests.web.test_devices import code_of, join
from tests.web.test_sharing import imported, link_to
from webapp.storage.export import read_export, write_export
from webapp.web.gold import orders_panel

MANUAL = (Path(__file__).parents[2] / "docs" / "sharing.md").read_text(encoding="utf-8")
_SECTION = MANUAL.partition("## What a new run inherits")[2].partition("\n## ")[0]
_HEAD, _, *_ROWS = (line.strip("| ").split(" | ") for line in _SECTION.splitlines() if line.startswith("|"))
CARRIED = {way: {what for what, cell in zip(_HEAD[1:], cells, strict=True) if cell != "no"} for way, *cells in _ROWS}
CHALLENGE, HINTS, PLAN, ADVICE = _HEAD[1:]

# Day 7 is the best, but each of the four pot orders needs longer. So only a search or a known plan reaches it.
COMPANY = "/challenges/2"


@pytest.fixture(autouse=True)
def no_time_to_search(monkeypatch):
    monkeypatch.setattr(orders_panel, "REVIEW_SECONDS", 0)
    orders_panel._review.cache_clear()


def watched(visitor):
    config = visitor.get(f"{visitor.start(COMPANY)}/config").text
    return visitor.start("/", {"text": config})


def searched(visitor):
    visitor.post(f"{(run := watched(visitor))}/best")
    return run


def plan(visitor):
    return visitor.start(f"{searched(visitor)}/best/watch")


def hinted(visitor, run):
    return press(visitor, visitor.get(run), "hint", "end-day").request.path


# How to make each kind of run, and what it has to pass on.
KINDS = {
    "watched": (watched, set()),
    "plan": (plan, {PLAN}),
    "changed": (lambda visitor: change(visitor, plan(visitor)), set()),
    "by hand": (lambda visitor: hinted(visitor, take_over(visitor, watched(visitor))), {HINTS}),
    "plan taken over": (lambda visitor: hinted(visitor, take_over(visitor, plan(visitor))), {HINTS, PLAN}),
    "challenge": (lambda visitor: hinted(visitor, visitor.start(COMPANY)), {CHALLENGE, HINTS}),
    "hatchery": (PLAYED["hatchery"], {ADVICE}),
}


def take_over(visitor, run):
    return visitor.start(f"{run}/move", {"move": "take-over", "shown": 0})


def change(visitor, run):
    return visitor.start(f"{run}/change?day=1", {"hire": "Zed"})


def watch_the_plan(visitor, run):
    visitor.post(f"{run}/best")
    return visitor.start(f"{run}/best/watch")


def undo(visitor, run):
    revision = page_of(visitor.get(run)).select_one("[name=revision]")["value"]
    return visitor.start(f"{run}/move", {"move": "undo", "revision": revision})


def copy(visitor, run):
    return visitor.start(f"{run}/copy")


def export_and_import(visitor, run):
    return imported(visitor, visitor.get(f"{run}/export").text).request.path


GOLD = [kind for kind in KINDS if kind != "hatchery"]
WAYS = {
    "Take over": (take_over, GOLD),
    "Change": (change, GOLD),
    "Watch this plan": (watch_the_plan, [kind for kind in GOLD if kind != "changed"]),
    "Copy": (copy, KINDS),
    "Import": (export_and_import, KINDS),
    "Undo": (undo, ["by hand", "plan taken over", "challenge", "hatchery"]),
    "Take over a shared run": (take_over, GOLD),
    "Change a shared run": (change, GOLD),
    "Copy a shared run": (copy, KINDS),
}


def advised_in(visitor, run):
    return visitor.get(f"{run}/report?format=json").json["adviser"]["used_in"]


def what_it_has(visitor, run):
    """As its pages show it, once the manager has finished it."""
    page = visitor.get(run)
    if not page_of(page).select("#moves [name=shown]"):
        return {ADVICE} if advised_in(visitor, run) == [1, 2] else set()
    if not page_of(page).select("#hint"):
        return {PLAN} if "following a plan" in text_of(page, ".run-head") else set()
    end = press(visitor, page, "finish")
    has = {
        CHALLENGE: "Try again" in text_of(end, "#orders"),
        HINTS: not text_of(end, "#result").endswith("Hints used0"),
        PLAN: "Best possibleday 7" in text_of(end, "#result"),
    }
    return {what for what, is_there in has.items() if is_there}


def test_the_manual_lists_every_way():
    assert list(CARRIED) == list(WAYS)


@pytest.mark.sample(6, kind=["plan taken over", "challenge", "hatchery"])
@pytest.mark.parametrize(("way", "kind"), [(way, kind) for way, (_, kinds) in WAYS.items() for kind in kinds])
def test_a_new_run_inherits_what_the_manual_says(visitor, stranger, way, kind):
    (make, held), (derive, _) = KINDS[kind], WAYS[way]
    maker, old = visitor, make(visitor)
    if "shared" in way:
        maker, old = stranger, link_to(visitor, old)
    if way == "Watch this plan":
        held = held | {PLAN}  # its search has found one
    assert what_it_has(maker, derive(maker, old)) == held & CARRIED[way]


@pytest.mark.sample(1)
@pytest.mark.parametrize("kind", ["life", "mastermind", "go-fish", "over-under-7"])
def test_other_runs_have_nothing_to_leave_behind(visitor, stranger, kind):
    run = PLAYED[kind](visitor)
    copies = [(visitor, copy(visitor, run)), (stranger, copy(stranger, link_to(visitor, run)))]
    assert [shown(*each, kind) for each in copies] == [shown(visitor, run, kind)] * 2


@pytest.mark.parametrize(("at", "quarters"), [(-1, []), (0, []), (1, [1]), (99, [1, 2])])
@pytest.mark.sample(1)
def test_a_copy_of_a_shared_hatchery_has_the_advice_for_the_quarters_that_it_keeps(visitor, stranger, at, quarters):
    run = PLAYED["hatchery"](visitor)
    visitor.post(f"{run}/move", fields_of(visitor.get(run), "#plan") | {"move": "suggest"})
    assert advised_in(stranger, stranger.start(f"{link_to(visitor, run)}/copy", {"at": at})) == quarters
    assert advised_in(visitor, visitor.start(f"{run}/copy", {"at": at})) == [1, 2, 3]


def test_the_plan_of_a_search_goes_only_to_its_owners_take_over(visitor, stranger):
    run = searched(visitor)
    assert what_it_has(visitor, take_over(visitor, run)) == {PLAN}
    assert what_it_has(stranger, take_over(stranger, link_to(visitor, run))) == set()


@pytest.mark.full
def test_hints_follow_a_known_plan_without_any_search(visitor, monkeypatch):
    monkeypatch.setattr(orders_panel, "HINT_SECONDS", 0)
    page = solve(visitor, visitor.get(take_over(visitor, plan(visitor))), with_hints=True)
    assert text_of(page, "#status").startswith("Day 7: completed")


def test_an_inherited_plan_that_breaks_the_rules_is_not_imported(visitor):
    run = read_export(visitor.get(f"{take_over(visitor, plan(visitor))}/export").text)
    for damaged in (b'{"pots":[0],"left":[0]}', b"[]", b"\xff"):
        assert imported(visitor, write_export(run._replace(parts={("plan", 0): damaged}))).status_code == 422


def marks(visitor):
    return [badge.text for badge in page_of(visitor.get("/challenges")).select(".challenge .badge")]


def moves_of(visitor, page):
    return read_export(visitor.get(f"{page.request.path}/export").text).state["moves"]


@pytest.fixture
def answer(stranger):
    page = solve(stranger, stranger.post(COMPANY), with_hints=True)
    return ["end-day" if move == "next" else move for move in moves_of(stranger, page)]


@pytest.mark.parametrize(("before", "mark"), [("end-day", "Solved"), ("hint", "Solved with hints")])
@pytest.mark.full
def test_a_challenge_that_is_taken_over_earns_its_mark(visitor, answer, before, mark):
    run = press(visitor, visitor.post(COMPANY), before).request.path
    press(visitor, visitor.get(take_over(visitor, run)), *answer)
    assert marks(visitor) == [mark]


@pytest.mark.full
def test_a_mark_stays_through_undo_and_deleting_and_follows_its_owner(visitor, stranger, answer):
    page = press(visitor, visitor.post(COMPANY), *answer, "undo", "hint", answer[-1], "undo")
    visitor.post(f"{page.request.path}/delete")
    assert (marks(visitor), marks(stranger)) == (["Solved"], ["Solved with hints"])
    join(visitor, code_of(stranger))
    assert marks(visitor) == marks(stranger) == ["Solved"]
    visitor.post("/devices", {"action": "shut-out"})
    assert (marks(visitor), marks(stranger)) == (["Solved"], [])


@pytest.mark.full
def test_a_challenge_shows_its_answer_only_when_asked_and_that_is_one_hint(visitor, answer):
    lost = press(visitor, visitor.post(COMPANY), "finish")
    run = press(visitor, lost, "undo").request.path
    assert "The best" not in text_of(lost, "#timeline")
    assert "counts as a hint" in text_of(visitor.get(f"{run}/best"), "#reveal")
    assert not page_of(visitor.get(f"{run}/best")).select("#watch, #search")
    for _ in range(2):
        assert page_of(visitor.post(f"{run}/best")).select("#watch")
    again = take_over(visitor, run)
    visitor.post(f"{again}/best")
    won = press(visitor, visitor.get(again), *answer)
    assert (text_of(won, "#result")[-11:], marks(visitor)) == ("Hints used1", ["Solved with hints"])


def test_the_end_of_an_unsolved_challenge_says_what_the_plan_does_only_after_that_hint(visitor, monkeypatch):
    monkeypatch.setattr(orders_panel, "REVIEW_SECONDS", 60)
    lost = press(visitor, visitor.post(COMPANY), "finish")
    assert "the plan on day" not in lost.text
    visitor.post(f"{lost.request.path}/best")
    assert "the plan on day" in visitor.get(lost.request.path).text


@pytest.mark.full
def test_the_answer_to_a_solved_challenge_costs_nothing(visitor, answer):
    run = press(visitor, visitor.post(COMPANY), *answer).request.path
    assert page_of(visitor.post(f"{run}/best")).select("#watch")
    assert (text_of(visitor.get(run), "#result")[-11:], marks(visitor)) == ("Hints used0", ["Solved"])


@pytest.mark.full
def test_a_run_that_was_played_to_its_end_passes_on_its_own_plan(visitor, answer):
    won = press(visitor, visitor.get(take_over(visitor, watched(visitor))), *answer)
    assert what_it_has(visitor, take_over(visitor, won.request.path)) == {PLAN}
