"""Where two features meet, neither undoes what the other has done."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, new_game, replies_held, settled, start_sample

pytestmark = pytest.mark.full


def after_loading(page):
    """Wait for what the page's scripts do just after it has loaded."""
    page.wait_for_load_state()
    page.evaluate("() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")


def test_a_refused_name_stays_on_the_page_while_a_job_polls(page):
    start_sample(page, "The whole kingdom")
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_load_state()
    working = page.content()
    page.route("**/compare", lambda route: route.fulfill(content_type="text/html", body=working))  # it never ends
    page.locator("summary", has_text="Rename").click()
    page.get_by_label("New name").fill("   ")
    with page.expect_response("**/rename"):
        button(page, "Save name").click()
    for _ in range(3):
        page.wait_for_event("requestfinished")
    expect(page.get_by_role("alert")).to_contain_text("a name")


def test_a_pick_and_pagers_that_wait_build_on_each_other(page):
    start_sample(page, "The whole kingdom")
    with replies_held(page):
        button(page, "Next day").click()
        page.locator("#seat-2").click()
        page.locator("#pot-page-next").click(click_count=3)
    settled(page)
    expect(page.locator(".pager", has_text="Pots")).to_contain_text("page 4 of")
    expect(page.locator("#picked-name")).to_be_visible()


@pytest.mark.parametrize("typed", ["", "9999"])
def test_a_day_box_that_is_left_without_a_day_shows_today_again(page, typed):
    start_sample(page)
    page.locator("#slider").fill("3")
    settled(page)
    page.locator("#day").fill(typed)
    page.keyboard.press("Tab")
    expect(page.locator("#day")).to_have_value("3")


def test_the_focus_stays_on_the_page_when_play_reaches_a_day_of_orders(page):
    start_sample(page)
    button(page, "Take over").click()
    expect(page.locator("#orders h2")).to_have_text("Your orders for day 0")
    page.wait_for_load_state()
    button(page, "Next day").click()
    expect_status(page, "Day 1")
    with page.expect_event("requestfinished", lambda sent: "/ahead" in sent.url):
        page.keyboard.press("ArrowLeft")
    button(page, "Play").click()
    expect(page.locator("#orders h2")).to_have_text("Your orders for day 1")
    expect(page.locator(".send").first).to_be_focused()


def test_reload_and_back_keep_the_place_in_a_finished_game(open_page):
    page = open_page(320, 568)
    new_game(page, "/mastermind")
    after_loading(page)
    page.keyboard.type("1234\n" * 10)
    expect(page.locator("#again")).to_be_attached()
    settled(page)
    page.evaluate("() => scrollTo(0, 700)")
    page.reload()
    after_loading(page)
    expect(page.locator("#status")).not_to_be_in_viewport()
    page.goto("/games")
    page.go_back()
    after_loading(page)
    expect(page.locator("#status")).not_to_be_in_viewport()


def test_space_after_a_draft_has_come_back_runs_no_quarter(page):
    new_game(page, "/hatchery")
    page.locator("#sell-0").fill("5")
    page.reload()
    expect(page.locator("#banner")).to_contain_text("Your draft is back")
    page.keyboard.press("Space")
    settled(page)
    expect_status(page, "Quarter 1")


def test_a_draft_that_comes_back_still_says_why_the_quarter_changed(page):
    new_game(page, "/hatchery")
    page.locator("#sell-0").fill("5")
    button(page, "Run quarter").click()
    expect_status(page, "Quarter 2")
    other = page.context.new_page()
    other.goto(page.url)
    button(other, "Undo quarter").click()
    expect_status(other, "Quarter 1")
    page.locator("#sell-0").fill("4")
    expect(page.locator("#banner")).to_contain_text("Your draft is back")
    expect(page.locator("#banner")).to_contain_text("had already moved on")
