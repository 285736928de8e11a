"""The pages' requests are htmx's, and a press that waits its turn still means what it meant."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, new_game, replies_held, settled, start_sample

ROOT = Path(__file__).parents[2]
TEMPLATES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.html")}


def test_the_vendored_htmx_knows_every_attribute_and_event_that_we_use():
    source = (ROOT / "static/vendor/htmx/htmx.esm.min.js").read_text(encoding="utf-8")
    scripts = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "static/js").rglob("*.js"))
    attributes = set(re.findall(r"\s(hx-[a-z-]+)", "".join(TEMPLATES.values())))
    events = {f"htmx:{name}" for name in re.findall(r'(?:onHtmx\("|"htmx:)([a-z:]+)"', scripts)}
    assert {"hx-post", "hx-get", "hx-sync", "htmx:before:request"} <= attributes | events
    assert {name for name in attributes | events if not re.search(rf'["\[]{name}["\]]', source)} == set()


def test_only_frames_downloads_and_the_health_check_are_fetched_by_hand():
    fetching = {path.name for path in (ROOT / "static/js").rglob("*.js") if "fetch(" in path.read_text("utf-8")}
    assert fetching == {"requests.js", "failures.js", "days.js"}  # the last only wraps htmx's own


def test_each_request_of_a_run_comes_from_the_control_that_asked(page):
    start_sample(page)
    sources = []
    page.on("request", lambda sent: sent.resource_type == "fetch" and sources.append(sent.headers.get("hx-source")))
    button(page, "Next day").click()
    page.locator("#pot-1").click()
    page.locator("#slider").fill("5")
    expect_status(page, "Day 5")
    page.locator("#picked").get_by_role("link", name="Day 0").click()
    expect_status(page, "Day 0")
    assert {*sources, "div#ahead"} == {"form#moves", "a#pot-1", "form#scrub", "form#jump", "div#ahead"}


@pytest.mark.parametrize("who", ["owner", "viewer"])
@pytest.mark.sample(1)
def test_a_pick_that_waits_behind_moves_leaves_every_control_on_the_same_day(page, who):
    start_sample(page)
    if who == "viewer":
        page.locator("summary", has_text="Share").click()
        button(page, "Make a link").click()
        page.goto(page.locator("#share-link").input_value() + "?day=-1")
    with replies_held(page):
        button(page, "Next day").click(click_count=5)
        page.locator("#seat-2").click()
        button(page, "Next day").click()
    settled(page)
    expect_status(page, "Day 5")
    expect(page.locator("#picked-name")).to_have_text("Dís")
    assert [page.locator(box).input_value() for box in ("#day", "#slider")] == ["5", "5"]


@pytest.mark.full
def test_presses_go_on_after_a_link_that_left_the_page_while_it_waited(page):
    start_sample(page)
    button(page, "Next day").click()
    settled(page)
    with replies_held(page):
        button(page, "Run to end").click()
        page.locator(".walker").first.dispatch_event("click")
        button(page, "Previous day").click(click_count=2)
    expect_status(page, "Day 7")
    expect(page.locator("#picked-name")).to_be_visible()


@pytest.mark.full
def test_stepping_up_to_today_does_not_end_a_day_of_orders(page):
    start_sample(page)
    button(page, "Take over").click()
    button(page, "Next day").click()
    expect(page.locator("#orders h2")).to_have_text("Your orders for day 1")
    page.keyboard.press("ArrowLeft")
    expect_status(page, "Day 0")
    with replies_held(page):
        button(page, "Next day").click(click_count=4)
    settled(page)
    expect(page.locator("#orders h2")).to_have_text("Your orders for day 1")


@pytest.mark.full
def test_an_impatient_second_press_runs_no_second_quarter(page):
    new_game(page, "/hatchery")
    with replies_held(page):
        for _ in range(2):
            button(page, "Run quarter").press("Enter")
    settled(page)
    expect_status(page, "Quarter 2")


@pytest.mark.full
def test_control_and_a_click_open_a_pick_in_a_new_tab(page):
    start_sample(page)
    with page.context.expect_page() as opened:
        page.locator("#seat-2").click(modifiers=["ControlOrMeta"])
    expect(opened.value.locator("#picked-name")).to_have_text("Dís")
    expect(page.locator("#picked")).to_have_count(0)


@pytest.mark.full
def test_the_text_of_an_error_is_never_read_as_html(page):
    start_sample(page)
    text = '<p id="status" hx-swap-oob="true">Taken over</p>'
    page.route("**/move", lambda route: route.fulfill(status=422, content_type="text/plain", body=text))
    button(page, "Run to end").click()
    expect(page.get_by_role("alert")).to_have_text(text)
    expect_status(page, "Ready to start")
