"""Open my runs on another device."""

import pytest

from tests.visitor import Visitor, page_of, text_of


def code_of(visitor):
    return text_of(visitor.post("/devices", {"action": "make"}), "#device-code")


def join(visitor, code):
    return visitor.post("/devices/join", {"code": code})


def runs_of(visitor):
    return {link["href"] for link in page_of(visitor.get("/")).select(".run-list div > a")}


def test_a_link_asks_first_and_then_both_browsers_have_the_runs_of_both(visitor, stranger):
    own, theirs = visitor.start("/gold/samples/seven-dwarves"), stranger.start("/hatchery")
    code_of(visitor)
    link = page_of(visitor.get("/devices")).select_one("#device-link")["value"]
    assert "has 1 run: “Seven dwarves”. This browser keeps its 1 run" in text_of(stranger.get(link), "main form")
    assert (runs_of(stranger), stranger.get(own).status_code) == ({theirs}, 404)
    for _ in range(2):
        join(stranger, link)
    assert runs_of(visitor) == runs_of(stranger) == {own, theirs}
    stranger.post(f"{own}/move", {"revision": 0, "move": "next"})
    assert text_of(visitor.get(own), "#status").startswith("Day 0")


def test_a_code_brings_runs_back_however_it_is_typed(app, visitor):
    run, code = visitor.start("/life"), code_of(visitor)
    assert code_of(visitor) == code
    for typed in (code.lower(), f" {code.replace('-', ' ')}\n", code.replace("-", "–")):
        join(new := Visitor(app), typed)
        assert runs_of(new) == {run}


@pytest.mark.parametrize(("typed", "cause"), [("abc", "found 3"), ("A" * 20, "mistyped"), ("\0" * 20, "found 0")])
def test_a_wrong_code_is_told_and_changes_nothing(visitor, typed, cause):
    run = visitor.start("/life")
    assert cause in text_of(join(visitor, typed), "[role=alert]")
    assert runs_of(visitor) == {run}


def test_a_browser_that_joined_earlier_goes_along_with_a_later_join(app):
    first, *others = browsers = [Visitor(app) for _ in range(4)]
    runs = [browser.start("/gold/samples/seven-dwarves") for browser in browsers]
    for former, later in zip(browsers, others, strict=False):
        join(former, code_of(later))
    assert first.post(f"{runs[3]}/move", {"revision": 0, "move": "next"}, htmx=True).status_code == 200
    runs.append(others[0].post("/life", htmx=True).headers["HX-Redirect"])
    assert [runs_of(browser) for browser in browsers] == [set(runs)] * 4


def test_revoking_ends_the_link_and_shutting_out_ends_other_browsers(app, visitor, stranger):
    run, code = visitor.start("/life"), code_of(visitor)
    join(stranger, code)
    visitor.post("/devices", {"action": "revoke"})
    assert (join(Visitor(app), code).status_code, runs_of(stranger)) == (404, {run})
    assert (again := code_of(stranger)) != code
    visitor.post("/devices", {"action": "shut-out"})
    assert (runs_of(visitor), runs_of(stranger), stranger.get(run).status_code) == ({run}, set(), 404)
    assert join(stranger, again).status_code == 404


def test_a_browser_forgets_its_runs_only_if_another_has_them_and_its_history_brings_none_back(visitor, stranger):
    run, code = visitor.start("/life"), code_of(visitor)
    visitor.post("/devices", {"action": "leave"})
    assert runs_of(visitor) == {run}
    join(stranger, code)
    visitor.post("/devices", {"action": "leave"})
    assert (runs_of(visitor), visitor.get(run).status_code, runs_of(stranger)) == (set(), 404, {run})
    assert join(visitor, code).status_code == 404
    join(visitor, code_of(stranger))
    assert runs_of(visitor) == {run}


@pytest.mark.parametrize(("action", "keeps_them"), [("shut-out", True), ("leave", False)])
def test_a_reply_that_is_lost_or_overtaken_changes_nothing(app, visitor, stranger, action, keeps_them):
    run = visitor.start("/life")
    join(stranger, code_of(visitor))
    cookie = visitor.client.get_cookie("goldfetchers").value
    visitor.post("/devices", {"action": action})
    assert runs_of(Visitor(app, cookie)) == ({run} if keeps_them else set())
