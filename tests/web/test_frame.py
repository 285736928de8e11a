"""What every simulation shares: ownership, protection, the list of runs and error pages."""

import re
import time
from io import BytesIO

import pytest
from sqlalchemy import text

from tests.sizes import size
from tests.visitor import page_of, text_of
from tests.web.played import PLAYED
from webapp.resources import TEMPLATES


@pytest.fixture
def run(visitor):
    return visitor.start("/gold/samples/seven-dwarves")


def routes(app, run, method):
    """Every route that takes this method, with its blanks filled in."""
    rules = [rule.rule for rule in app.url_map.iter_rules() if method in rule.methods]
    rules = [re.sub(r"<any\((\w+).*?>", r"\1", rule) for rule in rules]
    return [re.sub("<.*?>", "0", rule.replace("/runs/<run_id>", run)) for rule in rules]


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.sample(2, name=["gold", "hatchery", "life", "mastermind"])
def test_another_visitor_gets_404_from_every_route_of_a_run(app, visitor, stranger, name):
    run = PLAYED[name](visitor)
    visitor.post(f"{run}/share")
    for method, send in (("GET", stranger.get), ("POST", stranger.post)):
        replies = {url: send(url).status_code for url in routes(app, run, method) if url.startswith(run)}
        assert len(replies) >= 3
        assert replies == dict.fromkeys(replies, 404)
    for page in ("/gold/editor?from=", "/hatchery/editor?from=", "/check?run="):
        assert stranger.get(page + run.rpartition("/")[2]).status_code == 404
    assert "None yet" in text_of(stranger.get("/"), "#runs")
    assert visitor.get(run).status_code == 200


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.sample(1, name=["gold", "gold plan", "gold by hand", "gold changed", "hatchery", "life", "over-under-7"])
def test_no_route_fails_on_nonsense_from_the_owner(app, visitor, name):
    run = PLAYED[name](visitor)
    names = (
        "revision move step day shown target format file at page from run title text rules seconds sort seed".split()
    )
    every_junk = ["", "\0", "-1", "9" * 5000, "²"]
    for junk in size([every_junk[list(PLAYED).index(name) % len(every_junk)]], every_junk):
        fields = dict.fromkeys(names, junk)
        replies = {url: visitor.get(url, query_string=fields) for url in routes(app, run, "GET")}
        replies |= {f"POST {url}": visitor.post(url, fields) for url in routes(app, run, "POST") if "delete" not in url}
        assert [url for url, reply in replies.items() if reply.status_code >= 500] == []


def test_every_post_needs_its_own_csrf_token(app, run, visitor, stranger):
    for url in routes(app, run, "POST"):
        for token in ("", stranger.token):
            reply = visitor.post(url, {"csrf_token": token})
            assert (reply.status_code, text_of(reply, "h1")) == (400, "Please reload"), url


def test_a_token_that_has_passed_counts_only_in_its_own_session(app, run, visitor, stranger):
    assert visitor.post(f"{run}/rename", {"title": "Mine"}).status_code == 200
    for _ in range(2):  # a refusal must not be remembered as a pass
        for client in (stranger.client, app.test_client()):
            assert client.post("/gold/samples/seven-dwarves", data={"csrf_token": visitor.token}).status_code == 400
        assert visitor.post(f"{run}/rename", {"csrf_token": visitor.token[1:], "title": "Not mine"}).status_code == 400


def test_a_page_still_works_after_two_idle_hours(run, visitor, monkeypatch):
    later = time.time() + 2 * 3600 + 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert "Day 0" in text_of(visitor.post(f"{run}/move", {"revision": 0, "move": "next"}), "#status")


def test_the_policy_is_strict_and_no_template_needs_more(visitor):
    policy = visitor.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    inline = re.compile(r"<style|<script(?![^>]* src=)|\s(style|on[a-z]+|hx-on\S*)=")
    never_served = {TEMPLATES / "report.html", *TEMPLATES.glob("*/report.html"), TEMPLATES / "marks/class.html"}
    pages = set(TEMPLATES.rglob("*.html")) - never_served
    assert [path.name for path in pages if inline.search(path.read_text(encoding="utf-8"))] == []


def test_a_run_is_listed_renamed_and_deleted(run, visitor):
    assert page_of(visitor.get("/")).select_one(".run-list a")["href"] == run
    assert text_of(visitor.post(f"{run}/rename", {"title": " <i>Mine</i> "}), ".run-list a") == "<i>Mine</i>"
    assert "None yet" in text_of(visitor.post(f"{run}/delete"), "#runs")
    assert visitor.get(run).status_code == 404


@pytest.mark.parametrize("title", ["", "x" * 101, "a\nb"])
def test_a_bad_name_is_refused_and_the_old_one_kept(run, visitor, title):
    assert text_of(visitor.post(f"{run}/rename", {"title": title}), "[role=alert]").startswith("Expected a name")
    assert text_of(visitor.get(run), "h1") == "Seven dwarves"


def test_a_long_list_of_runs_is_paged(visitor):
    runs = {visitor.start("/gold/samples/seven-dwarves") for _ in range(23)}
    pages = [page_of(visitor.get(f"/?page={number}")).select(".run-list a") for number in (1, 2)]
    assert [len(page) for page in pages] == [20, 3]
    assert {link["href"] for page in pages for link in page} == runs


def test_404_and_413_are_readable(visitor):
    assert "no such page" in text_of(visitor.get("/nowhere"), "[role=alert]")
    reply = visitor.post("/", {"config": (BytesIO(b"x" * 60_000_000), "big.txt")})
    assert reply.status_code == 413
    assert "too large" in text_of(reply, "[role=alert]")


def test_500_is_readable(app, run, visitor):
    with app.extensions["runs"].engine.begin() as connection:
        connection.execute(text("UPDATE runs SET config = '{}'"))
    reply = visitor.get(run)
    assert (reply.status_code, text_of(reply, "h1")) == (500, "Something went wrong")
    assert "KeyError" not in reply.text


def test_healthz_follows_the_database(app, visitor):
    assert visitor.get("/healthz").status_code == 200
    with app.extensions["runs"].engine.begin() as connection:
        connection.execute(text("ALTER TABLE runs RENAME TO elsewhere"))
    assert visitor.get("/healthz").status_code == 503


def test_a_run_from_a_newer_release_is_refused_by_cause(app, run, visitor):
    with app.extensions["runs"].engine.begin() as connection:
        connection.execute(text("UPDATE runs SET format_version = 99"))
    assert "newer Gold Fetchers" in text_of(visitor.get(run), "[role=alert]")


@pytest.mark.parametrize(
    ("referrer", "place"),
    [
        ("http://localhost/?page=2", "/?page=2#runs"),
        ("http://localhost/gold/random", "/hatchery#runs"),
        ("http://localhost//elsewhere.example/", "/hatchery#runs"),
        ("http://elsewhere.example/life", "/hatchery#runs"),
    ],
)
def test_deleting_a_run_returns_to_the_list_that_it_was_in(visitor, referrer, place):
    sent = {"data": {"csrf_token": visitor.token}, "headers": {"Referer": referrer}}
    assert visitor.client.post(f"{visitor.start('/hatchery')}/delete", **sent).location == place
